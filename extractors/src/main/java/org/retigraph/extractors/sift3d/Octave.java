package org.retigraph.extractors.sift3d;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.LineFilter;

/**
 * One octave of one window's pyramid. Its levels are never held whole: a slice, which is one row of
 * the frame at all times and is indexed (t, x), is made when the search or a descriptor reads it.
 */
final class Octave {
  /** More than the 75 rows that the widest descriptor reads. */
  static final int KEPT_SLICES = 80;

  private static final int SEARCHED_LEVELS = 3;

  /** A candidate must exceed this share of the largest difference in its level. */
  private static final float PEAK_SHARE = 0.1f;

  /** Differences under this share of the brightest level are the rounding of the blurs. */
  private static final float ROUNDING = 1e-5f;

  private final Pyramid pyramid;
  private final List<BlurredFrame> frames;
  private final int octave;
  private final int width;
  private final int height;
  private final int depth;
  private final float[] thresholds;

  /** Slices by level and by row modulo their number, allocated when first needed. */
  private final float[][][][] kept;

  private final int[][] keptRow = new int[Pyramid.FULL_LEVELS][KEPT_SLICES];

  /** Takes over the arrays of {@code spent}, if there is one, which must not be used again. */
  Octave(Pyramid pyramid, List<BlurredFrame> frames, int octave, @Nullable Octave spent) {
    this.pyramid = pyramid;
    this.frames = frames;
    this.octave = octave;
    Pyramid.Step step = pyramid.step(octave, 0);
    width = step.space().horizontal().outputs();
    height = step.space().vertical().outputs();
    depth = step.time().outputs();
    kept = spent == null ? new float[Pyramid.FULL_LEVELS][KEPT_SLICES][][] : spent.kept;
    for (int[] rows : keptRow) {
      Arrays.fill(rows, -1);
    }
    thresholds = findThresholds();
  }

  int width() {
    return width;
  }

  int height() {
    return height;
  }

  int depth() {
    return depth;
  }

  /** The one step that has to visit every voxel, and so most of the work. */
  private float[] findThresholds() {
    float[][][] slices = new float[Pyramid.FULL_LEVELS][depth][width];
    float[][] peaks = new float[SEARCHED_LEVELS][width];
    for (int y = 0; y < height; y++) {
      for (int level = 0; level < slices.length; level++) {
        blurInTime(level, y, slices[level]);
      }
      for (int level = 0; level < SEARCHED_LEVELS; level++) {
        for (int t = 0; t < depth; t++) {
          raisePeaks(peaks[level], slices[level][t], slices[level + 1][t]);
        }
      }
    }
    float[] least = new float[SEARCHED_LEVELS];
    Arrays.fill(
        least,
        ROUNDING * (float) frames.stream().mapToDouble(BlurredFrame::largest).max().orElseThrow());
    for (int level = 0; level < SEARCHED_LEVELS; level++) {
      for (float peak : peaks[level]) {
        least[level] = Math.max(least[level], PEAK_SHARE * peak);
      }
    }
    return least;
  }

  private static void raisePeaks(float[] peaks, float[] fine, float[] coarse) {
    for (int x = 0; x < peaks.length; x++) {
      peaks[x] = Math.max(peaks[x], Math.abs(fine[x] - coarse[x]));
    }
  }

  private void blurInTime(int level, int y, float[][] slice) {
    float[][] rows = new float[frames.size()][];
    Arrays.setAll(rows, t -> frames.get(t).row(octave, level, y));
    LineFilter time = pyramid.step(octave, level).time();
    for (int t = 0; t < depth; t++) {
      time.combine(t, rows, slice[t]);
    }
  }

  /** Row y of a full level, in grey levels. A view, until a row far from it is asked for. */
  float[][] slice(int level, int y) {
    int slot = y % KEPT_SLICES;
    if (kept[level][slot] == null) {
      kept[level][slot] = new float[depth][width];
    }
    if (keptRow[level][slot] != y) {
      keptRow[level][slot] = y;
      blurInTime(level, y, kept[level][slot]);
    }
    return kept[level][slot];
  }

  /** The strong differences of Gaussians in row y that are above or below all six neighbours. */
  List<Candidate> extremaInRow(int y) {
    List<Candidate> found = new ArrayList<>();
    if (y < 1 || y > height - 2) {
      return found;
    }
    for (int level = 0; level < SEARCHED_LEVELS; level++) {
      Differences above = differences(level, y - 1);
      Differences here = differences(level, y);
      Differences below = differences(level, y + 1);
      for (int t = 1; t < depth - 1; t++) {
        for (int x = 1; x < width - 1; x++) {
          float value = here.at(t, x);
          float sign = Math.signum(value - here.at(t, x - 1));
          if (Math.abs(value) > thresholds[level]
              && sign * (value - here.at(t, x + 1)) > 0
              && sign * (value - here.at(t - 1, x)) > 0
              && sign * (value - here.at(t + 1, x)) > 0
              && sign * (value - above.at(t, x)) > 0
              && sign * (value - below.at(t, x)) > 0) {
            found.add(new Candidate(octave, level, x, y, t));
          }
        }
      }
    }
    return found;
  }

  /** Whether one of {@link #extremaInRow} is the same kind of extremum among its scales too. */
  boolean isExtremeInScale(Candidate at) {
    Differences here = differences(at.level(), at.y());
    float value = here.at(at.t(), at.x());
    float sign = Math.signum(value - here.at(at.t(), at.x() - 1));
    return sign * (value - (voxel(at.level() - 1, at) - voxel(at.level(), at))) > 0
        && sign * (value - (voxel(at.level() + 1, at) - voxel(at.level() + 2, at))) > 0;
  }

  private double voxel(int level, Candidate at) {
    if (level >= 0 && level < Pyramid.FULL_LEVELS) {
      return slice(level, at.y())[at.t()][at.x()];
    }
    return pyramid
        .step(octave, level)
        .time()
        .at(at.t(), t -> frames.get(t).outerPixel(octave, level, at.y(), at.x()));
  }

  private Differences differences(int level, int y) {
    return new Differences(slice(level, y), slice(level + 1, y));
  }

  private record Differences(float[][] fine, float[][] coarse) {
    float at(int t, int x) {
      return fine[t][x] - coarse[t][x];
    }
  }
}
