package org.retigraph.pipeline.stage.train;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.model.data.ScratchFile;
import org.retigraph.pipeline.cache.Cache;

/**
 * What one fold's fit of a rate model leaves behind.
 *
 * @param values as {@link RateJob#predict} lays them out, mapped from disk
 */
public record PopulationFit(RateJob job, Summary summary, FloatBuffer values) {
  /**
   * How the training went.
   *
   * @param choice the shape that inner validation chose
   * @param innerScore its bits a spike there; NaN if nothing was fitted
   * @param silentCells those with too few training spikes to be fitted, ascending
   * @param model its transforms and itself, if the job {@link RateJob#keepsModel keeps} them
   */
  public record Summary(
      String choice,
      double innerScore,
      int[] silentCells,
      double seconds,
      Optional<List<Map<String, StoredMatrix>>> model) {}

  /** Rates that the cache does not hold go to a temporary file, as a long run has too many. */
  public static PopulationFit of(RateJob job, Cache.WithValues<Summary> fitted) {
    try (ScratchFile scratch = new ScratchFile()) {
      FloatBuffer values = fitted.values();
      return new PopulationFit(
          job, fitted.result(), values.isDirect() ? values : scratch.append(values));
    }
  }

  /**
   * One cell's expected spikes in each frame of one of the predicted sets.
   *
   * @param cell its position in the job's population
   */
  public double[] rates(int set, int cell) {
    List<int[]> sets = job.predictedSets();
    int before = sets.stream().limit(set).mapToInt(frames -> frames.length).sum();
    double[] rates = new double[sets.get(set).length];
    int start = before * job.population().cells().length + cell * rates.length;
    Arrays.setAll(rates, i -> values.get(start + i));
    return rates;
  }

  /** The fold's own model, if it was kept. */
  public Optional<RatePredictor> predictor() {
    return summary.model().map(StoredMatrix::states).map(job.chain()::restore);
  }

  /** As a fold's result, with the scores that a target gets from its rates. */
  FoldResult with(List<double[]> scores) {
    return new FoldResult(
        scores,
        summary.choice(),
        summary.innerScore(),
        false,
        Optional.empty(),
        new double[0],
        summary.seconds());
  }
}
