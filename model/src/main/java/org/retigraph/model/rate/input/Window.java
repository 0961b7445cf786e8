package org.retigraph.model.rate.input;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;

/** The pairs of an input and a lag bin that a model without shared filters looks at. */
public record Window(LagBins lags, int[] inputs, int[] bins) {
  /** From the numbers {@code bin * inputs + input}. */
  public static Window of(LagBins lags, int inputs, int[] pairs) {
    return new Window(
        lags,
        Arrays.stream(pairs).map(pair -> pair % inputs).toArray(),
        Arrays.stream(pairs).map(pair -> pair / inputs).toArray());
  }

  /** Its pairs whose lags are at most so long. */
  public Window upTo(int lookback) {
    int[] near =
        IntStream.range(0, size()).filter(pair -> lags.edges()[bins[pair]] <= lookback).toArray();
    return new Window(lags, Rows.pick(inputs, near), Rows.pick(bins, near));
  }

  public int size() {
    return inputs.length;
  }

  /** Fills one row for each pair. */
  public void gather(float[][] series, Batch batch, float[][] into) {
    float[] spare = new float[Batch.SIZE];
    for (int i = 0; i < inputs.length; i++) {
      lags.gather(series[inputs[i]], batch, bins[i], into[i], spare);
    }
  }

  public State addTo(State state) {
    return lags.addTo(state).with("window_inputs", inputs).with("window_bins", bins);
  }

  public static Window restore(State state, int inputCount) {
    LagBins lags = LagBins.restore(state);
    int[] inputs = state.indices("window_inputs", 0, inputCount);
    int[] bins = state.indices("window_bins", 0, lags.count());
    State.require(inputs.length == bins.length, "the window's arrays differ in length");
    return new Window(lags, inputs, bins);
  }
}
