package org.retigraph.model.rate.network;

import java.util.Arrays;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;

/**
 * Joins each frame to its cell's anchors a with weights exp(-|B f - a|^2), and lets them vote: the
 * rate is the weighted mean of the anchors' rates, so it is never negative or unbounded.
 */
public final class AnchorGraph implements Head {
  private static final String PLACES = "anchor_places";
  private static final String LOG_RATES = "anchor_log_rates";

  private final Parameter places;
  private final Parameter logRates;
  private final int count;
  private final int rank;

  /** By anchor and frame, not yet divided by their total. */
  private final float[][] weights;

  private final float[] total = new float[Batch.SIZE];
  private final float[] nearest = new float[Batch.SIZE];
  private final float[] anchorRates;
  private final float[] factors;
  private final float[] ones;

  /**
   * Takes ownership of the arrays.
   *
   * @param places by cell, and then by anchor and row of B
   * @param logRates by cell and anchor
   */
  public AnchorGraph(float[][] places, float[][] logRates) {
    this.places = new Parameter(PLACES, places);
    this.logRates = new Parameter(LOG_RATES, logRates);
    count = logRates[0].length;
    rank = places[0].length / count;
    weights = new float[count][Batch.SIZE];
    anchorRates = new float[count];
    factors = new float[Math.max(count, rank)];
    ones = new float[count];
    Arrays.fill(ones, 1);
  }

  public static AnchorGraph restore(State state, Core core) {
    int count = state.matrix(LOG_RATES).numCols;
    return new AnchorGraph(
        state.rows(PLACES, core.cells(), count * core.rank()),
        state.rows(LOG_RATES, core.cells(), count));
  }

  public Parameter places() {
    return places;
  }

  public Parameter logRates() {
    return logRates;
  }

  @Override
  public void forward(int cell, float[][] coordinates, float[] rates) {
    float[] place = places.values()[cell];
    Arrays.fill(nearest, -Float.MAX_VALUE);
    for (int a = 0; a < count; a++) {
      // Of -|z - a|^2, the term -|z|^2 is the same for all anchors, and cancels.
      float square = 0;
      for (int r = 0; r < rank; r++) {
        factors[r] = 2 * place[a * rank + r];
        square += place[a * rank + r] * place[a * rank + r];
      }
      FloatLoops.combine(weights[a], -square, coordinates, factors);
      FloatLoops.raiseTo(nearest, weights[a]);
      anchorRates[a] = (float) Math.exp(logRates.values()[cell][a]);
    }
    for (float[] weight : weights) {
      FloatLoops.expBelow(weight, nearest);
    }
    FloatLoops.combine(total, 0, weights, ones);
    FloatLoops.combine(rates, 0, weights, anchorRates);
    divide(rates, total);
  }

  @Override
  public void backward(
      int cell, float[][] coordinates, float[] rates, float[] rateSlopes, float[][] slopes) {
    float[] place = places.values()[cell];
    float[] placeGradient = places.gradient()[cell];
    divide(rateSlopes, total);
    for (int a = 0; a < count; a++) {
      logRates.gradient()[cell][a] += anchorRates[a] * FloatLoops.dot(weights[a], rateSlopes);
      toExponentSlopes(weights[a], rateSlopes, anchorRates[a], rates);
      float sum = FloatLoops.sum(weights[a]);
      for (int r = 0; r < rank; r++) {
        placeGradient[a * rank + r] +=
            2 * (FloatLoops.dot(weights[a], coordinates[r]) - sum * place[a * rank + r]);
      }
    }
    for (int r = 0; r < rank; r++) {
      for (int a = 0; a < count; a++) {
        factors[a] = 2 * place[a * rank + r];
      }
      FloatLoops.combine(slopes[r], 0, weights, factors);
    }
  }

  /** Replaces an anchor's weights by the loss's derivatives by their exponents. */
  private static void toExponentSlopes(float[] weight, float[] slopes, float own, float[] rates) {
    for (int t = 0; t < weight.length; t++) {
      weight[t] *= slopes[t] * (own - rates[t]);
    }
  }

  private static void divide(float[] y, float[] x) {
    for (int t = 0; t < y.length; t++) {
      y[t] /= x[t];
    }
  }

  @Override
  public Head only(int cell) {
    return new AnchorGraph(places.rows(cell, 1), logRates.rows(cell, 1));
  }

  @Override
  public State addTo(State state) {
    return logRates.addTo(places.addTo(state));
  }
}
