package org.retigraph.pipeline.study;

import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.transform.Standardise;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.input.movie.ChosenFrames;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Picture;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.util.RunLog;

/** Says when new input is far outside what a saved model was trained on. */
final class TrainingRange {
  /** How many times as far out as the training data new input may lie. */
  private static final double FAR = 3;

  /** So many frames, evenly spread, stand for the input. */
  private static final int FRAMES = 1000;

  /** Fewer values, as in a few frames of flicker, do not show the range of a movie. */
  private static final int FEWEST_LEVELS = 200;

  private static final String OUTSIDE =
      "This input is far outside what the model was trained on, so the predictions are"
          + " extrapolations: ";

  private TrainingRange() {}

  /**
   * Judges some frames as the model standardises them, which gave its training data a size of 1.
   */
  static void noteFeatures(
      SavedModel model, TransformChain transforms, Dataset data, int[] frames, RunLog log) {
    List<State> states = model.states();
    State last = states.get(states.size() - 1);
    boolean binned = model.predictsRates() && last.matrices().containsKey("input_scales");
    int steps =
        binned ? transforms.steps().size() : transforms.steps().indexOf(new Standardise()) + 1;
    if (frames.length == 0 || (!binned && steps == 0)) {
      return;
    }
    Vectors vectors =
        new TransformChain(transforms.steps().subList(0, steps))
            .restore(states)
            .apply(data.stimuli())
            .select(Rows.thinned(frames, FRAMES));
    UnaryOperator<float[]> standardise = binned ? Binning.restore(last)::read : own -> own;
    DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
    vectors.forEachBlock(
        (block, first) -> {
          for (int row = 0; row < block.numRows; row++) {
            int from = row * block.numCols;
            for (float input :
                standardise.apply(Floats.of(block.numCols, k -> block.data[from + k]))) {
              squares.accept((double) input * input);
            }
          }
        });
    double size = Math.sqrt(squares.getAverage());
    if (size > FAR) {
      log.note(
          String.format(
              Locale.ROOT,
              "%sthe model's inputs lie %.1f training standard deviations from their training means"
                  + " (root mean square). A stimulus does that if it has another brightness, more"
                  + " contrast, or larger uniform areas.",
              OUTSIDE,
              size));
    }
  }

  /** Finds a small or brief probe of great contrast, which a mean over all inputs would miss. */
  static void noteLevels(SavedModel model, Movie movie, RunLog log) {
    Collection<Picture> kept = model.explanation().pictures().values();
    DoubleSummaryStatistics trained =
        kept.stream().flatMapToDouble(Picture::greys).summaryStatistics();
    double half = (trained.getMax() - trained.getMin()) / 2;
    double low = trained.getMin() - (FAR - 1) * half;
    double high = trained.getMax() + (FAR - 1) * half;
    if (trained.getCount() < FEWEST_LEVELS || half == 0 || (low <= 0 && high >= 255)) {
      return;
    }
    // The kept frames were shrunk, which lowers the contrast of fine patterns.
    ImageFilter shrink = ImageFilter.areaMean(movie.size(), kept.iterator().next().size());
    int[] frames = Rows.thinned(Rows.all(movie.frameCount()), FRAMES);
    DoubleSummaryStatistics shown = new DoubleSummaryStatistics();
    try (FrameReader reader = new ChosenFrames(List.of(movie), frames).open()) {
      for (int k = 0; k < frames.length; k++) {
        for (float level : shrink.apply(reader.next().pixels())) {
          shown.accept(level);
        }
      }
    }
    if (shown.getMin() < low || shown.getMax() > high) {
      log.note(
          String.format(
              Locale.ROOT,
              "%sits grey levels run from %.0f to %.0f, and those of the %d training frames that"
                  + " the model keeps from %.0f to %.0f.",
              OUTSIDE,
              shown.getMin(),
              shown.getMax(),
              kept.size(),
              trained.getMin(),
              trained.getMax()));
    }
  }
}
