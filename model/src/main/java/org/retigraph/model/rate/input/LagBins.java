package org.retigraph.model.rate.input;

import java.util.Arrays;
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
  private static final String EDGES = "lag_edges";

  /** A bin is at most its lag divided by this wide. */
  private static final int WIDENING = 6;

  /** The same for the bins that extend a look-back. */
  private static final int FAR_WIDENING = 4;

  /** The most frames that a saved model may look back. */
  static final int LONGEST = 1 << 20;

  public static LagBins upTo(int lookback) {
    return new LagBins(edges(0, lookback, WIDENING).toArray());
  }

  /** These bins, and more up to a look-back that is at least as long. */
  public LagBins extendedTo(int lookback) {
    return new LagBins(
        IntStream.concat(
                Arrays.stream(edges, 0, count()), edges(edges[count()], lookback, FAR_WIDENING))
            .toArray());
  }

  private static IntStream edges(int first, int lookback, int widening) {
    return IntStream.concat(
        IntStream.iterate(first, lag -> lag <= lookback, lag -> lag + Math.max(1, lag / widening)),
        IntStream.of(lookback + 1));
  }

  /** In frames. */
  public int width(int bin) {
    return edges[bin + 1] - edges[bin];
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
    int width = width(bin);
    if (width > 1) {
      for (int lag = edges[bin] + 1; lag < edges[bin + 1]; lag++) {
        batch.gather(series, lag, spare);
        FloatLoops.addScaled(into, 1, spare);
      }
      FloatLoops.scale(into, (float) (1 / Math.sqrt(width)));
    }
  }

  public State addTo(State state) {
    return state.with(EDGES, edges);
  }

  public static LagBins restore(State state) {
    int[] edges = state.indices(EDGES, 0, LONGEST);
    State.require(
        edges.length > 1 && IntStream.range(1, edges.length).allMatch(i -> edges[i] > edges[i - 1]),
        "the array '" + EDGES + "' must ascend");
    return new LagBins(edges);
  }
}
