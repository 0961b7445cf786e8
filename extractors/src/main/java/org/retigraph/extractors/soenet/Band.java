package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rows from {@code top} up to but not including {@code bottom}. */
record Band(int top, int bottom) {
  /** From the top down; the last may have fewer rows. */
  static List<Band> cover(int height, int rows) {
    return IntStream.iterate(0, top -> top < height, top -> top + rows)
        .mapToObj(top -> new Band(top, Math.min(height, top + rows)))
        .toList();
  }

  /** With the rows that a filter reads on both sides, as far as the frame has them. */
  Band widened(int reach, int height) {
    return new Band(Math.max(0, top - reach), Math.min(height, bottom + reach));
  }

  /** A frame with room for only {@code kept} neighbouring rows: rows that far apart are one. */
  static float[][] frame(Shape shape, int kept) {
    float[][] rows = new float[shape.height()][];
    for (int y = 0; y < rows.length; y++) {
      rows[y] = y < kept ? new float[shape.rowLength()] : rows[y - kept];
    }
    return rows;
  }

  /** Such a frame for each time. */
  static float[][][] volume(Shape shape, int kept) {
    float[][][] frames = new float[shape.frames()][][];
    Arrays.setAll(frames, t -> frame(shape, kept));
    return frames;
  }
}
