package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;
import org.retigraph.model.linalg.Dense;

/**
 * A response with one output, from 0 to 1. A model predicts it by a score from -1 to 1, where 0 or
 * more stands for firing.
 */
public sealed interface Label extends Response, Output permits Firing, WeightedCount, ImageClasses {

  /** By frame; NaN where it was not observed. Nobody changes the array. */
  double[] values();

  /** The labels of some frames. One that was not observed counts as silent. */
  default Labels labels(int[] frames) {
    return new Labels(totals(frames));
  }

  /** Those labels smoothed along time, if they are firing probabilities. */
  default Labels denoised(int[] frames) {
    return labels(frames);
  }

  /**
   * The labels of other cells from which a metric may learn too.
   *
   * @param share as {@link PopulationSettings#share()}
   */
  default List<Related> related(int[] frames, double share) {
    return List.of();
  }

  /**
   * How much each frame weighs in a spike-triggered average: its cells' spikes, averaged over the
   * trials, or NaN. A frame with three spikes counts three times, though its label is only "fired".
   */
  default double[] spikesByFrame() {
    double[] sum = new double[spikes().frames()];
    for (int cell : cells()) {
      Dense.addScaled(sum, 1, spikes().meanCounts(cell, spikes()::inUse));
    }
    return sum;
  }

  private double[] totals(int[] frames) {
    return Arrays.stream(frames).mapToDouble(this::total).toArray();
  }

  @Override
  default Labels strata(int[] frames) {
    return labels(frames);
  }

  @Override
  default int outputs() {
    return 1;
  }

  @Override
  default Output output(int number) {
    return this;
  }

  @Override
  default List<String> outputNames() {
    return List.of();
  }

  @Override
  default boolean observed(int frame) {
    return !Double.isNaN(values()[frame]);
  }

  @Override
  default double total(int frame) {
    return observed(frame) ? values()[frame] : 0;
  }

  @Override
  default int weight(int frame) {
    return observed(frame) ? 1 : 0;
  }

  @Override
  default double mean(int[] frames) {
    return Arrays.stream(totals(observed(frames))).average().orElse(0);
  }
}
