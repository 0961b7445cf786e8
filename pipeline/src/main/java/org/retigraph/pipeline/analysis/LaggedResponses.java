package org.retigraph.pipeline.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/**
 * For frame t, the cells' mean counts in frames {@code t + reach} down to {@code t - reach},
 * wrapping round within t's own stimulus.
 *
 * @param counts as (frame, cell)
 * @param starts each stimulus's first frame, and then the number of all frames
 */
record LaggedResponses(Vectors counts, int[] starts, int reach) {
  static LaggedResponses of(SpikeRaster spikes, List<Vectors> stimuli, int reach) {
    double[][] byCell =
        spikes.filledMeanCounts(Rows.all(spikes.frames()), spikes::inUse).toArray(double[][]::new);
    int[] starts =
        IntStream.concat(IntStream.of(0), stimuli.stream().mapToInt(Vectors::count)).toArray();
    Arrays.parallelPrefix(starts, Integer::sum);
    return new LaggedResponses(
        Vectors.of(CommonOps_DDRM.transpose(new DMatrixRMaj(byCell), null)), starts, reach);
  }

  int lags() {
    return 2 * reach + 1;
  }

  /** The frames whose counts stand at one of the lags, numbered from 0, of some frames. */
  int[] sources(int[] frames, int lag) {
    int[] sources = new int[frames.length];
    for (int i = 0; i < frames.length; i++) {
      int found = Arrays.binarySearch(starts, frames[i]);
      int stimulus = found >= 0 ? found : -found - 2;
      int first = starts[stimulus];
      sources[i] =
          first + Math.floorMod(frames[i] - first + reach - lag, starts[stimulus + 1] - first);
    }
    return sources;
  }

  /** A view of some frames' rows, each as (lag, cell). */
  Vectors vectors(int[] frames) {
    return Vectors.sideBySide(
        IntStream.range(0, lags()).mapToObj(lag -> counts.select(sources(frames, lag))).toList());
  }
}
