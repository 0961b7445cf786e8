package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.group.WeightedCount;

/** Scores how well a count of the cells that fired was predicted, by the variance explained. */
record SquaredError() implements Likelihood {

  @Override
  public double constant(double mean) {
    return 2 * mean - 1;
  }

  @Override
  public double[] predictions(double[] estimates, Output output, int[] train) {
    return Arrays.stream(estimates).map(label -> constant(Math.min(1, label))).toArray();
  }

  @Override
  public double loss(Output output, int frame, double score, double mean) {
    return Math.pow(constant(output.value(frame)) - score, 2);
  }

  @Override
  public Tally tally(List<HeldOut> sets, Bootstrap bootstrap) {
    List<Score.Draw> draws =
        sets.stream()
            .filter(set -> set.frames().length > 0)
            .map(set -> set.draw(Map.of()))
            .toList();
    return () -> sums(sets, bootstrap).score(draws);
  }

  @Override
  public Tally ceiling(List<HeldOut> sets, Bootstrap bootstrap) {
    return sums(sets, bootstrap)::ceiling;
  }

  private static SquaredErrorSums sums(List<HeldOut> sets, Bootstrap bootstrap) {
    double mean =
        sets.stream()
            .flatMapToDouble(
                set -> IntStream.range(0, set.frames().length).mapToDouble(set::recorded))
            .average()
            .orElse(Double.NaN);
    SquaredErrorSums sums = new SquaredErrorSums(bootstrap, new double[] {mean});
    for (HeldOut set : sets) {
      double[] noise = ((WeightedCount) set.output()).noise();
      for (int i = 0; i < set.frames().length; i++) {
        int frame = set.frames()[i];
        sums.add(
            frame,
            set.fold(),
            new double[] {set.recorded(i)},
            new double[] {set.predicted(i)},
            noise[frame]);
      }
    }
    return sums;
  }
}
