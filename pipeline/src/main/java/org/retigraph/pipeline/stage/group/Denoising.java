package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.WeightedEdges;

/**
 * Graph Laplacian regularisation of labels along time: {@code min |x - p|^2 + strength x' L x} on
 * the path through consecutive frames. The strength is the one that best predicts trials that were
 * left out or, with only one trial, frames that were left out.
 */
final class Denoising {
  private static final double[] STRENGTHS = {0.05, 0.25, 1, 2, 4, 8, 16, 32, 64, 128};
  private static final int MOST_PARTS = 4;

  /** A frame without data keeps this trace of trust in the mean, so that a lone one has a value. */
  private static final double TRACE = 1e-6;

  private Denoising() {}

  /**
   * One way of leaving data out. Both arrays are NaN where they have none.
   *
   * @param kept the values to smooth
   * @param trust how far each of those is trusted
   * @param leftOut what the result is compared with
   */
  private record LeaveOut(double[] kept, double trust, double[] leftOut) {
    double squaredError(WeightedEdges path, double mean, double strength) {
      double[] smooth =
          path.smooth(
              Arrays.stream(kept).map(value -> Double.isNaN(value) ? mean : value).toArray(),
              Arrays.stream(kept).map(value -> Double.isNaN(value) ? TRACE : trust).toArray(),
              strength);
      return IntStream.range(0, smooth.length)
          .filter(i -> !Double.isNaN(leftOut[i]))
          .mapToDouble(i -> Math.pow(smooth[i] - leftOut[i], 2))
          .sum();
    }
  }

  /** The denoised firing probability in some frames, which ascend; no other frame is looked at. */
  static double[] of(Firing response, int[] frames) {
    Set<Integer> starts =
        response.spikes().trials().stream()
            .map(SpikeRaster.Trial::firstFrame)
            .collect(Collectors.toSet());
    int[] joined =
        IntStream.range(1, frames.length)
            .filter(i -> frames[i] == frames[i - 1] + 1 && !starts.contains(frames[i]))
            .toArray();
    WeightedEdges path =
        new WeightedEdges(
            new Edges(Arrays.stream(joined).map(i -> i - 1).toArray(), joined),
            Vectors.ones(joined.length));
    double[] recorded = Rows.pick(response.values(), frames);
    double mean = Arrays.stream(recorded).average().orElse(0);
    List<LeaveOut> ways = waysToLeaveOut(response, frames);
    double[] errors =
        Arrays.stream(STRENGTHS)
            .map(
                strength ->
                    ways.stream().mapToDouble(way -> way.squaredError(path, mean, strength)).sum())
            .toArray();
    double[] smooth =
        path.smooth(recorded, Vectors.ones(frames.length), STRENGTHS[Rows.smallest(errors, 1)[0]]);
    return Arrays.stream(smooth).map(p -> Math.max(0, Math.min(1, p))).toArray();
  }

  private static List<LeaveOut> waysToLeaveOut(Firing response, int[] frames) {
    SpikeRaster spikes = response.spikes();
    long repeats =
        spikes.trials().stream()
            .filter(spikes::inUse)
            .mapToInt(SpikeRaster.Trial::repeat)
            .distinct()
            .count();
    if (repeats == 1) {
      Function<IntPredicate, double[]> only =
          chosen ->
              IntStream.range(0, frames.length)
                  .mapToDouble(i -> chosen.test(i) ? response.values()[frames[i]] : Double.NaN)
                  .toArray();
      return waysToLeaveOut(MOST_PARTS, 1, only);
    }
    int parts = (int) Math.min(MOST_PARTS, repeats);
    // Fewer trials are noisier, and are trusted less in proportion, so that strengths carry over.
    return waysToLeaveOut(
        parts,
        1 - 1.0 / parts,
        chosen -> Rows.pick(response.tally(trial -> chosen.test(trial.repeat())).means(), frames));
  }

  /** Deals frames or trials into parts by their number, and leaves out each part in turn. */
  private static List<LeaveOut> waysToLeaveOut(
      int parts, double trust, Function<IntPredicate, double[]> only) {
    return IntStream.range(0, parts)
        .mapToObj(
            part ->
                new LeaveOut(
                    only.apply(k -> k % parts != part), trust, only.apply(k -> k % parts == part)))
        .toList();
  }
}
