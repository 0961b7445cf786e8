package org.retigraph.pipeline.stage.group;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;

/**
 * The cells that fired, each counted with its weight, averaged over the trials in use. A frame of a
 * trial counts only if every cell was observed in it.
 *
 * @param weights one for each cell
 * @param scale from the least to the most that the weights allow, so it owes nothing to the spikes
 * @param noise by frame, the variance that a finite number of trials leaves in the average; NaN
 *     where there is only one
 */
public record WeightedCount(
    SpikeRaster spikes, double[] weights, Scale scale, double[] values, double[] noise)
    implements Label {

  static WeightedCount of(SpikeRaster spikes, double[] weights) {
    if (weights.length != spikes.cells()) {
      throw new IllegalArgumentException("each cell needs a weight");
    }
    int frames = spikes.frames();
    double[] sum = new double[frames];
    double[] squares = new double[frames];
    int[] observed = new int[frames];
    double[] sumInUse = new double[frames];
    int[] used = new int[frames];
    int[] counted = IntStream.range(0, weights.length).filter(k -> weights[k] != 0).toArray();
    for (SpikeRaster.Trial trial : spikes.trials()) {
      double[] count = count(trial, counted, weights);
      int share = spikes.inUse(trial) ? 1 : 0;
      for (int t = 0; t < count.length; t++) {
        if (!trial.incomplete().get(t)) {
          int frame = trial.firstFrame() + t;
          sum[frame] += count[t];
          squares[frame] += count[t] * count[t];
          observed[frame]++;
          sumInUse[frame] += share * count[t];
          used[frame] += share;
        }
      }
    }
    Scale scale = Scale.of(weights);
    double[] values = new double[frames];
    double[] noise = new double[frames];
    for (int t = 0; t < frames; t++) {
      values[t] = used[t] > 0 ? scale.toLabel(sumInUse[t] / used[t]) : Double.NaN;
      noise[t] =
          observed[t] > 1 && used[t] > 0
              ? (squares[t] - sum[t] * sum[t] / observed[t]) / (observed[t] - 1) / used[t]
              : Double.NaN;
    }
    return new WeightedCount(spikes, weights, scale, values, noise);
  }

  private static double[] count(SpikeRaster.Trial trial, int[] cells, double[] weights) {
    double[] count = new double[trial.frames()];
    for (int cell : cells) {
      short[] own = trial.counts()[cell];
      for (int t = 0; t < count.length; t++) {
        if (own[t] > 0) {
          count[t] += weights[cell];
        }
      }
    }
    return count;
  }

  @Override
  public int[] cells() {
    return Rows.all(weights.length);
  }

  @Override
  public Response in(SpikeRaster other) {
    return other.weighted(weights);
  }

  @Override
  public String question(Optional<String> chosenAs) {
    return "how many cells fire";
  }

  @Override
  public Optional<double[]> cellWeights() {
    return Optional.of(weights);
  }

  @Override
  public double recorded(int frame) {
    return scale.ofLabel(values[frame]);
  }

  @Override
  public double predicted(double score) {
    return scale.ofScore(score);
  }

  @Override
  public boolean repeated(int frame) {
    return !Double.isNaN(noise[frame]);
  }

  @Override
  public Labels labels(int[] frames) {
    return Labels.graded(Label.super.labels(frames).shares());
  }
}
