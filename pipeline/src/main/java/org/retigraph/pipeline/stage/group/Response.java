package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;

/** What is to be predicted in each frame of a recording. */
public sealed interface Response permits Firing, SpikeRates, WeightedCount, ImageClasses {
  /** By frame, from 0 to 1; NaN where it was not observed. Nobody changes the array. */
  double[] values();

  /** The positions of the cells that make it. */
  int[] cells();

  /** Those cells' ids with spaces between, or "all". */
  String describeCells();

  /** Whether a frame was observed in several trials, which then show how noisy it is. */
  boolean repeated(int frame);

  /** The same response in the same counts, with other trials in use. */
  Response in(SpikeRaster other);

  /** The labels of some frames, all of which were observed. */
  default Labels labels(int[] frames) {
    return labelsOf(Rows.pick(values(), frames));
  }

  /** Some of its values as labels of the right kind. */
  default Labels labelsOf(double[] values) {
    return new Labels(values);
  }

  /** Those of some frames that were observed: the same array, if all were. */
  default int[] observed(int[] frames) {
    int[] kept = Arrays.stream(frames).filter(frame -> !Double.isNaN(values()[frame])).toArray();
    return kept.length == frames.length ? frames : kept;
  }
}
