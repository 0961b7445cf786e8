package org.retigraph.model.rate.network;

import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.input.Batch;

/**
 * Joins each frame to its cell's anchors a with weights exp(-|B f - a|^2), and lets them vote: the
 * vote is the weighted mean of the anchors' rates, so it is never negative.
 *
 * <p>A vote cannot pass its highest anchor. So the rate is the vote times a softly rectified ramp
 * along one direction of B f, which keeps rising beyond the strongest stimulus of the training.
 */
public final class AnchorGraph implements Head {
  private static final String PLACES = "anchor_places";
  private static final String LOG_RATES = "anchor_log_rates";

  private static final String RAMPS = "anchor_ramps";

  private final Parameter places;
  private final Parameter logRates;
  private final Parameter ramps;
  private final int count;
  private final int rank;

  /** By anchor and frame, not yet divided by their total. */
  private final float[][] weights;

  private final float[] total = new float[Batch.SIZE];
  private final float[] nearest = new float[Batch.SIZE];
  private final float[] votes = new float[Batch.SIZE];
  private final float[] heights = new float[Batch.SIZE];
  private final float[] anchorRates;
  private final float[] factors;
  private final float[] ones;

  /**
   * The loss's slope by an anchor's exponent is weight * slope * (its rate - the vote). So all the
   * anchors' gradients follow from the {@link #sums} over frames of their weights times these: the
   * slope times each coordinate, the slope, and then all of those times the vote.
   */
  private final float[][] terms;

  private final float[][] sums;
  private final FloatProducts products = new FloatProducts();

  /**
   * Takes ownership of the arrays.
   *
   * @param places by cell, and then by anchor and row of B
   * @param logRates by cell and anchor
   * @param ramps by cell, a weight for each row of B and then an offset; or no values, for a plain
   *     vote
   */
  public AnchorGraph(float[][] places, float[][] logRates, float[][] ramps) {
    this.ramps = new Parameter(RAMPS, ramps);
    this.places = new Parameter(PLACES, places);
    this.logRates = new Parameter(LOG_RATES, logRates);
    count = logRates[0].length;
    rank = places[0].length / count;
    weights = new float[count][Batch.SIZE];
    anchorRates = new float[count];
    factors = new float[Math.max(count, rank)];
    terms = new float[2 * rank + 2][Batch.SIZE];
    sums = new float[count][terms.length];
    ones = new float[count];
    Arrays.fill(ones, 1);
  }

  public static AnchorGraph restore(State state, Core core) {
    int count = state.matrix(LOG_RATES).numCols;
    return new AnchorGraph(
        state.rows(PLACES, core.cells(), count * core.rank()),
        state.rows(LOG_RATES, core.cells(), count),
        state.matrices().containsKey(RAMPS)
            ? state.rows(RAMPS, core.cells(), core.rank() + 1)
            : new float[core.cells()][0]);
  }

  public Parameter places() {
    return places;
  }

  public Parameter logRates() {
    return logRates;
  }

  public Parameter ramps() {
    return ramps;
  }

  private boolean hasRamps() {
    return ramps.values()[0].length > 0;
  }

  /** The height of a cell's ramp where one of its anchors lies. */
  public float heightAt(int cell, int anchor) {
    if (!hasRamps()) {
      return 1;
    }
    float[] place = Arrays.copyOfRange(places.values()[cell], anchor * rank, (anchor + 1) * rank);
    return Rectifier.value(
        FloatLoops.dot(place, ramps.values()[cell]) + ramps.values()[cell][rank]);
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
    System.arraycopy(rates, 0, votes, 0, votes.length);
    if (hasRamps()) {
      FloatLoops.combine(heights, ramps.values()[cell][rank], coordinates, ramps.values()[cell]);
      Rectifier.apply(heights, 0);
      FloatLoops.multiply(rates, heights);
    }
  }

  @Override
  public void backward(
      int cell, float[][] coordinates, float[] rates, float[] rateSlopes, float[][] slopes) {
    if (!hasRamps()) {
      throughVote(cell, coordinates, rateSlopes, slopes);
      return;
    }
    float[] heightSlopes = nearest;
    System.arraycopy(rateSlopes, 0, heightSlopes, 0, heightSlopes.length);
    FloatLoops.multiply(heightSlopes, votes);
    FloatLoops.multiply(rateSlopes, heights);
    throughVote(cell, coordinates, rateSlopes, slopes);
    Rectifier.backward(heights, 0, heightSlopes);
    for (int r = 0; r < rank; r++) {
      ramps.gradient()[cell][r] += FloatLoops.dot(heights, coordinates[r]);
      FloatLoops.addScaled(slopes[r], ramps.values()[cell][r], heights);
    }
    ramps.gradient()[cell][rank] += FloatLoops.sum(heights);
  }

  private void throughVote(int cell, float[][] coordinates, float[] rateSlopes, float[][] slopes) {
    float[] place = places.values()[cell];
    float[] placeGradient = places.gradient()[cell];
    divide(rateSlopes, total);
    System.arraycopy(rateSlopes, 0, terms[rank], 0, Batch.SIZE);
    for (int r = 0; r < rank; r++) {
      FloatLoops.setProduct(terms[r], rateSlopes, coordinates[r]);
    }
    for (int r = 0; r <= rank; r++) {
      FloatLoops.setProduct(terms[rank + 1 + r], terms[r], votes);
    }
    products.timesTransposed(weights, terms, sums);
    for (int a = 0; a < count; a++) {
      float own = anchorRates[a];
      logRates.gradient()[cell][a] += own * sums[a][rank];
      float byExponent = own * sums[a][rank] - sums[a][2 * rank + 1];
      for (int r = 0; r < rank; r++) {
        placeGradient[a * rank + r] +=
            2 * (own * sums[a][r] - sums[a][rank + 1 + r] - byExponent * place[a * rank + r]);
      }
      toExponentSlopes(weights[a], rateSlopes, own, votes);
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
  public void scale(int cell, double factor) {
    FloatLoops.add(logRates.values()[cell], (float) Math.log(factor));
  }

  @Override
  public Head only(int cell) {
    return new AnchorGraph(places.rows(cell, 1), logRates.rows(cell, 1), ramps.rows(cell, 1));
  }

  @Override
  public List<Parameter> parameters() {
    return hasRamps() ? List.of(places, logRates, ramps) : List.of(places, logRates);
  }
}
