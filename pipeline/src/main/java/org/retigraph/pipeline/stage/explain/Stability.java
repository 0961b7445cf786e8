package org.retigraph.pipeline.stage.explain;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** By feature, the least and the most importance that it had in any fold. */
public record Stability(int folds, double[] least, double[] most) {
  /** Empty unless at least two folds gave importances. */
  public static Optional<Stability> of(List<double[]> importances) {
    List<double[]> given =
        importances.stream().filter(importance -> importance.length > 0).toList();
    if (given.size() < 2) {
      return Optional.empty();
    }
    List<DoubleSummaryStatistics> ranges =
        IntStream.range(0, given.get(0).length)
            .mapToObj(
                c -> given.stream().mapToDouble(importance -> importance[c]).summaryStatistics())
            .toList();
    return Optional.of(
        new Stability(
            given.size(),
            ranges.stream().mapToDouble(DoubleSummaryStatistics::getMin).toArray(),
            ranges.stream().mapToDouble(DoubleSummaryStatistics::getMax).toArray()));
  }
}
