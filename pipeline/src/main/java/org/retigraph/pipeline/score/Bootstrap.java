package org.retigraph.pipeline.score;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.protocol.Timeline;
import org.retigraph.pipeline.support.Digest;

/**
 * Resamples whole stretches of time. Neighbouring frames succeed and fail together, so resampling
 * single frames would give intervals that are far too narrow.
 */
public final class Bootstrap {
  private static final int RESAMPLES = 2000;
  private static final int MOST_STRETCHES = 400;

  private final int[] frames;
  private final int stretches;
  private final int[][] draws;

  public Bootstrap(Timeline timeline, long seed) {
    frames = timeline.frames();
    int length =
        timeline.stills() ? 1 : Math.max(timeline.memory(), (int) Math.sqrt(frames.length));
    stretches = Math.max(1, Math.min(MOST_STRETCHES, frames.length / length));
    SplittableRandom random = new SplittableRandom(Digest.seed(seed, "bootstrap", 0));
    draws =
        Stream.generate(() -> random.ints(stretches, 0, stretches).toArray())
            .limit(RESAMPLES)
            .toArray(int[][]::new);
  }

  /** Adds up, for each stretch, some numbers about each held-out frame. */
  double[][] sums(List<HeldOut> sets, int width, BiFunction<HeldOut, Integer, double[]> numbers) {
    double[][] sums = new double[stretches][width];
    for (HeldOut set : sets) {
      for (int i = 0; i < set.frames().length; i++) {
        long place = Arrays.binarySearch(frames, set.frames()[i]);
        Dense.addScaled(sums[(int) (place * stretches / frames.length)], 1, numbers.apply(set, i));
      }
    }
    return sums;
  }

  static double[] total(double[][] sums) {
    return total(sums, Rows.all(sums.length));
  }

  private static double[] total(double[][] sums, int[] chosen) {
    double[] total = new double[sums[0].length];
    for (int stretch : chosen) {
      Dense.addScaled(total, 1, sums[stretch]);
    }
    return total;
  }

  /** The totals over all stretches, and over those of each resample. */
  record Resamples(double[] whole, List<double[]> drawn) {
    Estimate estimate(ToDoubleFunction<double[]> statistic) {
      return new Estimate(
          statistic.applyAsDouble(whole), drawn.stream().mapToDouble(statistic).toArray());
    }
  }

  Resamples resample(double[][] sums) {
    return new Resamples(total(sums), Arrays.stream(draws).map(draw -> total(sums, draw)).toList());
  }

  /** Over how many stretches, in effect, one of the summed numbers is spread (Kish's count). */
  static double spread(double[][] sums, int column) {
    double squares =
        Arrays.stream(sums).mapToDouble(stretch -> stretch[column] * stretch[column]).sum();
    return squares > 0 ? Math.pow(total(sums)[column], 2) / squares : 0;
  }
}
