package org.retigraph.model.rate.network;

import java.util.Arrays;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Responses;

/** A core and a head, with the Poisson likelihood of the counts as their loss. For one thread. */
public final class Network {
  /** Is added to a rate in the likelihood, so that a spike out of the blue costs a finite sum. */
  private static final float LEAST_RATE = 1e-6f;

  private final Core core;
  private final Head head;
  private final float[][][] slopes;
  private final float[] rates = new float[Batch.SIZE];
  private final float[] counts = new float[Batch.SIZE];
  private final float[] rateSlopes = new float[Batch.SIZE];

  public Network(Core core, Head head) {
    this.core = core;
    this.head = head;
    slopes = new float[core.cells()][core.rank()][Batch.SIZE];
  }

  public Core core() {
    return core;
  }

  public Head head() {
    return head;
  }

  /** The expected spikes in one trial, by cell and then by index in {@code positions}. */
  public float[][] rates(float[][] series, int[] positions) {
    float[][] all = new float[core.cells()][positions.length];
    int first = 0;
    for (Batch batch : Batch.inOrder(positions)) {
      float[][][] coordinates = core.forward(series, batch);
      for (int cell = 0; cell < all.length; cell++) {
        head.forward(cell, coordinates[cell], rates);
        System.arraycopy(rates, 0, all[cell], first, batch.size());
      }
      first += batch.size();
    }
    return all;
  }

  /** A core's coordinates, by cell, row of B and index in {@code positions}. */
  public static float[][][] coordinates(Core core, float[][] series, int[] positions) {
    float[][][] all = new float[core.cells()][core.rank()][positions.length];
    int first = 0;
    for (Batch batch : Batch.inOrder(positions)) {
      float[][][] found = core.forward(series, batch);
      for (int row = 0; row < all.length * core.rank(); row++) {
        int cell = row / core.rank();
        int r = row % core.rank();
        System.arraycopy(found[cell][r], 0, all[cell][r], first, batch.size());
      }
      first += batch.size();
    }
    return all;
  }

  /** A core's coordinates under a blank stimulus, by cell and row of B. */
  public static float[][] atRest(Core core, int inputs) {
    int lookback = core.window().lags().lookback();
    float[][][] found = coordinates(core, new float[inputs][lookback + 1], new int[] {lookback});
    float[][] rest = new float[core.cells()][core.rank()];
    for (int row = 0; row < rest.length * core.rank(); row++) {
      rest[row / core.rank()][row % core.rank()] = found[row / core.rank()][row % core.rank()][0];
    }
    return rest;
  }

  /**
   * The rates of a network of one cell in a batch, as a new array.
   *
   * @param inputSlopes is overwritten with their derivatives, by pair of the core's window and
   *     frame
   */
  public float[] respond(float[][] series, Batch batch, float[][] inputSlopes) {
    float[][] coordinates = core.forward(series, batch)[0];
    head.forward(0, coordinates, rates);
    Arrays.fill(rateSlopes, 1);
    head.backward(0, coordinates, rates, rateSlopes, slopes[0]);
    core.backwardToWindow(slopes, inputSlopes);
    return rates.clone();
  }

  /** Adds the gradient of the sum of trials * rate - count * log(rate) to the parameters'. */
  public void addGradient(float[][] series, Responses responses, Batch batch) {
    float[][][] coordinates = core.forward(series, batch);
    for (int cell = 0; cell < coordinates.length; cell++) {
      head.forward(cell, coordinates[cell], rates);
      batch.gather(responses.counts()[cell], 0, counts);
      batch.gather(responses.trials()[cell], 0, rateSlopes);
      subtractRatios(rateSlopes, counts, rates);
      head.backward(cell, coordinates[cell], rates, rateSlopes, slopes[cell]);
    }
    core.backward(series, batch, slopes);
  }

  private static void subtractRatios(float[] trials, float[] counts, float[] rates) {
    for (int t = 0; t < trials.length; t++) {
      trials[t] -= counts[t] / (rates[t] + LEAST_RATE);
    }
  }

  public State addTo(State state) {
    return head.addTo(core.addTo(state));
  }
}
