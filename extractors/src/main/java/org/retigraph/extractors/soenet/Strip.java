package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Columns that are filtered as if they were the whole frame. The results are right only away from
 * the cuts, and count only there.
 *
 * @param left its first column in the frame
 * @param from the first of its own columns that count
 * @param to the one after the last that counts
 */
record Strip(int left, int width, int from, int to) {
  /** How far a cut is felt through both layers and the blur between them. */
  private static final int MARGIN = 2 * Taps.REACH + Shape.blurAfter(1).reach();

  /** Strips of one width, of which at most {@code columns} count; each column counts in one. */
  static List<Strip> cover(int frameWidth, int columns) {
    int count = (frameWidth + columns - 1) / columns;
    int counted = (frameWidth + count - 1) / count;
    // With its header such an array fills whole cache lines, so that neighbours are aligned alike.
    int width = Math.min(frameWidth, (counted + 2 * MARGIN + 3) / 16 * 16 + 12);
    return IntStream.iterate(0, first -> first < frameWidth, first -> first + counted)
        .mapToObj(
            first -> {
              int left = Math.max(0, Math.min(first - MARGIN, frameWidth - width));
              return new Strip(
                  left, width, first - left, Math.min(first + counted, frameWidth) - left);
            })
        .toList();
  }

  /** Sets the columns that do not count to zero. */
  float[] masked(float[] row) {
    Arrays.fill(row, 0, from, 0);
    Arrays.fill(row, to, width, 0);
    return row;
  }
}
