package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.Frame;

/**
 * Layer 1 of a window, served as the input of layer 2 for one tile and one channel at a time. A
 * strip's bands must come from the top down.
 */
final class TiledInput {
  private static final Taps BLUR = Shape.blurAfter(1);

  /** The rows beyond a band that layer 2 reads of layer 1 before its blur, on each side. */
  private static final int MARGIN = Taps.REACH + BLUR.reach();

  private final Shape shape;
  private final OrientedFilters filters;
  private final Lines lines;

  /** Each frame's mean total energy. */
  private final double[] means;

  /** (time, row, column), as are the other volumes. */
  private final float[][][] pixels;

  /** For each direction, half the energy with the response's sign: one part is always zero. */
  private final float[][][][] signed = new float[OrientedFilters.DIRECTIONS][][][];

  private final float[][] rectified;
  private final float[][][] blurredInSpace;
  private final float[][][] blurred;
  private final float[][] responses;
  private final float[] line;

  private List<Frame> window = List.of();

  /** The rows of {@link #signed} before this one have been made since the top band. */
  private int made;

  /** For strips of this shape, and bands of up to so many rows. */
  TiledInput(Shape shape, int bandRows) {
    this.shape = shape;
    filters = new OrientedFilters(shape);
    lines = new Lines(shape.width(), 1, shape.variant());
    means = new double[shape.frames()];
    pixels = Band.volume(shape, bandRows + MARGIN + 2 * Taps.REACH);
    Arrays.setAll(signed, direction -> Band.volume(shape, bandRows + 2 * MARGIN));
    rectified = Band.frame(shape, bandRows + 2 * MARGIN);
    blurredInSpace = Band.volume(shape, bandRows + 2 * Taps.REACH);
    blurred = Band.volume(shape, bandRows + 2 * Taps.REACH);
    responses = new float[OrientedFilters.DIRECTIONS][shape.width()];
    line = new float[shape.width()];
  }

  /** About the floats that it holds. */
  static long floats(Shape shape, int bandRows) {
    return (OrientedFilters.DIRECTIONS + 3L)
        * shape.frames()
        * (bandRows + 2 * MARGIN)
        * shape.width();
  }

  /** Takes in a window; {@code slid} is as for a hidden layer. */
  void update(List<Frame> frames, boolean slid, List<Strip> strips, List<Band> bands) {
    window = frames;
    System.arraycopy(means, 1, means, 0, means.length - 1);
    int[] stale =
        IntStream.range(0, shape.frames()).filter(t -> !(slid && shape.carriesOver(t))).toArray();
    Arrays.stream(stale).forEach(t -> means[t] = 0);
    for (Strip strip : strips) {
      for (Band band : bands) {
        filter(strip, band, stale, (t, y) -> means[t] += Energies.sum(strip.masked(line)));
      }
    }
    Arrays.stream(stale).forEach(t -> means[t] /= frames.get(t).size().pixels());
  }

  /** Told of a row whose responses, and whose total energies in {@link #line}, are ready. */
  private interface Row {
    void accept(int t, int y);
  }

  private void filter(Strip strip, Band band, int[] times, Row row) {
    Band read = band.widened(Taps.REACH, shape.height());
    for (int t = 0; t < shape.frames(); t++) {
      Frame frame = window.get(t);
      float[] levels = frame.pixels();
      for (int y = read.top(); y < read.bottom(); y++) {
        System.arraycopy(levels, y * frame.width() + strip.left(), pixels[t][y], 0, line.length);
      }
    }
    for (int t : times) {
      filters.apply(
          frame -> pixels[frame],
          t,
          band,
          y -> responses,
          y -> {
            Arrays.fill(line, 0);
            Energies.addSquares(responses, line);
            row.accept(t, y);
          });
    }
  }

  /** Makes the energies that layer 2 needs for a tile. */
  void moveTo(Strip strip, Band band) {
    Band fresh =
        new Band(band.top() == 0 ? 0 : made, band.widened(MARGIN, shape.height()).bottom());
    made = fresh.bottom();
    filter(
        strip,
        fresh,
        IntStream.range(0, shape.frames()).toArray(),
        (t, y) -> {
          Energies.toGains(line, means[t]);
          for (int direction = 0; direction < responses.length; direction++) {
            signedEnergy(responses[direction], line, signed[direction][t][y]);
          }
        });
  }

  private static void signedEnergy(float[] responses, float[] gains, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = 2 * responses[i] * Math.abs(responses[i]) * gains[i];
    }
  }

  /** One channel round the present band, as a volume that is valid until the next call. */
  IntFunction<float[][]> channel(int channel, Band band) {
    Band read = band.widened(Taps.REACH, shape.height());
    Band sharp = band.widened(MARGIN, shape.height());
    float sign = channel < OrientedFilters.DIRECTIONS ? 1 : -1;
    for (int t = 0; t < shape.frames(); t++) {
      float[][] energies = signed[channel % OrientedFilters.DIRECTIONS][t];
      for (int y = sharp.top(); y < sharp.bottom(); y++) {
        rectify(energies[y], sign, rectified[y]);
      }
      for (int y = read.top(); y < read.bottom(); y++) {
        BLUR.apply(lines.around(y, shape.height(), row -> rectified[row]), line);
        BLUR.apply(lines.along(line, BLUR.reach()), blurredInSpace[t][y]);
      }
    }
    for (int y = read.top(); y < read.bottom(); y++) {
      int row = y;
      for (int t = 0; t < shape.frames(); t++) {
        BLUR.apply(
            lines.around(t, shape.frames(), frame -> blurredInSpace[frame][row]), blurred[t][y]);
      }
    }
    return frame -> blurred[frame];
  }

  private static void rectify(float[] energies, float sign, float[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = Math.abs(energies[i]) + sign * energies[i];
    }
  }
}
