package org.retigraph.pipeline.input.movie;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.image.Transparency;
import org.retigraph.extractors.video.FfmpegMovie;
import org.retigraph.extractors.video.JcodecMovie;
import org.retigraph.extractors.video.Video;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.ImageFiles;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.input.array.StackArray;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * A movie from a file.
 *
 * @param settings the settings with the grey range and the planes filled in; keep them to map
 *     others the same way
 * @param fingerprint stands for its frames in cache keys
 */
public record OpenMovie(Movie movie, MovieSettings settings, String fingerprint) {
  private static final String OPTION = "--movie-axes";

  /** Raise this whenever the same file would give other frames. */
  private static final int VERSION = 3;

  /**
   * Opens a video or an array. An array that is not 8-bit is read through once for its extremes,
   * and a movie whose planes are to be kept is read until they differ.
   */
  public static OpenMovie of(
      Source source, Optional<Names> axes, MovieSettings settings, RunLog log) {
    Movie movie =
        ArrayFiles.recognises(source)
            ? array(source, axes, settings, log)
            : video(source, settings, log);
    GreyRange range = movie instanceof ArrayMovie array ? array.range() : GreyRange.EIGHT_BIT;
    if (settings.range().filter(given -> !given.equals(range)).isPresent()) {
      log.note("movie.range was not used: 8-bit arrays and video have their own grey levels.");
    }
    Colour colour = new Colour(movie.planes());
    String fingerprint =
        new Digest()
            .add(VERSION)
            .add(
                log.checksum(source.file()),
                source.variable().orElse(""),
                Values.format(axes),
                Values.format(settings.frameShape()),
                range.toString(),
                colour.toString(),
                settings.decoder().name())
            .hex();
    return new OpenMovie(
        movie,
        new MovieSettings(
            Optional.of(range),
            settings.decoder(),
            Optional.of(colour),
            settings.pixelSize(),
            settings.frameShape(),
            settings.crop(),
            settings.shrink()),
        fingerprint);
  }

  /**
   * The same movie at another size and frame rate, with all its planes.
   *
   * @param from the rate at which it is shown, which the movie itself may not state
   * @param to the rate wanted; unless both are known, the frames stay as they are
   */
  public OpenMovie resampled(FrameSize size, Optional<FrameRate> from, Optional<FrameRate> to) {
    Optional<Retiming> retiming =
        from.flatMap(
            old -> to.filter(rate -> !rate.equals(old)).map(rate -> new Retiming(old, rate)));
    if (size.equals(movie.size()) && retiming.isEmpty()) {
      return this;
    }
    return new OpenMovie(
        new ResampledMovie(movie, size, retiming),
        settings,
        new Digest().add(fingerprint, size.toString(), retiming.toString()).hex());
  }

  private static Movie video(Source source, MovieSettings settings, RunLog log) {
    Video video =
        settings.decoder() == MovieSettings.Decoder.JCODEC
            ? JcodecMovie.open(source.file(), log::note)
            : FfmpegMovie.open(source.file(), log::note);
    if (source.variable().isPresent()) {
      throw new InputException(
          source.file()
              + " is a video and has no variables. Leave out ':"
              + source.variable().get()
              + "'.");
    }
    if (video.rate().isEmpty()) {
      log.note(
          source
              + " has a variable frame rate, so each stored picture counts as one frame, however"
              + " long it is held. If it was shown at a steady rate, export it at that rate, which"
              + " repeats held pictures.");
    }
    List<String> planes =
        ColourChoice.planes(source, video, ColourChoice.VIDEO_NOISE, settings.colour(), log);
    return planes.size() == 1 ? video.grey() : video.withPlanes(planes);
  }

  private static Movie array(
      Source source, Optional<Names> axes, MovieSettings settings, RunLog log) {
    NumericArray stored = ArrayFiles.open(source);
    if (Files.isDirectory(source.file())
        && !NumberedFiles.consecutive(ImageFiles.in(source.file()))) {
      log.note(
          "The images in "
              + source
              + " are not numbered consecutively. All were read, in the order of their names: check"
              + " that none is missing or stray.");
    }
    OrientedArray array =
        new OrientedArray(source, stored, axesOf(source, stored, axes), ArrayMovie.ROLES, OPTION);
    // This refuses a frame past the limit, and so comes before any is read.
    FrameSize flat = new FrameSize(array.length("x"), array.length("y"));
    FrameSize size = settings.frameShape().map(shape -> shape.of(source, flat, log)).orElse(flat);
    ColourAxis axis = ColourAxis.of(stored, array, settings.colour());
    // The range of images that become grey is that of their grey.
    boolean byGrey = inColour(stored) && settings.colour().orElse(Colour.GREY).equals(Colour.GREY);
    GreyRange range =
        GreyRange.of(
            source,
            array,
            byGrey ? axis::grey : axis::colours,
            stored.unsignedBytes(),
            settings.range(),
            log);
    ArrayMovie movie =
        new ArrayMovie(
            array,
            size,
            axis,
            range,
            stored.declaredRate(),
            axis.planes(),
            () -> log.note(Transparency.note(source)));
    return movie.withPlanes(ColourChoice.planes(source, movie, 0, settings.colour(), log));
  }

  private static boolean inColour(NumericArray stored) {
    return StackArray.holds(stored, StackArray.Page.IMAGE) && stored.shape().length == 4;
  }

  private static Names axesOf(Source source, NumericArray stored, Optional<Names> given) {
    Names axes =
        given
            .or(stored::declaredAxes)
            .or(() -> customaryAxes(stored.shape()).filter(custom -> stored.conventional()))
            .orElseThrow(() -> OrientedArray.ambiguous(source, stored, OPTION, likelyAxes(stored)));
    // Nobody need say that images have colour.
    return inColour(stored) && axes.list().stream().noneMatch("colour"::equalsIgnoreCase)
        ? Names.parse(axes + ",colour")
        : axes;
  }

  /** An example for the message that asks for the axes. */
  private static String likelyAxes(NumericArray stored) {
    int[] shape = stored.shape();
    if (StackArray.holds(stored, StackArray.Page.CHANNELS)) {
      return shape[0] == 1
          ? "time,y,x"
          : shape[3] < shape[1] ? "time,y,x,colour" : "time,colour,y,x";
    }
    if (shape.length < 3) {
      return shape.length == 1
          ? "time"
          : "time,x; if its frames are flattened pictures and not bars, also set"
              + " movie.frame-shape=ROWS,COLUMNS";
    }
    return shape.length == 4
        ? (stored.columnMajor() ? "y,x,colour,time" : "time,y,x,colour")
        : "y,x,time";
  }

  /** The axes that an array of this shape has by custom, in a format that has customs. */
  public static Optional<Names> customaryAxes(int[] shape) {
    return shape.length == 3 || (shape.length == 4 && shape[3] <= 4)
        ? Optional.of(new Names(ArrayMovie.ROLES.subList(0, shape.length)))
        : Optional.empty();
  }

  /** Whether a movie is the work of {@link #resampled}. */
  public static boolean isResampled(Movie movie) {
    return movie instanceof ResampledMovie;
  }
}
