package org.retigraph.extractors.local;

import org.retigraph.extractors.FrameSize;

/**
 * Where and when a local preset looks.
 *
 * @param grid the most places along a frame's longer side
 * @param lags how many times a vector holds
 * @param lagStep frames from one of them to the next
 */
public record LocalGrid(int grid, int lags, int lagStep) {
  public static final LocalGrid DEFAULT = new LocalGrid(6, 3, 2);

  /** A place is then about five sigmas of the filters wide, as a cell of a descriptor is. */
  private static final int SAMPLES_PER_PLACE = 8;

  public LocalGrid {
    check(grid, lags, lagStep);
  }

  /** For the settings records that hold these three. */
  public static void check(int grid, int lags, int lagStep) {
    if (grid < 1 || grid > 64 || lags < 1 || lags > 32 || lagStep < 1 || lagStep > 100) {
      throw new IllegalArgumentException(
          "grid must be from 1 to 64, lags from 1 to 32, and lag-step from 1 to 100");
    }
  }

  /** The size to which frames are shrunk, so that the filters' scale follows the grid's. */
  public FrameSize sampled(FrameSize frame) {
    return frame.boundedBy(grid * SAMPLES_PER_PLACE);
  }
}
