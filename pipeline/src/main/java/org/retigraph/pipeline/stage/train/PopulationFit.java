package org.retigraph.pipeline.stage.train;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.ScratchFile;
import org.retigraph.pipeline.cache.Cache;

/**
 * What one fold's fit of a rate model leaves behind.
 *
 * @param values as {@link RateJob#rates} lays them out, mapped from disk
 */
public record PopulationFit(RateJob job, Summary summary, FloatBuffer values) {
  /**
   * How the training went.
   *
   * @param choice the shape that inner validation chose
   * @param innerScore its bits a spike there; NaN if nothing was fitted
   * @param silentCells those with too few training spikes to be fitted, ascending
   * @param model the states of its transforms and of itself
   */
  public record Summary(
      String choice,
      double innerScore,
      int[] silentCells,
      double seconds,
      List<Map<String, StoredMatrix>> model) {}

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
    float[] rates = rates(set, cell, 0, job.predictedSets().get(set).length);
    return IntStream.range(0, rates.length).mapToDouble(i -> rates[i]).toArray();
  }

  /** The same in a part of the set. */
  float[] rates(int set, int cell, int from, int to) {
    List<int[]> tests = job.fold().tests();
    int cells = job.population().cells().length;
    int before = tests.stream().limit(set).mapToInt(frames -> frames.length).sum();
    int length = set < tests.size() ? tests.get(set).length : values.limit() / cells - before;
    float[] rates = new float[to - from];
    values.get(before * cells + cell * length + from, rates);
    return rates;
  }

  public RatePredictor predictor() {
    return job.chain().restore(StoredMatrix.states(summary.model()));
  }

  /** The same fit, where other models stand in for some cells. */
  PopulationFit with(RatePredictor mended) {
    int cells = mended.standIns().stream().mapToInt(own -> own.cells().length).sum();
    Summary told =
        new Summary(
            summary.choice() + "; a fold's model for " + cells + (cells == 1 ? " cell" : " cells"),
            summary.innerScore(),
            Arrays.stream(summary.silentCells())
                .filter(cell -> mended.of(cell).equals(mended))
                .toArray(),
            summary.seconds(),
            StoredMatrix.stages(mended.states()));
    return of(job, new Cache.WithValues<>(told, job.rates(mended)));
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
