package org.retigraph.model.rate;

import java.util.List;
import java.util.OptionalDouble;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.tuning.Splitter;

/**
 * What a rate model is trained on. Only the features of the training rows and of their look-back
 * are read, and only the spikes of the training rows. The arrays must not change afterwards.
 *
 * @param stimuli one table for each stimulus, whose row t describes frame t, on any scale
 * @param frameRate in hertz: empty if it is unknown, and 0 for still images
 * @param rows the training rows, ascending, numbered through all stimuli in turn; their look-back
 *     stays inside a stimulus and wraps round to its end
 * @param times the time of each of {@code rows}, in the splitter's unit
 * @param splitter divides the training rows for inner validation, and leaves the gaps
 */
public record RateExamples(
    List<Vectors> stimuli,
    FeatureLayout layout,
    OptionalDouble frameRate,
    int[] rows,
    PopulationSpikes spikes,
    double[] times,
    Splitter splitter) {
  public RateExamples {
    stimuli = List.copyOf(stimuli);
    require(layout.width() > 0, "there must be at least one feature");
    for (Vectors stimulus : stimuli) {
      require(
          stimulus.width() == layout.width(),
          "the layout has " + layout.width() + " features, but a stimulus has " + stimulus.width());
    }
    double hertz = frameRate.orElse(0);
    require(hertz >= 0 && Double.isFinite(hertz), "the frame rate cannot be " + hertz);
    require(
        times.length == rows.length,
        "there are " + rows.length + " rows, but " + times.length + " times");
    long count = stimuli.stream().mapToLong(Vectors::count).sum();
    int previous = -1;
    for (int row : rows) {
      if (row <= previous || row >= count) {
        throw new IllegalArgumentException(
            "rows must ascend from 0 and stay under " + count + ", but one is " + row);
      }
      previous = row;
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
