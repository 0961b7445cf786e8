package org.retigraph.pipeline.study;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Whether a saved model's new input holds ready features or a movie. An array of one or two axes
 * may be either, since full-field flicker and bars have no more than that.
 *
 * @param movieAxes those of flicker or bars, where the model's screen has settled them
 */
record InputKind(boolean features, Optional<String> movieAxes) {
  private static final InputKind FEATURES = new InputKind(true, Optional.empty());
  private static final InputKind MOVIE = new InputKind(false, Optional.empty());

  /** Either option for the axes says which it is, even if its value is {@code auto}. */
  static InputKind of(SavedModel model, Source input, Map<String, String> options, RunLog log) {
    boolean saidMovie = options.containsKey("movie-axes");
    if (!saidMovie && options.containsKey("feature-axes")) {
      return FEATURES;
    }
    if (!ArrayFiles.recognises(input)
        || !options.getOrDefault("movie-axes", Values.AUTO).equals(Values.AUTO)) {
      return MOVIE;
    }
    NumericArray array = ArrayFiles.open(input);
    if (array.shape().length > 2) {
      return MOVIE;
    }
    Optional<String> axes = model.input().size().flatMap(screen -> axesOn(screen, array));
    if (saidMovie) {
      return new InputKind(false, axes);
    }
    if (axes.isEmpty() || FeatureDescription.beside(input.file()).isPresent()) {
      return FEATURES;
    }
    if (model.input().size().orElseThrow().pixels() == model.input().layout().size()) {
      log.note(
          input
              + " was read as a movie, since it fits the model's screen. If it holds features, add"
              + " --feature-axes "
              + axes.get().replaceAll("[xy]", "feature")
              + ".");
    }
    return new InputKind(false, axes);
  }

  /** The axes under which an array of one or two has frames of the screen's size. */
  private static Optional<String> axesOn(FrameSize screen, NumericArray array) {
    int[] lengths = Arrays.stream(array.shape()).filter(length -> length > 1).toArray();
    if (screen.pixels() == 1) {
      return Optional.of("time").filter(unused -> lengths.length == 1);
    }
    if (lengths.length < 2 || Math.min(screen.width(), screen.height()) > 1) {
      return Optional.empty();
    }
    String side = screen.height() == 1 ? "x" : "y";
    if (lengths[0] == screen.pixels() && lengths[1] != screen.pixels()) {
      return Optional.of(side + ",time");
    }
    return Optional.of("time," + side)
        .filter(
            unused ->
                lengths[1] == screen.pixels()
                    && (lengths[0] != lengths[1] || array.conventional()));
  }
}
