package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Core;
import org.retigraph.model.rate.network.DenseCore;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.Softplus;
import org.retigraph.model.rate.network.SubunitCore;

/**
 * A fitted network, which is built from its arrays for each call.
 *
 * <p>Below, F counts the fitted cells, R the rows of a cell's B, and indices start at 0. Beside the
 * arrays of a {@link StoredModel} it has:
 *
 * <ul>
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
final class NetworkModel extends StoredModel {
  private static final String CENTRES = "place_centres";
  private static final String SHARES = "network_shares";

  private final Kind kind;

  NetworkModel(Kind kind, State state) {
    super(state);
    this.kind = kind;
  }

  /** Adds the arrays of the fitted cells. */
  static State fitted(State population, InputFields selected, Network network, double[] shares) {
    State state = network.addTo(selected.binning().addTo(population)).with(SHARES, shares);
    return selected.places().centres().map(centres -> state.with(CENTRES, centres)).orElse(state);
  }

  @Override
  Predictor predictor(int inputs) {
    State state = state();
    double[] means = fittedMeans();
    double[] shares = state.vector(SHARES, means.length);
    State.require(
        Arrays.stream(shares).allMatch(s -> s >= 0 && s <= 1),
        "the network's shares must be from 0 to 1");
    State.require(
        !state.matrices().containsKey(CENTRES) || state.matrix(CENTRES).numCols == 2,
        "a place's centre must have a row and a column");
    Network network = network(inputs, means.length);
    return (series, positions) -> {
      float[][] rates = network.rates(series, positions);
      for (int c = 0; c < means.length; c++) {
        double rest = (1 - shares[c]) * means[c];
        for (int i = 0; i < positions.length; i++) {
          rates[c][i] = (float) (shares[c] * rates[c][i] + rest);
        }
      }
      return rates;
    };
  }

  private Network network(int inputs, int cells) {
    State state = state();
    Core core =
        SubunitCore.isIn(state)
            ? SubunitCore.restore(state, inputs, cells)
            : DenseCore.restore(state, inputs, cells);
    return new Network(
        core,
        kind == Kind.ANCHOR ? AnchorGraph.restore(state, core) : Softplus.restore(state, core));
  }

  @Override
  Parts fittedParts(Binning binning, LagBins lags) {
    double[] means = fittedMeans();
    double[] shares = state().vector(SHARES);
    Network network = network(binning.inputs(), means.length);
    return new Parts(
        binning,
        lags,
        c ->
            shares[c] == 0
                ? Optional.empty()
                : Optional.of(
                    new NetworkCell(
                        network.core().only(c), network.head().only(c), shares[c], means[c])),
        network.core() instanceof SubunitCore core && state().matrices().containsKey(CENTRES)
            ? Optional.of(core.filters().weights())
            : Optional.empty());
  }
}
