package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.Vote;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.train.FoldResult;

/**
 * The control that knows only the time: training frames vote with weight {@code exp(-|dt| / TAU)}.
 * A model that does no better has learned when the cell fired, not why.
 *
 * @param balanced whether firing and silence weigh the same in total
 */
record Clock(Timeline timeline, boolean balanced) {
  /** In frames: about the length of one burst. */
  static final double TAU = 2;

  FoldResult predict(Response response, Fold fold) {
    Labels labels = response.labels(fold.train());
    if (!labels.vary()) {
      return FoldResult.constant(fold, 2 * labels.mean() - 1);
    }
    boolean equalClasses = balanced && !labels.graded();
    ClassWeights weights = ClassWeights.of(labels, equalClasses);
    double prior = equalClasses ? 0 : 2 * labels.mean() - 1;
    return FoldResult.untrained(
        fold.tests().stream().map(test -> scores(fold.train(), weights, test, prior)).toList());
  }

  /** Only frames of the same stimulus vote. One that has no training frames gets the prior. */
  private double[] scores(int[] train, ClassWeights weights, int[] test, double prior) {
    double[] scores = new double[test.length];
    Arrays.fill(scores, prior);
    for (Timeline.Segment segment : timeline.segments()) {
      int[] own = segment.positions(train);
      if (own.length == 0) {
        continue;
      }
      int[] voters = Rows.pick(own, Rows.sortedBy(segment.phases(Rows.pick(train, own))));
      int[] asking = segment.positions(test);
      double[] votes =
          vote(
              segment.phases(Rows.pick(train, voters)),
              new ClassWeights(
                  Rows.pick(weights.firing(), voters), Rows.pick(weights.silent(), voters)),
              segment.phases(Rows.pick(test, asking)),
              segment.period());
      IntStream.range(0, asking.length).forEach(i -> scores[asking[i]] = votes[i]);
    }
    return scores;
  }

  /** The training times ascend. The kernel lets each side's sum be carried along in one pass. */
  static double[] vote(double[] times, ClassWeights weights, double[] queries, double period) {
    int count = times.length;
    int copies = Double.isFinite(period) ? 3 : 1;
    double[] line =
        IntStream.range(0, copies * count)
            .mapToDouble(
                i -> times[i % count] + (copies > 1 ? period * Math.floorDiv(i - count, count) : 0))
            .toArray();
    double[][] before = {carried(line, weights.firing(), 1), carried(line, weights.silent(), 1)};
    double[][] after = {carried(line, weights.firing(), -1), carried(line, weights.silent(), -1)};
    return Arrays.stream(queries)
        .map(
            time -> {
              int found = Arrays.binarySearch(line, time);
              int next = found < 0 ? -found - 1 : found;
              int left = Math.max(0, next - 1);
              int right = Math.min(line.length - 1, next);
              double[] distances = {
                next > 0 ? (time - line[left]) / TAU : Double.POSITIVE_INFINITY,
                next < line.length ? (line[right] - time) / TAU : Double.POSITIVE_INFINITY
              };
              return Vote.of(
                      distances,
                      new ClassWeights(
                          new double[] {before[0][left], after[0][right]},
                          new double[] {before[1][left], after[1][right]}))
                  .score();
            })
        .toArray();
  }

  /** At each time, the kernel's sum over that node and all before it (or after, for step -1). */
  private static double[] carried(double[] line, double[] weights, int step) {
    double[] sums = new double[line.length];
    int first = step > 0 ? 0 : line.length - 1;
    for (int i = first; i >= 0 && i < line.length; i += step) {
      sums[i] =
          weights[i % weights.length]
              + (i == first
                  ? 0
                  : sums[i - step] * Math.exp(-Math.abs(line[i] - line[i - step]) / TAU));
    }
    return sums;
  }
}
