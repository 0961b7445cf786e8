package org.retigraph.extractors.soenet;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;

/**
 * Layers 1 and 2 for frames whose volume is too large to hold. It takes one tile and one channel at
 * a time, so that the filters work within the processor's caches.
 *
 * <p>An energy is divided by the total at its pixel plus the mean total of its whole frame, so each
 * window is filtered twice: once for the totals, and once for the sums.
 */
final class TiledLayers {
  /** A filter's 13 rows then fit in the first cache. Each pixel of a tile takes 2 kB. */
  static final FrameSize TILE = new FrameSize(640, 60);

  /** The frames that differ from those of the window before. A first window takes two rounds. */
  private static final int FRAMES_AT_ONCE = 21;

  private final Shape shape;
  private final List<Strip> strips;
  private final List<Band> bands;
  private final TiledInput input;
  private final OrientedFilters filters;
  private final RegionSums sums;
  private final float[][] responses;
  private final float[][] columnSums;

  /**
   * As (frame of the round, strip, row, column): first each pixel's total energy, and then its
   * gain.
   */
  private final float[][][][] gains;

  TiledLayers(Shape first, FrameSize grid, FrameSize tile) {
    shape = first.next();
    strips = Strip.cover(shape.width(), tile.width());
    bands = Band.cover(shape.height(), tile.height());
    // One channel of layer 2 has the shape of the movie.
    Shape strip = stripOf(first, tile);
    input = new TiledInput(strip, tile.height());
    filters = new OrientedFilters(strip);
    sums = new RegionSums(shape, grid);
    responses = new float[OrientedFilters.DIRECTIONS][strip.width()];
    columnSums = new float[Shape.PATHS][strip.width()];
    gains = new float[FRAMES_AT_ONCE][strips.size()][shape.height()][strip.width()];
  }

  private static Shape stripOf(Shape first, FrameSize tile) {
    int width = Strip.cover(first.width(), tile.width()).get(0).width();
    return Shape.ofInput(new FrameSize(width, first.height()));
  }

  /** About the floats that it holds. */
  static long floats(Shape first) {
    return TiledInput.floats(stripOf(first, TILE), TILE.height())
        + (long) FRAMES_AT_ONCE * first.height() * first.width();
  }

  /** The vector, as (path, channel, row, column); {@code slid} is as for a hidden layer. */
  float[] describe(List<Frame> window, boolean slid) {
    input.update(window, slid, strips, bands);
    int[] stale = sums.begin(slid);
    for (int from = 0; from < stale.length; from += FRAMES_AT_ONCE) {
      sum(Arrays.copyOfRange(stale, from, Math.min(stale.length, from + FRAMES_AT_ONCE)));
    }
    return sums.vector();
  }

  private void sum(int[] times) {
    for (float[][][] frame : gains) {
      forEachRow(frame, (strip, row) -> Arrays.fill(row, 0));
    }
    filter(times, (strip, channel, t, y, totals, last) -> Energies.addSquares(responses, totals));
    for (float[][][] frame : gains) {
      DoubleAdder total = new DoubleAdder();
      forEachRow(frame, (strip, row) -> total.add(Energies.sum(strip.masked(row))));
      double mean = total.sum() / ((double) shape.width() * shape.height());
      forEachRow(frame, (strip, row) -> Energies.toGains(row, mean));
    }
    filter(times, this::addEnergies);
  }

  private void addEnergies(Strip strip, int channel, int t, int y, float[] rowGains, boolean last) {
    Energies.addParts(responses, rowGains, columnSums);
    if (last || sums.endsRegions(y)) {
      sums.take(t, y, strip, channel, columnSums);
    }
  }

  private void forEachRow(float[][][] frame, BiConsumer<Strip, float[]> action) {
    for (int number = 0; number < strips.size(); number++) {
      for (float[] row : frame[number]) {
        action.accept(strips.get(number), row);
      }
    }
  }

  /** Told of a row whose responses are ready, and whether it is the last of its tile. */
  private interface Row {
    void accept(Strip strip, int channel, int t, int y, float[] gains, boolean last);
  }

  private void filter(int[] times, Row row) {
    for (int strip = 0; strip < strips.size(); strip++) {
      for (Band band : bands) {
        input.moveTo(strips.get(strip), band);
        for (int channel = 0; channel < shape.channels(); channel++) {
          filter(strip, band, channel, times, row);
        }
      }
    }
  }

  private void filter(int number, Band band, int channel, int[] times, Row row) {
    Strip strip = strips.get(number);
    IntFunction<float[][]> volume = input.channel(channel, band);
    for (int i = 0; i < times.length; i++) {
      int t = times[i];
      float[][] rows = gains[i][number];
      filters.apply(
          volume,
          t,
          band,
          y -> responses,
          y -> row.accept(strip, channel, t, y, rows[y], y + 1 == band.bottom()));
    }
  }
}
