package org.retigraph.model.rate.input;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Vectors;

/**
 * Some rows and their look-back, laid end to end without the frames between them. The frame k
 * before a row is always k positions before it, also across the end of a looped stimulus.
 */
public final class FrameSequence {
  /** Values to read at once: 4 MB of doubles. */
  private static final int BLOCK = 1 << 19;

  private final List<Vectors> stimuli;

  /** The first row of each stimulus, and then the number of rows. */
  private final int[] starts;

  /** The row that is at each position. */
  private final int[] sources;

  private final int[] positions;

  /** Rows are numbered through all stimuli in turn, and may come in any order. */
  public FrameSequence(List<Vectors> stimuli, int[] rows, int lookback) {
    this.stimuli = stimuli;
    starts = new int[stimuli.size() + 1];
    for (int s = 0; s < stimuli.size(); s++) {
      starts[s + 1] = Math.addExact(starts[s], stimuli.get(s).count());
    }
    positions = new int[rows.length];
    IntStream.Builder laid = IntStream.builder();
    int length = 0;
    for (int i = 0; i < rows.length; i++) {
      int stimulus = stimulusOf(rows[i]);
      int first = starts[stimulus];
      boolean follows = i > 0 && rows[i - 1] >= first && rows[i - 1] < rows[i];
      int fresh = follows ? Math.min(rows[i] - rows[i - 1], lookback + 1) : lookback + 1;
      for (int lag = fresh - 1; lag >= 0; lag--) {
        laid.add(first + Math.floorMod(rows[i] - lag - first, starts[stimulus + 1] - first));
      }
      length += fresh;
      positions[i] = length - 1;
    }
    sources = laid.build().toArray();
  }

  private int stimulusOf(int row) {
    for (int s = 0; s < stimuli.size() && row >= 0; s++) {
      if (row < starts[s + 1]) {
        return s;
      }
    }
    throw new IllegalArgumentException(
        "there is no row " + row + " in stimuli of " + starts[stimuli.size()] + " frames");
  }

  public int length() {
    return sources.length;
  }

  /** The position of each of the rows, ascending. The array is shared. */
  public int[] positions() {
    return positions;
  }

  /** Reads the features at some positions in blocks, each with its index in {@code wanted}. */
  void read(int[] wanted, ObjIntConsumer<DMatrixRMaj> visitor) {
    int first = 0;
    while (first < wanted.length) {
      Interruption.check();
      int stimulus = stimulusOf(sources[wanted[first]]);
      Vectors table = stimuli.get(stimulus);
      int limit = Math.min(wanted.length, first + Math.max(1, BLOCK / table.width()));
      int end = first + 1;
      while (end < limit && stimulusOf(sources[wanted[end]]) == stimulus) {
        end++;
      }
      int[] frames =
          Arrays.stream(wanted, first, end).map(at -> sources[at] - starts[stimulus]).toArray();
      visitor.accept(table.read(frames), first);
      first = end;
    }
  }
}
