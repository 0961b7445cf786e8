package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.field.Survey;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Saved;
import org.retigraph.model.rate.input.Timeline;
import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Core;
import org.retigraph.model.rate.network.DenseCore;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.Softplus;
import org.retigraph.model.rate.network.SubunitCore;

/**
 * A fitted rate model. It holds only its arrays, and builds a network from them for each call.
 *
 * <p>Below, F counts the fitted cells, R the rows of a cell's B, and indices start at 0. A vector
 * is saved as one row. Every model has these, and one that fitted no cell has nothing else:
 *
 * <ul>
 *   <li>{@code features}: the number of features that it takes.
 *   <li>{@code mean_rates} (cells): spikes in a frame of one trial.
 *   <li>{@code fitted} (cells): 1 for a fitted cell, and 0 for one that gets its mean rate.
 * </ul>
 *
 * <p>From features to inputs, and from the network's rate to the model's:
 *
 * <ul>
 *   <li>{@code feature_inputs} (features): the input that each feature is added to, or -1.
 *   <li>{@code input_means}, {@code input_scales} (inputs): an input is (sum - mean) * scale,
 *       clipped at 50 either side of 0.
 *   <li>{@code lag_edges} (bins + 1): a bin sums an input over the lags from its edge up to the
 *       next, in frames, and divides by the root of their number.
 *   <li>{@code place_centres} (places, 2), if the features lie on a grid: row and column in the
 *       movie's pixels. The inputs are then numbered by place and then channel.
 *   <li>{@code network_shares} (F): a rate is share * the network's + (1 - share) * the mean rate.
 * </ul>
 *
 * <p>A core of K shared filters, where rectify(x) = (x + sqrt(x^2 + 1)) / 2:
 *
 * <ul>
 *   <li>{@code place_grid} (places, 2): each place's row and column among the binned squares. A
 *       table's columns are set apart, with no neighbours.
 *   <li>{@code filter_courses} (K, bins * channels): weights by lag bin and then channel.
 *   <li>{@code filter_kernels} (K, 9): weights on the courses' outputs at the 3 x 3 places round a
 *       place, row by row. Places that are absent count as 0.
 *   <li>{@code filter_offsets} (K): a filter gives rectify(x + offset) - rectify(offset). A {@code
 *       glm} has none, and its filters give x.
 *   <li>{@code mask_places}, {@code mask_weights} (F, the largest mask): what each cell pools,
 *       padded with -1 and 0. Pooling each filter gives the cell's K features.
 * </ul>
 *
 * <p>Or a core over a window:
 *
 * <ul>
 *   <li>{@code window_inputs}, {@code window_bins} (pairs): the input and lag bin of each value.
 *   <li>{@code hidden_N_weights} (units, width before), {@code hidden_N_biases} (units), for N = 0
 *       and 1 or not at all: a unit gives rectify(x) - rectify(0).
 * </ul>
 *
 * <p>Then each cell's coordinates z = B f + bias, and its head:
 *
 * <ul>
 *   <li>{@code readout_weights} (F * R, width before), {@code readout_biases} (F * R): B and the
 *       bias, by cell and then row.
 *   <li>{@code anchor_places} (F, anchors * R), by anchor and then row, and {@code
 *       anchor_log_rates} (F, anchors), for {@code anchor}: the rate is the mean of the anchors'
 *       rates, weighted by exp(-|z - place|^2).
 *   <li>{@code softplus} (F, 2), for {@code cnn} and {@code glm}: an offset and the logarithm of a
 *       gain. The rate is gain * log(1 + exp(z + offset)).
 * </ul>
 */
final class NetworkModel implements RateModel {
  private static final String FEATURES = "features";
  private static final String MEANS = "mean_rates";
  private static final String FITTED = "fitted";
  private static final String CENTRES = "place_centres";
  private static final String SHARES = "network_shares";

  /** Rows whose inputs are held at once. */
  private static final int BLOCK = 4096;

  private final Kind kind;
  private final State state;
  private final int width;
  private final double[] means;
  private final int[] fitted;
  private final int lookback;

  NetworkModel(Kind kind, State state) {
    this.kind = kind;
    this.state = state;
    width = (int) state.number(FEATURES);
    means = state.vector(MEANS);
    int[] flags = Saved.indices(state, FITTED, 0, 2);
    State.require(flags.length == means.length, "the arrays of the cells differ in length");
    fitted = IntStream.range(0, flags.length).filter(cell -> flags[cell] == 1).toArray();
    lookback = fitted.length == 0 ? 0 : LagBins.restore(state).lookback();
    if (fitted.length > 0) {
      // Building it once checks that all the arrays fit together.
      Binning binning = Binning.restore(state);
      State.require(binning.inputOf().length == width, "the inputs do not fit the features");
      State.require(
          Arrays.stream(state.vector(SHARES, fitted.length)).allMatch(s -> s >= 0 && s <= 1),
          "the network's shares must be from 0 to 1");
      State.require(
          !state.matrices().containsKey(CENTRES) || state.matrix(CENTRES).numCols == 2,
          "a place's centre must have a row and a column");
      network(binning);
    }
  }

  /** The arrays that every model has. */
  static State population(int width, double[] means, int[] fittedCells) {
    int[] flags = new int[means.length];
    Arrays.stream(fittedCells).forEach(cell -> flags[cell] = 1);
    return State.EMPTY.with(FEATURES, width).with(MEANS, means).with(FITTED, flags);
  }

  /** Adds the arrays of the fitted cells. */
  static State fitted(State population, Survey survey, Network network, double[] shares) {
    State state = network.addTo(survey.binning().addTo(population)).with(SHARES, shares);
    return survey.places().centres().map(centres -> state.with(CENTRES, centres)).orElse(state);
  }

  private Network network(Binning binning) {
    Core core =
        SubunitCore.isIn(state)
            ? SubunitCore.restore(state, binning.inputs(), fitted.length)
            : DenseCore.restore(state, binning.inputs(), fitted.length);
    return new Network(
        core,
        kind == Kind.ANCHOR ? AnchorGraph.restore(state, core) : Softplus.restore(state, core));
  }

  @Override
  public float[][] rates(List<Vectors> stimuli, int[] rows) {
    stimuli.forEach(stimulus -> stimulus.requireWidth(width));
    float[][] rates = new float[means.length][rows.length];
    for (int cell = 0; cell < means.length; cell++) {
      Arrays.fill(rates[cell], (float) means[cell]);
    }
    if (fitted.length == 0) {
      return rates;
    }
    Binning binning = Binning.restore(state);
    Network network = network(binning);
    double[] shares = state.vector(SHARES);
    for (int first = 0; first < rows.length; first += BLOCK) {
      int[] block = Arrays.copyOfRange(rows, first, Math.min(rows.length, first + BLOCK));
      Timeline timeline = new Timeline(stimuli, block, lookback);
      float[][] found = network.rates(binning.read(timeline), timeline.positions());
      for (int c = 0; c < fitted.length; c++) {
        double rest = (1 - shares[c]) * means[fitted[c]];
        for (int i = 0; i < block.length; i++) {
          rates[fitted[c]][first + i] = (float) (shares[c] * found[c][i] + rest);
        }
      }
    }
    return rates;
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
    return lookback;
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
