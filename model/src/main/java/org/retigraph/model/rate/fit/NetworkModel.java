package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.Optional;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Projection;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.SubunitCore;

/**
 * A fitted network, which is built from its arrays for each call: a core of shared filters or over
 * a window, each cell's own filters, and then its head. A cell's rate is a mixture of the network's
 * and its mean.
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
    Population population = Population.restore(state, kind, inputs, means.length);
    Projection projection = new Projection();
    return (series, positions) -> {
      float[][] rates = population.rates(series, positions, projection);
      for (int c = 0; c < means.length; c++) {
        double rest = (1 - shares[c]) * means[c];
        for (int i = 0; i < positions.length; i++) {
          rates[c][i] = (float) (shares[c] * rates[c][i] + rest);
        }
      }
      return rates;
    };
  }

  @Override
  Parts fittedParts(Binning binning, Past past) {
    double[] means = fittedMeans();
    double[] shares = state().vector(SHARES);
    Population population = Population.restore(state(), kind, binning.inputs(), means.length);
    return new Parts(
        binning,
        past,
        population.lags(),
        c ->
            shares[c] == 0
                ? Optional.empty()
                : Optional.of(new NetworkCell(population.only(c), shares[c], means[c])),
        population.core() instanceof SubunitCore core && state().matrices().containsKey(CENTRES)
            ? Optional.of(core.filters().weights())
            : Optional.empty());
  }
}
