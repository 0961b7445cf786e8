package org.retigraph.model.trains;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.retigraph.model.linalg.FloatLoops;

/**
 * One cell's fitted weights. In a bin it fires a binomial count, with {@code mostSpikes} chances
 * whose log-odds are the weighted inputs.
 *
 * @param mean its spikes a frame in training
 * @param mostSpikes in a bin; 1 for a refractory cell in short bins
 * @param weights on the inputs of its own {@link Past}
 * @param neighbours the cells that it reads, ascending
 * @param coupling by neighbour and then by trace
 */
record CellFilters(
    float mean, int mostSpikes, Map<Rung, float[]> weights, int[] neighbours, float[] coupling) {
  CellFilters {
    weights = new EnumMap<>(weights);
  }

  /**
   * The log-odds in a bin.
   *
   * @param surplus every cell's, by cell and then by trace
   */
  float logOdds(Rung rung, float[] inputs, float[] surplus) {
    float sum = FloatLoops.dot(weights(rung), inputs);
    if (rung == Rung.COUPLING) {
      for (int n = 0; n < neighbours.length; n++) {
        int own = n * Basis.COUPLED;
        int theirs = neighbours[n] * Basis.COUPLED;
        float edge = 0;
        for (int k = 0; k < Basis.COUPLED; k++) {
          edge += coupling[own + k] * surplus[theirs + k];
        }
        sum += edge;
      }
    }
    return sum;
  }

  float[] weights(Rung rung) {
    return Objects.requireNonNull(weights.get(rung));
  }

  /** How many of the inputs a rung has weights for. */
  static int width(Rung rung) {
    return switch (rung) {
      case STIMULUS -> Past.OWN;
      case HISTORY_ALONE -> Past.MIXED;
      case HISTORY, COUPLING -> Past.INPUTS;
    };
  }
}
