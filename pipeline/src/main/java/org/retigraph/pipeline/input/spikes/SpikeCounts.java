package org.retigraph.pipeline.input.spikes;

import java.util.List;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.io.Source;

/**
 * How many spikes each cell fired during each frame of each repeat.
 *
 * @param cells the cells' ids: the file's own, or else their positions from 0
 * @param counts indexed (repeat, cell, frame), or {@link #MISSING}; nobody changes them
 */
public record SpikeCounts(List<String> cells, short[][][] counts) {
  /** In place of a count, where a cell was not observed. It is not silence. */
  public static final short MISSING = -1;

  public SpikeCounts {
    cells = List.copyOf(cells);
    if (counts.length == 0 || cells.isEmpty() || counts[0].length != cells.size()) {
      throw new IllegalArgumentException("there must be a repeat, a cell, and an id for each cell");
    }
  }

  /** Counts whose cells are known by their positions. */
  public static SpikeCounts numbered(short[][][] counts) {
    return new SpikeCounts(SpikeTimes.positions(counts[0].length), counts);
  }

  /** Zeroed counts, unless they could never fit in memory. */
  static short[][][] allocate(Source source, long repeats, int cells, int frames) {
    // Each train is an array of its own, with some 24 bytes of overhead.
    Memory.require(
        (long) ((2.0 * frames + 24) * cells * repeats),
        "The counts of "
            + repeats
            + " repeats, "
            + cells
            + " cells and "
            + frames
            + " frames in "
            + source);
    return new short[Math.toIntExact(repeats)][cells][frames];
  }

  public int repeats() {
    return counts.length;
  }

  public int frames() {
    return counts[0][0].length;
  }
}
