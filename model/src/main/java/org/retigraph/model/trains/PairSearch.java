package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;

/**
 * Finds the few cells that are worth trying as each cell's neighbours: those after whose spikes it
 * fires more, or less, than its rate says. This is the only work that is done for all pairs, and it
 * is one pass of vector sums and matrix products.
 */
final class PairSearch {
  /** The traces that are looked at, of about 5 and 13 ms. */
  private static final int[] TRACES = {1, 2};

  /**
   * Units whose counts correlate so well, beyond what the stimulus explains, may be one neuron that
   * was sorted twice. It is a little under the atlas's 0.5, which is measured on other frames.
   */
  private static final double DUPLICATE = 0.45;

  /** Frames that go into one matrix product. */
  private static final int BLOCK = 512;

  private final Basis basis;
  private final float[] means;
  private final int cells;
  private final FloatProducts products;

  /**
   * By trace, by the cell that reads and by the cell that is read: the trace of the second's spikes
   * less their expectation, summed over the first's spikes. Then what its rate expects of that sum,
   * and its variance.
   */
  private final float[][][] observed;

  private final float[][][] expected;
  private final float[][][] variances;

  /** The products of the cells' counts less their rates. */
  private final float[][] shared;

  /** By cell and frame of the current block, and for the traces by trace first. */
  private final float[][] rates;

  private final float[][] noise;
  private final float[][][] sums;
  private final float[][][] squares;
  private int filled;

  PairSearch(Basis basis, List<Stretch> stretches, float[] means, FloatProducts products) {
    this.basis = basis;
    this.means = means;
    this.products = products;
    cells = means.length;
    observed = new float[TRACES.length][cells][cells];
    expected = new float[TRACES.length][cells][cells];
    variances = new float[TRACES.length][cells][cells];
    shared = new float[cells][cells];
    rates = new float[cells][BLOCK];
    noise = new float[cells][BLOCK];
    sums = new float[TRACES.length][cells][BLOCK];
    squares = new float[TRACES.length][cells][BLOCK];
    stretches.forEach(this::add);
    flush();
  }

  private void add(Stretch stretch) {
    float[][] traces = new float[TRACES.length][cells];
    float[][] counts = new float[basis.perFrame][cells];
    float[] perBin = new float[cells];
    int[] next = new int[cells];
    for (int frame = 0; frame < stretch.frames(); frame++) {
      int start = frame * basis.perFrame;
      Arrays.stream(counts).forEach(own -> Arrays.fill(own, 0));
      for (int cell = 0; cell < cells; cell++) {
        float rate = stretch.missing()[cell].get(frame) ? 0 : stretch.rates()[cell][frame];
        int[] spikes = stretch.spikes()[cell];
        int first = next[cell];
        for (;
            next[cell] < spikes.length && spikes[next[cell]] < start + basis.perFrame;
            next[cell]++) {
          counts[spikes[next[cell]] - start][cell]++;
        }
        // The tiny part keeps the traces from the numbers on which arithmetic is slow.
        perBin[cell] = rate / basis.perFrame + 1e-9f;
        rates[cell][filled] = rate / basis.perFrame;
        noise[cell][filled] = (next[cell] - first - rate) / (float) Math.sqrt(rate + means[cell]);
      }
      for (int k = 0; k < TRACES.length; k++) {
        addFrame(k, traces[k], counts, perBin);
      }
      if (++filled == BLOCK) {
        flush();
      }
    }
  }

  private void addFrame(int k, float[] trace, float[][] counts, float[] perBin) {
    float[] sum = new float[cells];
    float[] square = new float[cells];
    for (float[] fired : counts) {
      for (int cell = 0; cell < cells; cell++) {
        if (fired[cell] > 0) {
          FloatLoops.addScaled(observed[k][cell], fired[cell], trace);
        }
      }
      FloatLoops.addScaled(sum, 1, trace);
      FloatLoops.addProduct(square, trace, trace);
      FloatLoops.scale(trace, basis.decay[1][TRACES[k]]);
      FloatLoops.addScaled(trace, 1, fired);
      FloatLoops.addScaled(trace, -1, perBin);
    }
    for (int cell = 0; cell < cells; cell++) {
      sums[k][cell][filled] = sum[cell];
      squares[k][cell][filled] = square[cell];
    }
  }

  private void flush() {
    for (int cell = 0; cell < cells; cell++) {
      Arrays.fill(rates[cell], filled, BLOCK, 0);
      Arrays.fill(noise[cell], filled, BLOCK, 0);
    }
    for (int k = 0; k < TRACES.length; k++) {
      products.addTimesTransposed(rates, sums[k], expected[k]);
      products.addTimesTransposed(rates, squares[k], variances[k]);
    }
    products.addTimesTransposed(noise, noise, shared);
    filled = 0;
  }

  /** The likeliest neighbours of a cell, but none with which it is barred. */
  int[] candidates(int cell, int most) {
    int[] others =
        Arrays.stream(Rows.all(cells))
            .filter(other -> other != cell && !duplicates(cell, other))
            .toArray();
    double[] evidence = Arrays.stream(others).mapToDouble(other -> evidence(cell, other)).toArray();
    return Rows.pick(others, Rows.largest(evidence, Math.min(most, others.length)));
  }

  /** The pairs that share too many spikes to be candidates. */
  List<TrainModel.Pair> barred() {
    return IntStream.range(0, cells)
        .boxed()
        .flatMap(
            cell ->
                IntStream.range(cell + 1, cells)
                    .filter(other -> duplicates(cell, other))
                    .mapToObj(other -> new TrainModel.Pair(cell, other)))
        .toList();
  }

  private boolean duplicates(int cell, int other) {
    return shared[cell][other]
        > DUPLICATE * Math.sqrt((double) shared[cell][cell] * shared[other][other]);
  }

  /** A squared z-score. One spike's worth of variance is added, as a few coincide by chance. */
  private double evidence(int cell, int other) {
    double most = 0;
    for (int k = 0; k < TRACES.length; k++) {
      double excess = observed[k][cell][other] - expected[k][cell][other];
      most = Math.max(most, excess * excess / (1 + variances[k][cell][other]));
    }
    return most;
  }
}
