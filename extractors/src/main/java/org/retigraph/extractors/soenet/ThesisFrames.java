package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;

/** The two accidents that befell the thesis's frames on their way to the network. */
final class ThesisFrames {
  static final FrameSize SIZE = new FrameSize(200, 200);

  /** OpenCV's weights for 8-bit images are whole multiples of one over this. */
  private static final int WEIGHT_UNITS = 2048;

  private ThesisFrames() {}

  /** The frame, stretched and resized, as (row, column). */
  static float[][] prepare(Frame frame) {
    int[] grey = stretched(frame.pixels());
    Blend[] columns = Blend.along(frame.width(), SIZE.width());
    Blend[] rows = Blend.along(frame.height(), SIZE.height());
    float[][] result = new float[rows.length][columns.length];
    for (int y = 0; y < rows.length; y++) {
      Blend row = rows[y];
      for (int x = 0; x < columns.length; x++) {
        int upper = columns[x].of(grey, row.first() * frame.width());
        int lower = columns[x].of(grey, row.second() * frame.width());
        // OpenCV drops bits in these three steps, and they decide the rounding.
        int sum =
            ((row.firstWeight() * (upper >> 4)) >> 16)
                + ((row.secondWeight() * (lower >> 4)) >> 16);
        result[y][x] = (sum + 2) >> 2;
      }
    }
    return result;
  }

  /** What saving with Matplotlib's grey colour map does: the frame's extremes become 0 and 255. */
  private static int[] stretched(float[] pixels) {
    DoubleSummaryStatistics extremes =
        IntStream.range(0, pixels.length).mapToDouble(i -> pixels[i]).summaryStatistics();
    double range = extremes.getMax() - extremes.getMin();
    int[] grey = new int[pixels.length];
    if (range > 0) {
      Arrays.setAll(
          grey,
          i ->
              throughColourMap((int) Math.min(255, 256 * (pixels[i] - extremes.getMin()) / range)));
    }
    return grey;
  }

  /** The map holds fractions, and truncates them to bytes; 24 levels come back one too low. */
  private static int throughColourMap(int level) {
    return (int) (level * (1.0 / 255) * 255);
  }

  /** The two source samples of one resized sample. */
  private record Blend(int first, int second, int firstWeight, int secondWeight) {
    static Blend[] along(int from, int to) {
      Blend[] blends = new Blend[to];
      for (int i = 0; i < to; i++) {
        float position = (float) ((i + 0.5) * from / to - 0.5);
        int left = (int) Math.floor(position);
        float part = position - left;
        blends[i] =
            new Blend(
                Math.max(0, left),
                Math.min(from - 1, left + 1),
                (int) Math.rint(WEIGHT_UNITS * (1 - part)),
                (int) Math.rint(WEIGHT_UNITS * part));
      }
      return blends;
    }

    int of(int[] grey, int rowStart) {
      return firstWeight * grey[rowStart + first] + secondWeight * grey[rowStart + second];
    }
  }
}
