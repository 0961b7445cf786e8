package org.retigraph.extractors.sift3d;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.LineFilter;

/**
 * The linear maps that make a Gaussian pyramid for windows of one size. Blurring and halving are
 * separable, so a level is a spatial map of each frame followed by one small matrix over time.
 */
final class Pyramid {
  static final int LEAST_SIDE = 8;
  static final int LOWEST_LEVEL = -1;
  static final int HIGHEST_LEVEL = 4;

  /** The level that is halved to start the next octave. */
  static final int HALVED_LEVEL = 2;

  /** Levels 0 to 3 are needed everywhere; the lowest and highest only at a few voxels. */
  static final int FULL_LEVELS = 4;

  /** The sigma, in pixels, by which the input counts as blurred already. */
  private static final double INPUT_SIGMA = 1.15;

  /**
   * How one level is made.
   *
   * @param space from the level before it, which for the very first is the frame
   * @param time from the window's frames
   */
  record Step(ImageFilter space, LineFilter time) {}

  private final List<List<Step>> octaves = new ArrayList<>();

  Pyramid(FrameSize size, int window) {
    int shortest = Math.min(window, Math.min(size.width(), size.height()));
    for (int octave = 0; shortest >> octave >= LEAST_SIDE; octave++) {
      int width = size.width() >> octave;
      int height = size.height() >> octave;
      int depth = window >> octave;
      List<Step> steps = new ArrayList<>();
      steps.add(octave == 0 ? first(size, window) : halved(step(octave - 1, HALVED_LEVEL)));
      for (int level = 0; level <= HIGHEST_LEVEL; level++) {
        double added = addedSigma(sigma(0, level - 1), sigma(0, level));
        steps.add(
            new Step(
                new ImageFilter(blur(width, added, octave), blur(height, added, octave)),
                steps.get(level).time().then(blur(depth, added, octave))));
      }
      octaves.add(steps);
    }
  }

  private static Step first(FrameSize size, int window) {
    double added = addedSigma(INPUT_SIGMA, sigma(0, LOWEST_LEVEL));
    return new Step(
        new ImageFilter(blur(size.width(), added, 0), blur(size.height(), added, 0)),
        blur(window, added, 0));
  }

  private static Step halved(Step source) {
    return new Step(
        new ImageFilter(
            evenSamples(source.space().horizontal()), evenSamples(source.space().vertical())),
        source.time().then(evenSamples(source.time())));
  }

  private static LineFilter evenSamples(LineFilter source) {
    return LineFilter.ofRows(
        source.outputs(),
        source.outputs() / 2,
        output -> {
          double[] row = new double[source.outputs()];
          row[2 * output] = 1;
          return row;
        });
  }

  /**
   * SIFT3D's blur. Its taps are one pixel of the input apart in every octave, so they fall between
   * the voxels of the higher ones, and its mirror at the far end is off by a tenth of a voxel.
   */
  private static LineFilter blur(int length, double sigma, int octave) {
    int reach = (int) Math.ceil(3 * sigma);
    IntToDoubleFunction gaussian = k -> Math.exp(-k * k / (2 * sigma * sigma));
    double total = IntStream.rangeClosed(-reach, reach).mapToDouble(gaussian).sum();
    return LineFilter.ofRows(
        length,
        length,
        output -> {
          double[] row = new double[length];
          for (int k = -reach; k <= reach; k++) {
            double position = output + (double) k / (1 << octave);
            if (position <= -1) {
              position = -position;
            } else if (position >= length - 1) {
              position = 2 * (length - 1) - position - 0.1;
            }
            // Only on lines of 8 or 9 can a mirrored tap pass the other end; it then extrapolates.
            int left = Math.max(0, Math.min(length - 2, (int) position));
            double weight = gaussian.applyAsDouble(k) / total;
            row[left] += weight * (1 - (position - left));
            row[left + 1] += weight * (position - left);
          }
          return row;
        });
  }

  private static double addedSigma(double from, double to) {
    return Math.sqrt(to * to - from * from);
  }

  /** The scale with which a level is labelled, in the movie's pixels. */
  static double sigma(int octave, int level) {
    return 1.6 * Math.pow(2, octave + level / 3.0);
  }

  int octaves() {
    return octaves.size();
  }

  Step step(int octave, int level) {
    return octaves.get(octave).get(level - LOWEST_LEVEL);
  }
}
