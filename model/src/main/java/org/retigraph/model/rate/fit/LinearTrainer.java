package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.RidgePath;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.Interruption;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.tuning.Split;

/**
 * Fits {@code linear}: ridge regression of all cells' counts on the standardised features and their
 * binned lags, followed by a {@link Link}.
 *
 * <p>It is for a few hundred images or a short movie, where one validation set is too small to stop
 * a descent or to judge a cell. So it makes a single choice, of one penalty for all cells, and
 * every training row is held out once to make it.
 */
record LinearTrainer(RateSettings settings) implements RateTrainer {
  /** The eigenproblem has the lesser of the rows and the columns for its side. */
  private static final int LONGEST_SIDE = 2048;

  /** 256 MB of doubles, of which a fit holds about three copies. */
  private static final long MOST_VALUES = 1L << 25;

  /** With few rows, the fifth that a fold loses would make the penalty too strong. */
  private static final int FEW_ROWS = 1000;

  /**
   * As multiples of the number of columns, strongest first. With independent columns, the best is
   * the ratio of the noise's variance to the signal's.
   */
  private static final double[] PENALTIES =
      DoubleStream.concat(
              DoubleStream.of(Double.POSITIVE_INFINITY),
              IntStream.rangeClosed(-16, 16).mapToDouble(k -> Math.pow(10, -k / 4.0)))
          .toArray();

  @Override
  public int lookback(OptionalDouble frameRate) {
    return settings.past(frameRate).least();
  }

  @Override
  public RateModel restore(State state) {
    return new LinearRateModel(state).checked();
  }

  @Override
  public RateFit train(RateExamples examples, long seed, DoubleConsumer progress) {
    LagBins lags = LagBins.upTo(lookback(examples.frameRate()));
    requireSmall(examples.rows().length, examples.layout().width(), lags.count());
    int[] cells = Totals.activeCells(examples, examples.rows());
    RelativeRates rates = RelativeRates.of(examples, cells);
    List<Split> splits = cells.length == 0 ? List.of() : splits(examples, rates.weights());
    RateFit fit =
        splits.isEmpty()
            ? new RateFit(
                restore(StoredModel.population(examples, new int[0])),
                StoredModel.TOO_FEW,
                OptionalDouble.empty(),
                0)
            : fit(examples, lags, rates, splits, StoredModel.population(examples, cells), progress);
    progress.accept(1);
    return fit;
  }

  /** Whether some examples are small enough for it. */
  boolean canFit(RateExamples examples) {
    int bins = LagBins.upTo(lookback(examples.frameRate())).count();
    return isSmall(examples.rows().length, (long) examples.layout().width() * bins);
  }

  private static boolean isSmall(int rows, long columns) {
    return Math.min(rows, columns) <= LONGEST_SIDE && rows * columns <= MOST_VALUES;
  }

  private static void requireSmall(int rows, int features, int bins) {
    long columns = (long) features * bins;
    if (!isSmall(rows, columns)) {
      throw new DataException(
          ("linear cannot fit %d frames or images of %d values (%d features at %d lags): one of the"
                  + " two must be at most %d, and their product at most %d. Use fewer features, a"
                  + " shorter rates.lookback, or --model glm.")
              .formatted(rows, columns, features, bins, LONGEST_SIDE, MOST_VALUES));
    }
  }

  /** The inner folds that leave something to learn from. */
  private static List<Split> splits(RateExamples examples, double[] weights) {

    return examples.splitter().split(examples.times(), weights.length < FEW_ROWS ? 10 : 5).stream()
        .filter(split -> Arrays.stream(split.train()).filter(row -> weights[row] > 0).count() > 1)
        .toList();
  }

  private RateFit fit(
      RateExamples examples,
      LagBins lags,
      RelativeRates rates,
      List<Split> splits,
      State population,
      DoubleConsumer progress) {
    int width = examples.layout().width();
    FrameSequence sequence =
        new FrameSequence(examples.stimuli(), examples.rows(), Past.of(lags.lookback()));
    Binning binning = Binning.standardising(sequence, Rows.all(width), width);
    DMatrixRMaj inputs = LinearRateModel.lagged(binning.read(sequence), lags, sequence.positions());
    Regression regression =
        new Regression(
            Vectors.of(inputs), lags.count(), Vectors.of(rates.targets()), rates.weights());
    Choice choice = choose(regression, rates, splits, progress);
    double penalty =
        Double.isInfinite(choice.penalty) ? choice.penalty : choice.penalty * settings.penalty();
    DMatrixRMaj weights =
        regression.on(Rows.all(inputs.numRows)).coefficients(penalty * inputs.numCols);
    DMatrixRMaj drives = Blas.timesTransposed(weights, inputs);
    List<Link> links =
        IntStream.range(0, drives.numRows)
            .mapToObj(c -> Link.matching(Dense.row(drives, c), rates.trials()[c]))
            .toList();
    State state =
        lags.addTo(binning.addTo(population))
            .with(LinearRateModel.WEIGHTS, Dense.scaleRows(weights, c -> links.get(c).gain()))
            .with(LinearRateModel.BIASES, links.stream().mapToDouble(Link::bias).toArray());
    String description =
        Double.isInfinite(penalty)
            ? StoredModel.UNBEATEN
            : String.format(
                Locale.ROOT,
                "ridge on %d inputs and lags, with a penalty of %.2g times their number",
                inputs.numCols,
                penalty);
    double bits = Double.isInfinite(penalty) ? 0 : rates.bitsPerSpike(choice.heldOut, links);
    return new RateFit(restore(state), description, OptionalDouble.of(bits), 1);
  }

  private record Regression(Vectors inputs, int bins, Vectors targets, double[] weights) {
    RidgePath on(int[] rows) {
      Interruption.check();
      return RidgePath.of(
          inputs.select(rows),
          targets.select(rows),
          Rows.pick(weights, rows),
          new LagRelevance(bins));
    }
  }

  /** One of {@link #PENALTIES}, and the drives that the inner folds gave it, as (cell, row). */
  private record Choice(double penalty, DMatrixRMaj heldOut) {}

  private static Choice choose(
      Regression regression, RelativeRates rates, List<Split> splits, DoubleConsumer progress) {
    int cells = regression.targets.width();
    int columns = regression.inputs.width();
    double[][] errors = new double[PENALTIES.length][cells];
    List<DoubleFunction<DMatrixRMaj>> predictions = new ArrayList<>();
    for (Split split : splits) {
      DoubleFunction<DMatrixRMaj> predict =
          regression.on(split.train()).predictions(regression.inputs.select(split.test()));
      for (int k = 0; k < PENALTIES.length; k++) {
        Dense.addScaled(
            errors[k], 1, rates.errors(split.test(), predict.apply(PENALTIES[k] * columns)));
      }
      predictions.add(predict);
      progress.accept(predictions.size() / (splits.size() + 1.0));
    }
    // Each cell's error counts as a share of its mean rate's, so that no noisy cell rules.
    double[] say = Arrays.stream(errors[0]).map(error -> error > 0 ? 1 / error : 0).toArray();
    double[] losses = Arrays.stream(errors).mapToDouble(own -> Dense.dot(own, say)).toArray();
    double penalty = PENALTIES[Rows.smallest(losses, 1)[0]];
    DMatrixRMaj heldOut = new DMatrixRMaj(cells, regression.inputs.count());
    for (int fold = 0; fold < splits.size(); fold++) {
      DMatrixRMaj predicted = predictions.get(fold).apply(penalty * columns);
      int[] rows = splits.get(fold).test();
      for (int at = 0; at < predicted.getNumElements(); at++) {
        heldOut.set(at / rows.length, rows[at % rows.length], predicted.data[at]);
      }
    }
    return new Choice(penalty, heldOut);
  }
}
