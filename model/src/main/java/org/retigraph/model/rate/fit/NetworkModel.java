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
 * A fitted network, which is built from its arrays for each call: a core of shared filters or over
 * a window, and then each cell's head. A cell's rate is a mixture of the network's and its mean.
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
