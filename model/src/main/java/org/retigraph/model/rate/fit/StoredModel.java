package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.probe.CellModel;
import org.retigraph.model.rate.probe.ProbeableModel;

/**
 * What rate models have in common: they hold only their arrays, and give cells with too few spikes
 * their mean rates. The package's comment describes every array.
 */
abstract class StoredModel implements ProbeableModel {
  /** The two reasons for which a fit gives every cell its mean rate. */
  static final String TOO_FEW = "mean rates: too few spikes to fit";

  static final String UNBEATEN = "mean rates: nothing beat them on inner validation";

  private static final String FEATURES = "features";
  private static final String MEANS = "mean_rates";
  private static final String FITTED = "fitted";

  /** About the frames whose inputs are held at once. */
  private static final int BLOCK = 4096;

  /** The fitted cells' rates at some positions, from the inputs by input and then position. */
  @FunctionalInterface
  interface Predictor {
    float[][] rates(float[][] series, int[] positions);
  }

  private final State state;
  private final int width;
  private final double[] means;
  private final int[] fitted;
  private final Past past;

  StoredModel(State state) {
    this.state = state;
    width = (int) state.number(FEATURES);
    means = state.vector(MEANS);
    int[] flags = state.indices(FITTED, 0, 2);
    State.require(flags.length == means.length, "the arrays of the cells differ in length");
    fitted = IntStream.range(0, flags.length).filter(cell -> flags[cell] == 1).toArray();
    past = fitted.length == 0 ? Past.of(0) : Past.restore(state);
    State.require(
        fitted.length == 0 || Binning.restore(state).inputOf().length == width,
        "the inputs do not fit the features");
  }

  /** The arrays that every model has. */
  static State population(RateExamples examples, int[] fittedCells) {
    double[] means = new double[examples.spikes().cells()];
    Arrays.setAll(means, cell -> Totals.of(examples, cell, examples.rows()).meanRate());
    int[] flags = new int[means.length];
    Arrays.stream(fittedCells).forEach(cell -> flags[cell] = 1);
    return State.EMPTY
        .with(FEATURES, examples.layout().width())
        .with(MEANS, means)
        .with(FITTED, flags);
  }

  /** Builds the predictor for one thread, and so checks that its arrays fit together. */
  abstract Predictor predictor(int inputs);

  /** The model's parts, with the cells numbered among the fitted ones. */
  abstract Parts fittedParts(Binning binning, Past past);

  @Override
  public Optional<Parts> parts() {
    if (fitted.length == 0) {
      return Optional.empty();
    }
    Parts own = fittedParts(Binning.restore(state), past);
    IntFunction<Optional<CellModel>> cells =
        cell -> {
          int at = Arrays.binarySearch(fitted, cell);
          return at < 0 ? Optional.empty() : own.cells().apply(at);
        };
    return Optional.of(new Parts(own.binning(), past, own.lags(), cells, own.filters()));
  }

  /** The mean rates of the fitted cells alone. */
  final double[] fittedMeans() {
    return Rows.pick(means, fitted);
  }

  /** Refuses arrays that do not fit together. */
  final RateModel checked() {
    if (fitted.length > 0) {
      predictor(Binning.restore(state).inputs());
    }
    return this;
  }

  @Override
  public float[][] rates(List<Vectors> stimuli, int[] rows) {
    stimuli.forEach(stimulus -> stimulus.requireWidth(width));
    float[][] rates = meanRates(rows.length);
    if (fitted.length == 0) {
      return rates;
    }
    Binning binning = Binning.restore(state);
    Predictor predictor = predictor(binning.inputs());
    for (int first = 0; first < rows.length; first = blockEnd(rows, first)) {
      int[] block = IntStream.range(first, blockEnd(rows, first)).toArray();
      FrameSequence sequence = new FrameSequence(stimuli, rows, past, block);
      float[][] found = predictor.rates(binning.read(sequence), sequence.positions());
      for (int c = 0; c < fitted.length; c++) {
        System.arraycopy(found[c], 0, rates[fitted[c]], first, block.length);
      }
    }
    return rates;
  }

  @Override
  public float[][] rates(float[][] series, int[] positions) {
    float[][] rates = meanRates(positions.length);
    if (fitted.length > 0) {
      float[][] found = predictor(series.length).rates(series, positions);
      IntStream.range(0, fitted.length).forEach(c -> rates[fitted[c]] = found[c]);
    }
    return rates;
  }

  private float[][] meanRates(int frames) {
    float[][] rates = new float[means.length][frames];
    for (int cell = 0; cell < means.length; cell++) {
      Arrays.fill(rates[cell], (float) means[cell]);
    }
    return rates;
  }

  /** Rows that lie far apart each bring a whole look-back, so fewer of them fit in a block. */
  private int blockEnd(int[] rows, int first) {
    int end = first + 1;
    for (int frames = 1; end < rows.length && frames < BLOCK; end++) {
      frames += Math.min(past.most() + 1, Math.max(1, Math.abs(rows[end] - rows[end - 1])));
    }
    return end;
  }

  @Override
  public int cells() {
    return means.length;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public int lookback() {
    return past.least();
  }

  @Override
  public double[] meanRates() {
    return means.clone();
  }

  @Override
  public int[] silentCells() {
    return IntStream.range(0, cells())
        .filter(cell -> Arrays.binarySearch(fitted, cell) < 0)
        .toArray();
  }

  @Override
  public State state() {
    return state;
  }
}
