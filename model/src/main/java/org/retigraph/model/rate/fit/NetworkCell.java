package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Projection;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.probe.CellModel;

/**
 * One cell of a {@link NetworkModel}: its share of the network's rate, and the rest of its mean.
 */
final class NetworkCell implements CellModel {
  /**
   * The most pairs that own filters add to the window, and their least weight beside the largest.
   */
  private static final int MOST_PAIRS = 2048;

  private static final double FAINT = 0.04;

  private final Population cell;
  private final OwnFilters own;
  private final Network network;
  private final Projection projection = new Projection();
  private final float share;
  private final float rest;

  /** The core's pairs come first, if it has any part. */
  private final Window window;

  private final int corePairs;

  /** Takes a population of this cell alone. */
  NetworkCell(Population cell, double share, double meanRate) {
    this.cell = cell;
    this.share = (float) share;
    rest = (float) ((1 - share) * meanRate);
    own = cell.own().get(0);
    network = new Network(own.rows(cell.rest()[0]), cell.head());
    Window shared = cell.core().window();
    corePairs = own.usesCore() ? shared.size() : 0;
    Window added = ownWindow(shared);
    window =
        new Window(
            cell.lags(),
            IntStream.concat(
                    Arrays.stream(shared.inputs(), 0, corePairs), Arrays.stream(added.inputs()))
                .toArray(),
            IntStream.concat(
                    Arrays.stream(shared.bins(), 0, corePairs), Arrays.stream(added.bins()))
                .toArray());
  }

  /** The strongest pairs of the own filters. Beside a core, the linear one is only a correction. */
  private Window ownWindow(Window shared) {
    int inputs = own.isEmpty() ? 0 : own.maps()[0].length;
    double[] sizes = new double[cell.lags().count() * inputs];
    for (int k = own.usesCore() ? 1 : 0; k < OwnFilters.MOST && inputs > 0; k++) {
      float[] only = new float[OwnFilters.MOST];
      only[k] = 1;
      float[][] filter = mixed(only, inputs);
      Arrays.setAll(
          sizes, pair -> Math.max(sizes[pair], Math.abs(filter[pair / inputs][pair % inputs])));
    }
    double least = FAINT * Arrays.stream(sizes).max().orElse(0);
    for (int pair = 0; pair < corePairs && inputs > 0; pair++) {
      sizes[shared.bins()[pair] * inputs + shared.inputs()[pair]] = 0;
    }
    int strong = (int) Arrays.stream(sizes).filter(size -> size > least).count();
    int wanted = Math.min(MOST_PAIRS, Math.max(strong, corePairs == 0 ? 1 : 0));
    int[] pairs = wanted == 0 ? new int[0] : Rows.largest(sizes, wanted);
    Arrays.sort(pairs);
    return Window.of(cell.lags(), inputs, pairs);
  }

  /** A weighted sum of the own filters, by lag bin and input. */
  private float[][] mixed(float[] weights, int inputs) {
    float[][] sums = new float[cell.lags().count()][inputs];
    for (OwnFilters.Term term : own.terms()) {
      for (int bin = 0; bin < sums.length && term.filter() != OwnFilters.DRIVE; bin++) {
        FloatLoops.addScaled(sums[bin], weights[term.filter()] * term.course()[bin], term.map());
      }
    }
    return sums;
  }

  @Override
  public Window window() {
    return window;
  }

  @Override
  public float[] respond(float[][] series, Batch batch, float[][] slopes) {
    float[][] bySum = new float[OwnFilters.MOST][];
    float[] rates = respond(series, projection.of(own.maps(), series), batch, slopes, bySum);
    Arrays.stream(slopes, corePairs, window.size()).forEach(row -> Arrays.fill(row, 0));
    float[] weights = new float[OwnFilters.MOST];
    for (int pair = 0; pair < window.size(); pair++) {
      Arrays.fill(weights, 0);
      for (OwnFilters.Term term : own.terms()) {
        if (term.filter() != OwnFilters.DRIVE) {
          weights[term.filter()] +=
              term.map()[window.inputs()[pair]] * term.course()[window.bins()[pair]];
        }
      }
      for (int k = 0; k < weights.length; k++) {
        if (weights[k] != 0) {
          FloatLoops.addScaled(slopes[pair], weights[k], bySum[k]);
        }
      }
    }
    return rates;
  }

  /**
   * The rates of a batch, with their derivatives.
   *
   * @param byPair takes those that pass through the core, for its pairs
   * @param bySum takes those by the own filters' sums
   */
  private float[] respond(
      float[][] series, float[][] seen, Batch batch, float[][] byPair, float[][] bySum) {
    int rank = cell.core().rank();
    float[][] shared =
        corePairs > 0
            ? Arrays.stream(cell.core().forward(series, batch)[0])
                .map(float[]::clone)
                .toArray(float[][]::new)
            : new float[rank][Batch.SIZE];
    float[][] inputs = own.inputs(shared, cell.rest()[0], seen, cell.lags(), batch.positions());
    float[][] slopes = new float[inputs.length][Batch.SIZE];
    float[] rates = network.respond(inputs, Batch.inOrder(Rows.all(batch.size())).get(0), slopes);
    Arrays.stream(slopes).forEach(row -> FloatLoops.scale(row, share));
    if (corePairs > 0) {
      cell.core()
          .backwardToWindow(
              new float[][][] {Arrays.copyOf(slopes, rank)}, Arrays.copyOf(byPair, corePairs));
    }
    System.arraycopy(slopes, slopes.length - bySum.length, bySum, 0, bySum.length);
    return mixedWithMean(rates);
  }

  private float[] mixedWithMean(float[] rates) {
    FloatLoops.scale(rates, share);
    FloatLoops.add(rates, rest);
    return rates;
  }

  @Override
  public float[] rates(float[][] series, int[] positions) {
    return mixedWithMean(cell.rates(series, positions, projection)[0]);
  }

  @Override
  public float[][] summedSlopes(float[][] series, int[] positions) {
    float[][] seen = projection.of(own.maps(), series);
    float[][] byPair = new float[corePairs][Batch.SIZE];
    float[][] bySum = new float[OwnFilters.MOST][];
    float[] ofPairs = new float[corePairs];
    float[] ofSums = new float[OwnFilters.MOST];
    for (Batch batch : Batch.inOrder(positions)) {
      float[] inverses = respond(series, seen, batch, byPair, bySum);
      for (int t = 0; t < inverses.length; t++) {
        inverses[t] = t < batch.size() ? 1 / Math.max(Float.MIN_NORMAL, inverses[t]) : 0;
      }
      for (int pair = 0; pair < corePairs; pair++) {
        ofPairs[pair] += FloatLoops.dot(byPair[pair], inverses);
      }
      for (int k = 0; k < ofSums.length; k++) {
        ofSums[k] += FloatLoops.dot(bySum[k], inverses);
      }
    }
    float[][] sums = mixed(ofSums, series.length);
    for (int pair = 0; pair < corePairs; pair++) {
      sums[window.bins()[pair]][window.inputs()[pair]] += ofPairs[pair];
    }
    return sums;
  }

  @Override
  public Optional<Graph> graph(float[][] series, int[] positions) {
    if (!(cell.head() instanceof AnchorGraph anchors)) {
      return Optional.empty();
    }
    int rank = cell.core().rank();
    float[] logRates = anchors.logRates().values()[0];
    float[] rates = new float[logRates.length];
    float[][] places = new float[rates.length][];
    for (int a = 0; a < rates.length; a++) {
      rates[a] = (float) Math.exp(logRates[a]) * anchors.heightAt(0, a);
      places[a] = Arrays.copyOfRange(anchors.places().values()[0], a * rank, (a + 1) * rank);
    }
    return Optional.of(
        new Graph(
            places, mixedWithMean(rates), cell.coordinates(series, positions, projection)[0]));
  }
}
