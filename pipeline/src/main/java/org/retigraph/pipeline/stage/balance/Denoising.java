package org.retigraph.pipeline.stage.balance;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/**
 * Graph Laplacian regularisation of labels along time: {@code min |x - p|^2 + strength x' L x} on
 * the path through consecutive frames. The strength is the one that best predicts repeats that were
 * left out or, with only one repeat, frames that were left out.
 */
public final class Denoising {
  private static final double[] STRENGTHS = {0.05, 0.25, 1, 2, 4, 8, 16, 32, 64, 128};
  private static final int MOST_PARTS = 4;

  private Denoising() {}

  /** Values to smooth, how far each is trusted, and what to compare the result with, and where. */
  private record Trial(double[] given, double[] trust, double[] truth, IntPredicate judged) {}

  /** The denoised shares of some frames, which ascend; no other frame is looked at. */
  public static double[] of(Response.Firing response, int[] frames) {
    int[] joined =
        IntStream.range(1, frames.length).filter(i -> frames[i] == frames[i - 1] + 1).toArray();
    WeightedEdges path =
        new WeightedEdges(
            new Edges(Arrays.stream(joined).map(i -> i - 1).toArray(), joined),
            filled(joined.length, i -> 1));
    List<Trial> trials = trials(response, frames);
    double[] errors =
        Arrays.stream(STRENGTHS)
            .map(
                strength ->
                    trials.stream()
                        .mapToDouble(
                            trial -> {
                              double[] smooth = path.smooth(trial.given(), trial.trust(), strength);
                              return IntStream.range(0, smooth.length)
                                  .filter(trial.judged())
                                  .mapToDouble(i -> Math.pow(smooth[i] - trial.truth()[i], 2))
                                  .sum();
                            })
                        .sum())
            .toArray();
    double[] smooth =
        path.smooth(
            Rows.pick(response.shares(), frames),
            filled(frames.length, i -> 1),
            STRENGTHS[Rows.smallest(errors, 1)[0]]);
    return Arrays.stream(smooth).map(share -> Math.max(0, Math.min(1, share))).toArray();
  }

  private static List<Trial> trials(Response.Firing response, int[] frames) {
    List<BitSet> repeats = response.repeats();
    double[] shares = Rows.pick(response.shares(), frames);
    if (repeats.size() == 1) {
      // A frame that is left out keeps a trace of trust in the mean, so that a lone one has a
      // value.
      double mean = Arrays.stream(shares).average().orElse(0);
      return IntStream.range(0, MOST_PARTS)
          .mapToObj(
              part -> {
                IntPredicate out = i -> i % MOST_PARTS == part;
                return new Trial(
                    filled(frames.length, i -> out.test(i) ? mean : shares[i]),
                    filled(frames.length, i -> out.test(i) ? 1e-6 : 1),
                    shares,
                    out);
              })
          .toList();
    }
    int parts = Math.min(MOST_PARTS, repeats.size());
    Function<IntPredicate, double[]> meanOf =
        chosen ->
            Rows.pick(
                SpikeRaster.shares(
                    IntStream.range(0, repeats.size())
                        .filter(chosen)
                        .mapToObj(repeats::get)
                        .toList(),
                    response.shares().length),
                frames);
    // Fewer repeats are noisier, and are trusted less in proportion, so that strengths carry over.
    return IntStream.range(0, parts)
        .mapToObj(
            part ->
                new Trial(
                    meanOf.apply(r -> r % parts != part),
                    filled(frames.length, i -> 1 - 1.0 / parts),
                    meanOf.apply(r -> r % parts == part),
                    i -> true))
        .toList();
  }

  private static double[] filled(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count).mapToDouble(value).toArray();
  }
}
