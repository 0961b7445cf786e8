package org.retigraph.model.rate.input;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;

/**
 * Some rows and their look-back, laid end to end without the frames between them. The frame k
 * before a row is always k positions before it, also across the end of a looped stimulus, as far as
 * the {@link Past} lets it be read.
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
  public FrameSequence(List<Vectors> stimuli, int[] rows, Past past) {
    this(stimuli, rows, past, Rows.all(rows.length));
  }

  /**
   * Lays out only some of the rows, each with the past that it has among all of them.
   *
   * @param picked ascending indices into {@code rows}
   */
  public FrameSequence(List<Vectors> stimuli, int[] rows, Past past, int[] picked) {
    this.stimuli = stimuli;
    starts = new int[stimuli.size() + 1];
    for (int s = 0; s < stimuli.size(); s++) {
      starts[s + 1] = Math.addExact(starts[s], stimuli.get(s).count());
    }
    positions = new int[picked.length];
    IntStream.Builder laid = IntStream.builder();
    int length = 0;
    for (int i = 0; i < picked.length; i++) {
      int row = rows[picked[i]];
      int stimulus = stimulusOf(row);
      int first = starts[stimulus];
      int previous = i > 0 ? picked[i - 1] : -1;
      // Back along the row's run, as far as matters.
      int from = picked[i];
      while (from > Math.max(0, previous)
          && row - rows[from] <= past.most()
          && rows[from - 1] >= first
          && past.joins(rows[from - 1], rows[from])) {
        from--;
      }
      int fresh = from == previous ? Math.min(row - rows[from], past.most() + 1) : past.most() + 1;
      int earliest = rows[from] - past.least();
      for (int frame = row - fresh + 1; frame <= row; frame++) {
        int read = frame >= earliest ? frame : earliest + mirrored(earliest - frame, past.least());
        laid.add(first + Math.floorMod(read - first, starts[stimulus + 1] - first));
      }
      length += fresh;
      positions[i] = length - 1;
    }
    sources = laid.build().toArray();
  }

  /** Where a walk to and fro between 0 and {@code most} is after some steps. */
  private static int mirrored(int steps, int most) {
    return most == 0 ? 0 : most - Math.abs(most - steps % (2 * most));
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
