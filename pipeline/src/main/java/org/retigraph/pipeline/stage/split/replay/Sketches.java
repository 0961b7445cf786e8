package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;

/**
 * Each frame in a few numbers that keep the distances between frames: its mean, and a count sketch
 * of what is left (Charikar, Chen and Farach-Colton 2002). Distances here are always squared.
 */
public final class Sketches {
  private static final int BUCKETS = 32;

  /** Enough frames to estimate variances from. */
  private static final int SAMPLE = 2048;

  /** Indexed (frame, dimension); dimension 0 is the mean. */
  private final float[] values;

  private final int width;
  private final int[] frames;
  private final BitSet known = new BitSet();
  private final BitSet starts = new BitSet();
  private final double typical;
  private final double[] patterns;

  /**
   * Sketches a recording.
   *
   * @param stimuli for each stimulus, a table whose row t is its frame t
   * @param frames those that can be read, ascending and numbered through all stimuli
   */
  public Sketches(List<Vectors> stimuli, int[] frames) {
    this.frames = frames;
    Arrays.stream(frames).forEach(known::set);
    int count = 0;
    for (Vectors stimulus : stimuli) {
      starts.set(count);
      count += stimulus.count();
    }
    Vectors all = Vectors.stacked(stimuli);
    width = all.width() == 1 ? 1 : 1 + Math.min(BUCKETS, all.width());
    values = new float[Math.multiplyExact(count, width)];
    fill(all.select(frames));
    Moments moments = Moments.of(vectors(sample(SAMPLE)));
    typical = 2 * moments.totalVariance();
    patterns = new double[count];
    Arrays.setAll(patterns, frame -> pattern(frame, moments.mean()));
  }

  private void fill(Vectors table) {
    int columns = table.width();
    SplittableRandom random = new SplittableRandom(0);
    int buckets = Math.min(BUCKETS, columns);
    int[] bucketOf =
        Rows.shuffled(IntStream.range(0, columns).map(c -> c % buckets).toArray(), random);
    double[] signs = random.ints(columns, 0, 2).mapToDouble(bit -> 2 * bit - 1).toArray();
    double[] sums = new double[buckets];
    table.forEachBlock(
        (block, first) -> {
          for (int row = 0; row < block.numRows; row++) {
            double level = 0;
            for (int c = 0; c < columns; c++) {
              level += block.data[row * columns + c];
            }
            level /= columns;
            Arrays.fill(sums, 0);
            for (int c = 0; c < columns; c++) {
              sums[bucketOf[c]] += signs[c] * (block.data[row * columns + c] - level);
            }
            int at = frames[first + row] * width;
            values[at] = (float) (level * Math.sqrt(columns));
            for (int d = 1; d < width; d++) {
              values[at + d] = (float) sums[d - 1];
            }
          }
        });
  }

  /** All frames of the recording, sketched or not. */
  int count() {
    return values.length / width;
  }

  /** The frames that were sketched, ascending. */
  int[] frames() {
    return frames;
  }

  int width() {
    return width;
  }

  float value(int frame, int dimension) {
    return values[frame * width + dimension];
  }

  /** Some frames at random: evenly spaced ones could all meet one phase of a cycle. */
  int[] sample(int most) {
    return Rows.sample(frames, Math.min(most, frames.length), new SplittableRandom(0));
  }

  /** Whether this frame and the one before it are sketched, and of one stimulus. */
  boolean follows(int frame) {
    return frame > 0 && known.get(frame) && known.get(frame - 1) && !starts.get(frame);
  }

  /** For each frame, how many sketched frames of its stimulus run up to it. */
  int[] framesBefore() {
    int[] before = new int[count()];
    Arrays.stream(frames).forEach(t -> before[t] = follows(t) ? before[t - 1] + 1 : 0);
    return before;
  }

  /** The mean distance between two frames that are picked at random. */
  double typical() {
    return typical;
  }

  /** The distance from the frame before; infinite if there is none. */
  double step(int frame) {
    return follows(frame) ? distance(frame, frame - 1) : Double.POSITIVE_INFINITY;
  }

  double distance(int first, int second) {
    return distance(first, second, Double.POSITIVE_INFINITY);
  }

  /** The distance, or anything above {@code enough} if it is more. */
  double distance(int first, int second, double enough) {
    double sum = 0;
    for (int d = 0; d < width && sum <= enough; d++) {
      double difference = values[first * width + d] - values[second * width + d];
      sum += difference * difference;
    }
    return sum;
  }

  /** A frame's distance from an even grey of its own brightness. */
  double unevenness(int frame) {
    double sum = 0;
    for (int d = 1; d < width; d++) {
      sum += (double) value(frame, d) * value(frame, d);
    }
    return sum;
  }

  /** The same, or less if the frame is mostly a background that the whole movie has. */
  double pattern(int frame) {
    return patterns[frame];
  }

  private double pattern(int frame, double[] mean) {
    double sum = 0;
    for (int d = 1; d < width; d++) {
      sum += (value(frame, d) - mean[d]) * (value(frame, d) - mean[d]);
    }
    return Math.min(sum, unevenness(frame));
  }

  /** The sketches of some frames, one in each row. */
  Vectors vectors(int[] some) {
    return Vectors.view(
        some.length,
        width,
        rows -> {
          DMatrixRMaj block = new DMatrixRMaj(rows.length, width);
          Arrays.setAll(block.data, at -> value(some[rows[at / width]], at % width));
          return block;
        });
  }

  /**
   * The distance within which no two frames would come by chance, if they were independent and
   * Gaussian. It is tiny where frames vary in only a few ways.
   */
  double beyondChance() {
    if (frames.length < 2) {
      return 0;
    }
    double[] variances = PrincipalAxes.of(vectors(sample(SAMPLE)), width).variances();
    double nats = 2 * Math.log(frames.length) + Math.log(100);
    // Chernoff: for any s > 0, P(distance < m) <= exp(s m) / sqrt(product of (1 + 4 s variance)).
    return DoubleStream.iterate(1 / typical, s -> 2 * s)
        .limit(40)
        .map(s -> (Arrays.stream(variances).map(v -> Math.log1p(4 * s * v)).sum() / 2 - nats) / s)
        .filter(bound -> bound > 0)
        .max()
        .orElse(0);
  }

  /** The same frames without their brightness and contrast. */
  Sketches patterns() {
    Vectors scaled =
        vectors(Rows.all(count()))
            .map(
                width,
                block -> {
                  IntStream.range(0, block.numRows).forEach(row -> block.set(row, 0, 0));
                  double[] squares = Dense.squaredLengths(block);
                  return Dense.scaleRows(
                      block, row -> squares[row] > 0 ? 1 / Math.sqrt(squares[row]) : 0);
                });
    return new Sketches(List.of(scaled), frames);
  }
}
