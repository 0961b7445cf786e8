package org.retigraph.extractors.sift3d;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Scanlines;

/** One frame at each of a pyramid's full levels, blurred in space only. */
final class BlurredFrame {
  private final Pyramid pyramid;
  private final Frame frame;

  /** (octave, level, row, column). */
  private final float[][][][] levels;

  private final float largest;

  /** Takes over the arrays of {@code spent}, if there is one, which must not be used again. */
  BlurredFrame(Pyramid pyramid, Frame frame, @Nullable BlurredFrame spent) {
    this.pyramid = pyramid;
    this.frame = frame;
    levels = spent == null ? allocate(pyramid) : spent.levels;
    float[][] source = Scanlines.of(frame);
    for (int octave = 0; octave < levels.length; octave++) {
      float[][][] planes = levels[octave];
      // The lowest level is not kept, so it borrows the place of one that is made later.
      float[][] previous = planes[1];
      pyramid.step(octave, Pyramid.LOWEST_LEVEL).space().apply(source, previous);
      for (int level = 0; level < planes.length; level++) {
        pyramid.step(octave, level).space().apply(previous, planes[level]);
        previous = planes[level];
      }
      source = planes[Pyramid.HALVED_LEVEL];
    }
    float most = 0;
    for (float pixel : frame.pixels()) {
      most = Math.max(most, Math.abs(pixel));
    }
    largest = most;
  }

  private static float[][][][] allocate(Pyramid pyramid) {
    float[][][][] levels = new float[pyramid.octaves()][Pyramid.FULL_LEVELS][][];
    for (int octave = 0; octave < levels.length; octave++) {
      ImageFilter map = pyramid.step(octave, 0).space();
      Arrays.setAll(levels[octave], level -> map.newResult());
    }
    return levels;
  }

  /** The largest absolute grey level. */
  float largest() {
    return largest;
  }

  /** A row of a full level; a view. */
  float[] row(int octave, int level, int y) {
    return levels[octave][level][y];
  }

  /** One pixel of the lowest or the highest level, which are computed on demand. */
  double outerPixel(int octave, int level, int y, int x) {
    ImageFilter map = pyramid.step(octave, level).space();
    if (level == Pyramid.LOWEST_LEVEL && octave == 0) {
      return map.at(frame::at, y, x);
    }
    float[][] source =
        level == Pyramid.LOWEST_LEVEL
            ? levels[octave - 1][Pyramid.HALVED_LEVEL]
            : levels[octave][level - 1];
    return map.at((row, column) -> source[row][column], y, x);
  }
}
