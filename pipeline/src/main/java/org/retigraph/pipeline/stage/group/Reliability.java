package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.util.Listed;

/** How well a cell repeats itself. */
public final class Reliability {
  /** Below this, most of a cell's mean response is noise. */
  private static final double LEAST = 0.3;

  private Reliability() {}

  /** The correlation between the means of even and of odd repeats; NaN if that is undefined. */
  public static double of(SpikeRaster spikes, int cell) {
    double[] even = spikes.meanCounts(cell, trial -> trial.repeat() % 2 == 0);
    double[] odd = spikes.meanCounts(cell, trial -> trial.repeat() % 2 == 1);
    int[] both =
        IntStream.range(0, even.length).filter(t -> !Double.isNaN(even[t] + odd[t])).toArray();
    return Dense.correlation(Rows.pick(even, both), Rows.pick(odd, both));
  }

  /** Warns where Equation 87 has put cells first that are only sparse. */
  public static Optional<String> caveat(SpikeRaster spikes, int[] leading) {
    String cause = "Ranking by information favours cells that seldom fire, even at random. ";
    if (spikes.repeats() < 2) {
      return Optional.of(cause + "One trial cannot tell those from informative ones.")
          .filter(unused -> spikes.cells() > 1);
    }
    List<String> noisy =
        Arrays.stream(leading)
            .filter(cell -> !(of(spikes, cell) >= LEAST))
            .mapToObj(spikes.ids()::get)
            .toList();
    return Optional.of(
            cause
                + "Ranked high but unreliable across trials: "
                + Listed.ids("cell", noisy)
                + ". Choose cells by the reliability in cells.csv.")
        .filter(unused -> !noisy.isEmpty());
  }
}
