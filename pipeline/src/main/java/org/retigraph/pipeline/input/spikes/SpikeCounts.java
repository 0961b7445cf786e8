package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.io.Source;

/**
 * The spikes that one stimulus evoked, repeat by repeat: how many each cell fired during each
 * frame, and, where the file had their times, in any finer bins. Immutable, as nobody changes the
 * arrays that it takes or gives.
 */
public final class SpikeCounts {
  /** In place of a count, where a cell was not observed. It is not silence. */
  public static final short MISSING = -1;

  /** The most bins in a frame where the spikes' own times are known. */
  static final int ANY_BINS = Integer.MAX_VALUE;

  private final List<String> cells;
  private final List<String> listed;
  private final short[][][] counts;

  /** Indexed (repeat, cell); empty if nothing finer than frames is known. */
  private final SpikeTrain[][] trains;

  private final int mostBinsPerFrame;

  /**
   * Spikes that are known only by frame.
   *
   * @param cells the cells' ids: the file's own, or else their positions from 0
   * @param counts indexed (repeat, cell, frame), or {@link #MISSING}
   */
  public SpikeCounts(List<String> cells, short[][][] counts) {
    this(cells, unlessPositions(cells), counts, new SpikeTrain[0][], 1);
  }

  private SpikeCounts(
      List<String> cells,
      List<String> listed,
      short[][][] counts,
      SpikeTrain[][] trains,
      int mostBinsPerFrame) {
    if (counts.length == 0 || cells.isEmpty() || counts[0].length != cells.size()) {
      throw new IllegalArgumentException("there must be a repeat, a cell, and an id for each cell");
    }
    this.cells = List.copyOf(cells);
    this.listed = List.copyOf(listed);
    this.counts = counts;
    this.trains = trains;
    this.mostBinsPerFrame = mostBinsPerFrame;
  }

  /** Counts whose cells are known by their positions. */
  public static SpikeCounts numbered(short[][][] counts) {
    return new SpikeCounts(SpikeTimes.positions(counts[0].length), counts);
  }

  /**
   * Trains, indexed (repeat, cell). Every stage reads their counts by frame, so those are made
   * once.
   *
   * @param mostBinsPerFrame how finely their times can be trusted
   */
  static SpikeCounts of(
      List<String> cells, List<String> listed, SpikeTrain[][] trains, int mostBinsPerFrame) {
    short[][][] counts = new short[trains.length][cells.size()][];
    for (int repeat = 0; repeat < trains.length; repeat++) {
      SpikeTrain[] own = trains[repeat];
      Arrays.setAll(counts[repeat], cell -> own[cell].counts(1));
    }
    return mostBinsPerFrame > 1
        ? new SpikeCounts(cells, listed, counts, trains, mostBinsPerFrame)
        : new SpikeCounts(cells, listed, counts, new SpikeTrain[0][], 1);
  }

  static List<String> unlessPositions(List<String> cells) {
    return cells.equals(SpikeTimes.positions(cells.size())) ? List.of() : cells;
  }

  /** Refuses counts that could never fit in memory, with their spike times if they are timed. */
  static void requireRoom(Source source, long repeats, int cells, int frames, boolean timed) {
    // Each train is an array of its own, and its times and gaps are three more objects.
    int overhead = timed ? 112 : 24;
    Memory.require(
        (long) ((2.0 * frames + overhead) * cells * repeats),
        "The counts of "
            + repeats
            + " repeats, "
            + cells
            + " cells and "
            + frames
            + " frames in "
            + source);
  }

  /** The cells' ids. */
  public List<String> cells() {
    return cells;
  }

  /** The ids in the order of their file; none if the cells have only their positions. */
  public List<String> listed() {
    return listed;
  }

  /** The same spikes under other ids. */
  public SpikeCounts withCells(List<String> ids) {
    return new SpikeCounts(ids, ids, counts, trains, mostBinsPerFrame);
  }

  public int repeats() {
    return counts.length;
  }

  public int frames() {
    return counts[0][0].length;
  }

  /** Indexed (repeat, cell, frame), or {@link #MISSING}. */
  public short[][][] counts() {
    return counts;
  }

  /**
   * One cell's counts in one repeat, with each frame cut into equal bins. The bins of a frame add
   * up to its count, or are all {@link #MISSING}.
   *
   * @throws InputException for more bins than {@link #mostBinsPerFrame}
   */
  public short[] counts(int repeat, int cell, int binsPerFrame) {
    if (binsPerFrame < 1) {
      throw new IllegalArgumentException("a frame has at least one bin, not " + binsPerFrame);
    }
    if (binsPerFrame > mostBinsPerFrame) {
      throw new InputException(
          "The spikes are known only as counts, "
              + (mostBinsPerFrame == 1 ? "one" : "at most " + mostBinsPerFrame)
              + " for each frame, so a frame cannot be cut into "
              + binsPerFrame
              + " bins. Use longer bins, or give spike times. With spikes.frame-times, the movie"
              + " must also need no resampling to another rate.");
    }
    return binsPerFrame == 1 ? counts[repeat][cell] : trains[repeat][cell].counts(binsPerFrame);
  }

  /** 1 for counts by frame, more for counts in shorter bins, and without limit for spike times. */
  public int mostBinsPerFrame() {
    return mostBinsPerFrame;
  }

  /**
   * When a cell fired in a repeat, ascending, in frames from its start; empty if the file had only
   * counts. Spikes in missing frames are left out.
   */
  public Optional<double[]> times(int repeat, int cell) {
    return mostBinsPerFrame == ANY_BINS
        ? Optional.of(trains[repeat][cell].times())
        : Optional.empty();
  }

  /** Some of the repeats and some of the cells, by their positions. Nothing is copied. */
  public SpikeCounts only(IntPredicate repeat, IntPredicate cell) {
    return new SpikeCounts(
        kept(cells.toArray(String[]::new), cell).toList(),
        listed,
        kept(counts, repeat)
            .map(own -> kept(own, cell).toArray(short[][]::new))
            .toArray(short[][][]::new),
        kept(trains, repeat)
            .map(own -> kept(own, cell).toArray(SpikeTrain[]::new))
            .toArray(SpikeTrain[][]::new),
        mostBinsPerFrame);
  }

  private static <T> Stream<T> kept(T[] items, IntPredicate position) {
    return IntStream.range(0, items.length).filter(position).mapToObj(k -> items[k]);
  }
}
