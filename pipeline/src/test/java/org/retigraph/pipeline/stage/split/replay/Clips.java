package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;

/** Simulated stimuli, one frame in each row, and the search for replays in them. */
public final class Clips {
  public static final int GAP = 42;

  private Clips() {}

  public static DMatrixRMaj noise(int frames, int width, SplittableRandom random) {
    return DMatrixRMaj.wrap(
        frames,
        width,
        random.ints((long) frames * width, 0, 2).mapToDouble(bit -> 2 * bit - 1).toArray());
  }

  /** Of unit variance, and blurred along time by a Gaussian. */
  public static DMatrixRMaj smooth(int frames, int width, double sigma, SplittableRandom random) {
    int taps = (int) (8 * sigma) + 1;
    double[] kernel =
        IntStream.range(0, taps)
            .mapToDouble(k -> Math.exp(-Math.pow((k - 4 * sigma) / sigma, 2) / 2))
            .toArray();
    double length = Math.sqrt(Dense.dot(kernel, kernel));
    DMatrixRMaj white = Dense.gaussian(frames + taps, width, random);
    DMatrixRMaj blurred = new DMatrixRMaj(frames, width);
    for (int k = 0; k < taps; k++) {
      for (int at = 0; at < blurred.data.length; at++) {
        blurred.data[at] += kernel[k] / length * white.data[at + k * width];
      }
    }
    return blurred;
  }

  /** Each frame shown several times running. */
  public static DMatrixRMaj held(DMatrixRMaj frames, int times) {
    return Dense.rows(
        frames, IntStream.range(0, frames.numRows * times).map(t -> t / times).toArray());
  }

  public static DMatrixRMaj joined(List<DMatrixRMaj> parts) {
    double[] values = parts.stream().flatMapToDouble(part -> Arrays.stream(part.data)).toArray();
    return DMatrixRMaj.wrap(values.length / parts.get(0).numCols, parts.get(0).numCols, values);
  }

  /** With a little noise of each frame's own, as compression would add. */
  public static DMatrixRMaj compressed(DMatrixRMaj movie, double deviation) {
    DMatrixRMaj noisy = movie.copy();
    Dense.addScaled(
        noisy.data,
        deviation,
        Dense.gaussian(movie.numRows, movie.numCols, new SplittableRandom(99)).data);
    return noisy;
  }

  public static Sketches sketches(DMatrixRMaj movie) {
    return new Sketches(List.of(Vectors.of(movie)), Rows.all(movie.numRows));
  }

  /** As for a movie at 30 Hz, and vectors that see some frames of it. */
  public static Showings search(DMatrixRMaj movie, int span) {
    return searched(movie, span).replaysAndStills();
  }

  /** A movie of the {@link Designs}' width is taken for pictures, and any other for features. */
  public static ReplaySearch searched(DMatrixRMaj movie, int span) {
    return new ReplaySearch(
        List.of(Vectors.of(movie)),
        Rows.all(movie.numRows),
        Optional.of(new FrameSize(Designs.SIDE, Designs.SIDE))
            .filter(size -> size.pixels() == movie.numCols),
        new ReplaySearch.Scales(Math.min(span, 3), GAP));
  }
}
