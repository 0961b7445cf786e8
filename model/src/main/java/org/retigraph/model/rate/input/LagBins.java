package org.retigraph.model.rate.input;

import java.util.stream.IntStream;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;

/**
 * Divides the look-back into bins: single frames at first, and wider ones further back, where time
 * courses are smooth. So a fast display costs little more than a slow one.
 *
 * @param edges bin b holds the lags from {@code edges[b]} up to, but not including, the next edge
 */
public record LagBins(int[] edges) {
  /** A bin is at most its lag divided by this wide. */
  private static final int WIDENING = 6;

  /** The most frames that a saved model may look back. */
  private static final int LONGEST = 1 << 20;

  public static LagBins upTo(int lookback) {
    return new LagBins(
        IntStream.concat(
                IntStream.iterate(
                    0, lag -> lag <= lookback, lag -> lag + Math.max(1, lag / WIDENING)),
                IntStream.of(lookback + 1))
            .toArray());
  }

  public int count() {
    return edges.length - 1;
  }

  public int lookback() {
    return edges[count()] - 1;
  }

  /**
   * Sums a series over a bin's lags, and divides by the root of their number, which leaves white
   * noise at its variance. {@code spare} is overwritten.
   */
  public void gather(float[] series, Batch batch, int bin, float[] into, float[] spare) {
    batch.gather(series, edges[bin], into);
    int width = edges[bin + 1] - edges[bin];
    if (width > 1) {
      for (int lag = edges[bin] + 1; lag < edges[bin + 1]; lag++) {
        batch.gather(series, lag, spare);
        FloatLoops.addScaled(into, 1, spare);
      }
      FloatLoops.scale(into, (float) (1 / Math.sqrt(width)));
    }
  }

  public State addTo(State state) {
    return state.with("lag_edges", edges);
  }

  public static LagBins restore(State state) {
    int[] edges = state.indices("lag_edges", 0, LONGEST);
    State.require(
        edges.length > 1 && IntStream.range(1, edges.length).allMatch(i -> edges[i] > edges[i - 1]),
        "the array 'lag_edges' must ascend");
    return new LagBins(edges);
  }
}
