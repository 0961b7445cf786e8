package org.retigraph.model.bglr;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.PackedVectors;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.metric.MetricLearner;

/**
 * B-GLR: minimises {@code sum over edges of c exp(-d) + mu tr(M)} (Equations 59 and 62).
 *
 * @param degree the mean degree of its own graph; if empty, it depends on the number of nodes
 */
public record Bglr(BglrSettings settings, Optional<Integer> degree) implements MetricLearner {
  private static final List<Double> FRACTIONS = List.of(0.6, 0.3, 0.1, 0.03, 0.01);

  @Override
  public List<String> candidates() {
    return settings
        .fixedMu()
        .map(mu -> List.of("mu=" + mu))
        .orElseGet(() -> fractions().stream().map(fraction -> "mu-fraction=" + fraction).toList());
  }

  private List<Double> fractions() {
    return settings.muFraction().map(List::of).orElse(FRACTIONS);
  }

  @Override
  public Solutions start(Examples examples, Trainer.Effort effort, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    WeightedEdges costs =
        examples
            .edges()
            .map(edges -> EdgeCosts.on(edges, examples))
            .orElseGet(() -> EdgeCosts.automatic(examples, degree, random));
    Span span = new Span(examples.vectors());
    PackedVectors features = new PackedVectors(span.coordinates());
    GlrObjective objective = new GlrObjective(features, costs);
    LowRankSolver solver =
        new LowRankSolver(objective, effort, settings.steps().orElse(3000), random);
    double unit = settings.fixedMu().isPresent() ? 1 : objective.largestUsefulMu(random);
    return new Solutions() {
      @Override
      public Solution solve(int candidate) {
        double mu = settings.fixedMu().orElseGet(() -> unit * fractions().get(candidate));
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
        return new Solution(span.expand(reduced.b()), reduced.report());
      }

      @Override
      public void close() {
        features.close();
      }
    };
  }
}
