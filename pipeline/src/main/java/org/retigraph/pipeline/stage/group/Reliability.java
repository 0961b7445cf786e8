package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/** How well a cell repeats itself. */
public final class Reliability {
  /** Below this, most of a cell's mean response is noise. */
  private static final double LEAST = 0.3;

  private Reliability() {}

  /** The correlation between the means of even and of odd repeats; NaN if that is undefined. */
  public static double of(SpikeCounts spikes, int cell) {
    if (spikes.repeats() < 2) {
      return Double.NaN;
    }
    IntFunction<double[]> half =
        parity ->
            Dense.standardised(
                spikes.meanCounts(
                    cell,
                    IntStream.range(0, spikes.repeats())
                        .filter(repeat -> repeat % 2 == parity)
                        .toArray(),
                    Rows.all(spikes.frames())));
    double[] even = half.apply(0);
    double[] odd = half.apply(1);
    return Dense.dot(even, odd) / Math.sqrt(Dense.dot(even, even) * Dense.dot(odd, odd));
  }

  /** Warns where Equation 87 has put cells first that are only sparse. */
  public static Optional<String> caveat(SpikeCounts spikes, int[] leading) {
    String cause =
        "Ranking by bits a spike (Equation 87) favours cells that seldom fire, even at random. ";
    if (spikes.repeats() < 2) {
      return Optional.of(cause + "One repeat cannot tell those from informative ones.")
          .filter(unused -> spikes.cells().size() > 1);
    }
    List<String> noisy =
        Arrays.stream(leading)
            .filter(cell -> !(of(spikes, cell) >= LEAST))
            .mapToObj(spikes.cells()::get)
            .toList();
    return Optional.of(
            cause
                + "These rank high but hardly repeat themselves: "
                + String.join(", ", noisy)
                + ". Choose cells by the reliability in cells.csv.")
        .filter(unused -> !noisy.isEmpty());
  }
}
