package org.retigraph.pipeline.saved.learned;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.tuning.Gap;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.movie.Crop;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.split.replay.ImageCopies;
import org.retigraph.pipeline.stage.split.replay.ReplaySearch;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.stage.split.replay.Sketches;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.StoredMatrix;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Tiny grey copies of the frames that a model was trained on, by which they are recognised in any
 * movie. They have one size, whatever the movie's.
 *
 * @param pictures one frame in each row
 * @param stills whether they are separate images
 * @param crop the part of its movie that they show; empty if they show all of it
 */
public record TrainedFrames(
    DMatrixRMaj pictures, boolean stills, Optional<FrameRate> rate, Optional<View> crop) {
  /** Its name among a model's arrays. */
  private static final String ARRAY = "trained_frames";

  private static final FrameSize SIZE = new FrameSize(6, 6);

  /** Rounding to about this many grey levels lets the model file compress them. */
  private static final int LEVELS = 256;

  /** Contrast is evened out over this many frames on each side. */
  private static final int NEIGHBOURS = 15;

  /**
   * A model's states with its training frames among the last one's arrays, if it has filters to
   * lend.
   */
  public static List<State> addTo(
      FoldResult fit, Recording recording, MovieSettings settings, Resources resources) {
    List<State> all = new ArrayList<>(fit.states());
    State last = all.get(all.size() - 1);
    if (!recording.movies().isEmpty() && SourceModel.sharesFilters(last)) {
      StoredMatrix pictures =
          resources
              .cache()
              .computeIfAbsent(
                  new Cache.Key<>(
                      "sets of training frames",
                      StoredMatrix.class,
                      new Digest().add(ARRAY, fit.key()).hex()),
                  resources.log(),
                  () -> StoredMatrix.of(picturesOf(recording, settings, fit.job().fold().train())));
      all.set(all.size() - 1, last.with(ARRAY, pictures.matrix()));
    }
    return all;
  }

  /** Those of a saved model, if it has them. */
  public static Optional<TrainedFrames> of(SavedModel model) {
    return Optional.of(model.states().get(model.states().size() - 1))
        .filter(state -> state.matrices().containsKey(ARRAY))
        .map(state -> state.matrix(ARRAY))
        .filter(pictures -> pictures.numCols == SIZE.pixels() && pictures.numRows > 0)
        .map(
            pictures ->
                new TrainedFrames(
                    pictures,
                    model.card().recipe().stills(),
                    model.card().rate().map(FrameRate::parse),
                    cropOf(model)));
  }

  private static Optional<View> cropOf(SavedModel model) {
    return Optional.ofNullable(model.card().recipe().settings().get("movie.crop"))
        .filter(text -> !text.equals(Values.AUTO))
        .flatMap(text -> model.input().size().map(Crop.parse(text)::of));
  }

  static DMatrixRMaj picturesOf(Recording recording, MovieSettings settings, int[] frames) {
    DMatrixRMaj pictures =
        Vectors.stacked(
                recording.movies().stream()
                    .map(movie -> Vectors.of(picturesOf(movie, view(movie, settings))))
                    .toList())
            .read(frames);
    DoubleSummaryStatistics range = Arrays.stream(pictures.data).summaryStatistics();
    double step =
        Math.scalb(1.0, Math.getExponent(Math.max(1e-9, range.getMax() - range.getMin()) / LEVELS));
    Arrays.setAll(pictures.data, at -> Math.rint(pictures.data[at] / step) * step);
    return pictures;
  }

  /** What is read of a movie. */
  public static View view(Movie movie, MovieSettings settings) {
    return settings.cropped(movie.size()).resized(SIZE);
  }

  private static DMatrixRMaj picturesOf(Movie movie, View view) {
    DMatrixRMaj pictures = new DMatrixRMaj(movie.frameCount(), SIZE.pixels());
    try (FrameReader reader = movie.through(view).open()) {
      for (int t = 0; t < pictures.numRows; t++) {
        float[] picture = reader.next().pixels();
        for (int at = 0; at < picture.length; at++) {
          pictures.unsafe_set(t, at, picture[at]);
        }
      }
    }
    return pictures;
  }

  /**
   * The frames of a stimulus that show any of them. They are searched for as replays are: as they
   * were, with brightness and contrast evened out, and as a change of frame rate would leave them.
   */
  public BitSet shownIn(Stimulus stimulus, MovieSettings settings) {
    Movie movie = stimulus.movie().orElseThrow();
    View whole = View.whole(movie.size());
    View own = crop.map(part -> whole.resized(part.frame()).then(part)).orElse(whole);
    BitSet found = among(picturesOf(movie, own.resized(SIZE)), stimulus);
    // The run's crop may cut out just what the model's whole movie showed.
    if (crop.isEmpty() && settings.crop().isPresent()) {
      found.or(among(picturesOf(movie, view(movie, settings)), stimulus));
    }
    return found;
  }

  private BitSet among(DMatrixRMaj shown, Stimulus stimulus) {
    List<DMatrixRMaj> versions = new ArrayList<>(List.of(pictures));
    if (!stills
        && rate.isPresent()
        && stimulus.rate().isPresent()
        && !rate.equals(stimulus.rate())) {
      versions.add(retimed(stimulus.rate().get().hertz() / rate.get().hertz()));
    }
    BitSet found = new BitSet();
    for (DMatrixRMaj version : versions) {
      for (Overlap overlap :
          List.of(
              search(version, shown, stimulus),
              search(standardised(version), standardised(shown), stimulus))) {
        // The first search that finds a stretch knows its ends best.
        overlap.stretches().stream()
            .filter(span -> found.get(span.from(), span.to()).isEmpty())
            .forEach(span -> found.set(span.from(), span.to()));
      }
    }
    return found;
  }

  private DMatrixRMaj retimed(double factor) {
    int count = (int) Math.max(1, Math.min(8, factor) * pictures.numRows);
    return Dense.rows(
        pictures,
        IntStream.range(0, count)
            .map(t -> (int) Math.min(pictures.numRows - 1, (t + 0.5) / factor))
            .toArray());
  }

  /**
   * Gives each picture's neighbourhood in time a mean of 0 and a deviation of 1, so that a clip is
   * found at any contrast, whatever is shown before and after it.
   */
  private static DMatrixRMaj standardised(DMatrixRMaj pictures) {
    int width = pictures.numCols;
    DMatrixRMaj scaled = new DMatrixRMaj(pictures.numRows, width);
    for (int t = 0; t < pictures.numRows; t++) {
      int first = Math.max(0, t - NEIGHBOURS);
      int end = Math.min(pictures.numRows, t + NEIGHBOURS + 1);
      double[] near =
          Dense.standardised(Arrays.copyOfRange(pictures.data, first * width, end * width));
      for (int at = 0; at < width; at++) {
        // From a length of 1 to a deviation of 1.
        scaled.unsafe_set(t, at, near[(t - first) * width + at] * Math.sqrt(near.length));
      }
    }
    return scaled;
  }

  private Overlap search(DMatrixRMaj trained, DMatrixRMaj shown, Stimulus stimulus) {
    List<Vectors> both = List.of(Vectors.of(trained), Vectors.of(shown));
    int[] frames = Rows.all(trained.numRows + shown.numRows);
    boolean inTime = !stills && stimulus.stills().isEmpty();
    return new Overlap(
        trained,
        shown,
        inTime
            ? new ReplaySearch(
                    both,
                    frames,
                    Optional.of(SIZE),
                    ReplaySearch.Scales.of(stimulus.rate(), Gap.LEAST_FRAMES, Gap.LEAST_FRAMES))
                .replaysAndStills()
            : ImageCopies.among(new Sketches(both, frames), Showings.ALL_NEW),
        inTime);
  }
}
