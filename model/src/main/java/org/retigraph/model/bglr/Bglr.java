package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.ScaledVectors;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.metric.MetricLearner;

/**
 * B-GLR: learns the metric by minimising the graph Laplacian regulariser (GLR) of the labels, with
 * M written as {@code B'B} to keep it positive semi-definite. The objective is {@code sum over
 * edges of c exp(-d) + mu tr(M)} (Equations 59 and 62). Here d is an edge's squared length under M,
 * and its cost c is large if the labels at its ends differ.
 *
 * <p>That objective rewards any direction in which the nodes are spread out, whether or not it has
 * to do with the labels. So, going beyond the thesis, the penalty can also charge for the variance
 * of all nodes under M: {@code mu tr(M (I + whitening S / tr S))}, with S their covariance. That is
 * Equation 62 again on partly whitened features, so the solver and its bound are the same.
 *
 * @param degree the mean degree of the graph that it builds when given none; if empty, it depends
 *     on the number of nodes
 */
public record Bglr(BglrSettings settings, Optional<Integer> degree) implements MetricLearner {

  private static final List<Double> FRACTIONS = List.of(0.6, 0.3, 0.1, 0.03, 0.01);

  @Override
  public boolean onAllFeatures() {
    return settings.fixedMu().isPresent()
        || settings.muFraction().isPresent()
        || settings.whitening().isPresent()
        || settings.descendsAsTheThesis();
  }

  @Override
  public boolean asTheThesis() {
    return settings.preset() == BglrSettings.Preset.THESIS;
  }

  /** The values of mu to try, as fractions of the least one at which M = 0 is optimal. */
  private List<Double> fractions() {
    return settings.fixedMu().isPresent()
        ? List.of(1.0)
        : settings.muFraction().map(List::of).orElse(FRACTIONS);
  }

  @Override
  public List<String> candidates() {
    String whitening = settings.whitening().map(strength -> " whitening=" + strength).orElse("");
    return fractions().stream()
        .map(
            fraction ->
                settings.fixedMu().map(mu -> "mu=" + mu).orElse("mu-fraction=" + fraction)
                    + whitening)
        .toList();
  }

  @Override
  public Solutions start(Examples examples, Trainer.Effort effort, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    WeightedEdges costs =
        examples
            .edges()
            .map(edges -> EdgeCosts.on(edges, examples))
            .orElseGet(() -> EdgeCosts.automatic(examples, degree, !onAllFeatures(), random));
    double whitening = settings.whitening().orElse(0.0);
    Span plain = Span.of(examples.vectors());
    Span.Packed packed = whitening > 0 ? plain.packPrincipal() : plain.pack();
    Span span = packed.span();
    GlrObjective objective = new GlrObjective(whitened(packed.coordinates(), whitening), costs);
    // Each mu starts from the solution for the one before.
    LowRankSolver solver =
        new LowRankSolver(
            objective, effort == Trainer.Effort.FULL, settings.steps().orElse(3000), random);
    double muScale = settings.fixedMu().orElseGet(() -> objective.largestUsefulMu(random));
    return new Solutions() {
      @Override
      public Solution solve(int candidate) {
        double mu = muScale * fractions().get(candidate);
        if (settings.descendsAsTheThesis()) {
          return ThesisDescent.solve(
              objective,
              span,
              examples.vectors().width(),
              mu,
              settings.steps().orElse(16),
              new SplittableRandom(seed));
        }
        Solution reduced = solver.solve(mu);
        return new Solution(
            span.expand(objective.features().onPacked(reduced.b())), reduced.report());
      }

      @Override
      public void close() {
        packed.coordinates().close();
      }
    };
  }

  /** Scales each principal axis so that the plain penalty on it is the whitened one. */
  private static ScaledVectors whitened(PackedVectors features, double whitening) {
    double[] variances = features.variances();
    double total = Math.max(Double.MIN_NORMAL, Arrays.stream(variances).sum());
    return new ScaledVectors(
        features,
        Arrays.stream(variances)
            .map(variance -> 1 / Math.sqrt(1 + whitening * (variance / total)))
            .toArray());
  }
}
