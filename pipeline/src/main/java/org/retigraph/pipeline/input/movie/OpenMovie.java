package org.retigraph.pipeline.input.movie;

import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.video.FfmpegMovie;
import org.retigraph.extractors.video.JcodecMovie;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.ImageFiles;
import org.retigraph.pipeline.input.array.NumberedFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * A movie from a file.
 *
 * @param settings the settings with the grey range filled in; keep them to map others the same way
 * @param fingerprint stands for its frames in cache keys
 */
public record OpenMovie(Movie movie, MovieSettings settings, String fingerprint) {
  private static final String OPTION = "--movie-axes";

  /** Raise this whenever the same file would give other frames. */
  private static final int VERSION = 1;

  /**
   * Opens a video or an array. An array that is not 8-bit is read through once for its extremes.
   */
  public static OpenMovie of(
      Source source, Optional<Names> axes, MovieSettings settings, RunLog log) {
    Movie movie =
        ArrayFiles.recognises(source)
            ? array(source, axes, settings, log)
            : video(source, settings);
    GreyRange range = movie instanceof ArrayMovie array ? array.range() : GreyRange.EIGHT_BIT;
    if (settings.range().filter(given -> !given.equals(range)).isPresent()) {
      log.note("movie.range was not used: 8-bit arrays and video have their own grey levels.");
    }
    String fingerprint =
        new Digest()
            .add(VERSION)
            .add(
                log.checksum(source.file()),
                source.variable().orElse(""),
                Values.format(axes),
                range.toString(),
                settings.decoder().name())
            .hex();
    return new OpenMovie(
        movie, new MovieSettings(Optional.of(range), settings.decoder()), fingerprint);
  }

  private static Movie video(Source source, MovieSettings settings) {
    Movie movie =
        settings.decoder() == MovieSettings.Decoder.JCODEC
            ? JcodecMovie.of(source.file())
            : FfmpegMovie.of(source.file());
    if (source.variable().isPresent()) {
      throw new InputException(
          source.file()
              + " is a video and has no variables. Leave out ':"
              + source.variable().get()
              + "'.");
    }
    return movie;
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
        new OrientedArray(
            source,
            stored,
            axes.or(stored::declaredAxes)
                .or(() -> customaryAxes(stored.shape()).filter(custom -> stored.conventional()))
                .orElseThrow(() -> OrientedArray.ambiguous(source, stored, OPTION, "y,x,time")),
            ArrayMovie.ROLES,
            OPTION);
    if (!Set.of(1, 3, 4).contains(array.length("colour"))) {
      throw new InputException(
          source
              + " has shape "
              + stored.shapeText()
              + ", but a colour axis has length 1, 3 or 4. Check "
              + OPTION
              + ".");
    }
    return new ArrayMovie(
        array,
        GreyRanges.of(source, array, stored.unsignedBytes(), settings.range(), log),
        stored.declaredRate());
  }

  /** The axes that an array of this shape has by custom, in a format that has customs. */
  public static Optional<Names> customaryAxes(int[] shape) {
    return shape.length == 3 || (shape.length == 4 && shape[3] <= 4)
        ? Optional.of(new Names(ArrayMovie.ROLES.subList(0, shape.length)))
        : Optional.empty();
  }
}
