package org.retigraph.model.trains;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.input.Interruption;

/**
 * Fits a {@link TrainModel}, cell by cell and rung by rung. It is the coupled model of Pillow et
 * al. (2008), with a rate model in place of the stimulus filter, as in Mahuas et al. (2020). It
 * departs from them in its bounded inputs, its binomial counts and its sparse graph.
 */
public final class TrainFitter {
  /** The cells that are tried as one cell's neighbours, and so the most that it can have. */
  private static final int CANDIDATES = 10;

  /** In spikes a frame. It stands in for the mean of a cell that never fired. */
  private static final double LEAST_MEAN = 1e-6;

  private final Bins bins;
  private final Basis basis;
  private final List<Stretch> stretches;
  private final float[] means;
  private final FloatProducts products = new FloatProducts();

  private TrainFitter(Bins bins, List<Stretch> stretches, double[] means) {
    this.bins = bins;
    this.stretches = stretches;
    this.means = Floats.of(means.length, cell -> Math.max(LEAST_MEAN, means[cell]));
    basis = new Basis(bins);
  }

  /**
   * Fits on the caller's thread. The same arguments give the same model. With few spikes or none, a
   * cell keeps the rate that it is given.
   *
   * @param stretches their rates should come from a model that was not trained on their spikes, or
   *     the fit will trust the rates too much
   * @param means each cell's spikes a frame, on average in training
   * @param progress is told the share of the cells that are done
   */
  public static TrainModel fit(
      Bins bins, List<Stretch> stretches, double[] means, long seed, DoubleConsumer progress) {
    stretches.forEach(stretch -> stretch.require(means.length, bins));
    TrainFitter fitter = new TrainFitter(bins, stretches, means);
    PairSearch pairs = new PairSearch(fitter.basis, stretches, fitter.means, fitter.products);
    SplittableRandom random = new SplittableRandom(seed);
    List<CellFilters> cells = new ArrayList<>();
    for (int cell = 0; cell < means.length; cell++) {
      Interruption.check();
      cells.add(fitter.fit(cell, pairs.candidates(cell, CANDIDATES), random.split()));
      progress.accept((cell + 1.0) / means.length);
    }
    return new TrainModel(bins, cells, pairs.barred());
  }

  private CellFilters fit(int cell, int[] candidates, SplittableRandom random) {
    Design design = new Design(bins, basis, stretches, means, cell, random);
    Regression regression = new Regression(design, products);
    // Before any spike is seen, the intensity is the rate that is given.
    double[] prior = new double[Past.INPUTS];
    prior[0] = Math.log(means[cell] / bins.perFrame() / design.mostSpikes);
    prior[Past.LOG_RATE] = 1;

    int[] blind =
        IntStream.concat(IntStream.of(0), IntStream.range(Past.OWN, Past.MIXED)).toArray();
    double[] alone =
        regression.fit(
            Rows.pick(design.blindInputs(cell), blind),
            Rows.pick(prior, blind),
            Rows.pick(prior, blind));
    float[] control = new float[Past.MIXED];
    for (int k = 0; k < blind.length; k++) {
      control[blind[k]] = (float) alone[k];
    }

    double[] stimulus = extend(regression, Rows.all(Past.OWN), prior, prior);
    double[] history = extend(regression, Rows.all(Past.INPUTS), prior, stimulus);
    EdgeChoice.Chosen chosen = EdgeChoice.of(design, regression, candidates);
    int[] all =
        IntStream.concat(IntStream.range(0, Past.INPUTS), Arrays.stream(chosen.columns()))
            .toArray();
    double[] coupled =
        chosen.cells().length == 0 ? history : extend(regression, all, prior, history);

    return new CellFilters(
        means[cell],
        design.mostSpikes,
        Map.of(
            Rung.STIMULUS,
            single(stimulus),
            Rung.HISTORY,
            single(history),
            Rung.COUPLING,
            single(Arrays.copyOf(coupled, Past.INPUTS)),
            Rung.HISTORY_ALONE,
            control),
        chosen.cells(),
        single(Arrays.copyOfRange(coupled, Past.INPUTS, coupled.length)));
  }

  /** Fits some columns, starting from the weights of the first of them. */
  private static double[] extend(
      Regression regression, int[] columns, double[] prior, double[] start) {
    return regression.fit(
        columns, Arrays.copyOf(prior, columns.length), Arrays.copyOf(start, columns.length));
  }

  private static float[] single(double[] values) {
    return Floats.of(values.length, k -> values[k]);
  }
}
