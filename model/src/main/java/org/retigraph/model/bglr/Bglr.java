package org.retigraph.model.bglr;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Dense;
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
 * @param averaged whether to average the candidates' metrics instead of choosing one of them
 */
public record Bglr(BglrSettings settings, Optional<Integer> degree, boolean averaged)
    implements MetricLearner {
  /** With fewer nodes than this, inner folds are too noisy to choose among metrics. */
  private static final int FEW_NODES = 5000;

  private static final List<Double> FRACTIONS = List.of(0.6, 0.3, 0.1, 0.03, 0.01);

  /** Whitened metrics need few directions and a strong mu; plain ones need a weak one. */
  private static final List<Candidate> TUNED =
      List.of(
          new Candidate(30, 0.6),
          new Candidate(30, 0.25),
          new Candidate(300, 0.6),
          new Candidate(300, 0.25),
          new Candidate(0, 0.1),
          new Candidate(0, 0.01));

  /** A strength of whitening, and mu as a fraction of the least value at which M = 0 is optimal. */
  private record Candidate(double whitening, double fraction) {}

  public Bglr(BglrSettings settings, Optional<Integer> degree) {
    this(settings, degree, false);
  }

  @Override
  public MetricLearner sizedFor(int examples) {
    return new Bglr(
        settings, degree, open() && !settings.descendsAsTheThesis() && examples < FEW_NODES);
  }

  @Override
  public boolean open() {
    return grid().size() > 1;
  }

  private List<Candidate> grid() {
    boolean tuned = settings.fixedMu().isEmpty() && settings.muFraction().isEmpty();
    if (tuned && settings.whitening().isEmpty() && !settings.descendsAsTheThesis()) {
      return TUNED;
    }
    return (tuned ? FRACTIONS : List.of(settings.muFraction().orElse(1.0)))
        .stream()
            .map(fraction -> new Candidate(settings.whitening().orElse(0.0), fraction))
            .toList();
  }

  @Override
  public List<String> candidates() {
    if (averaged) {
      return List.of("mean of " + grid().size() + " metrics");
    }
    return grid().stream()
        .map(
            candidate ->
                settings
                        .fixedMu()
                        .map(mu -> "mu=" + mu)
                        .orElse("mu-fraction=" + candidate.fraction())
                    + " whitening="
                    + candidate.whitening())
        .toList();
  }

  @Override
  public Solutions start(Examples examples, Trainer.Effort effort, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    WeightedEdges costs =
        examples
            .edges()
            .map(edges -> EdgeCosts.on(edges, examples))
            .orElseGet(() -> EdgeCosts.automatic(examples, degree, random));
    boolean whitens = grid().stream().anyMatch(candidate -> candidate.whitening() > 0);
    Span plain = Span.of(examples.vectors());
    Span.Packed packed = whitens ? plain.packPrincipal() : plain.pack();
    Span span = packed.span();
    PackedVectors features = packed.coordinates();
    double[] variances = features.variances();
    Map<Double, RegularisationPath> paths = new HashMap<>();
    return new Solutions() {
      @Override
      public Solution solve(int index) {
        return averaged
            ? mean(grid().stream().map(this::solve).toList())
            : solve(grid().get(index));
      }

      private Solution solve(Candidate candidate) {
        RegularisationPath path =
            paths.computeIfAbsent(
                candidate.whitening(),
                whitening -> path(features, variances, whitening, costs, effort, random));
        double mu = settings.fixedMu().orElseGet(() -> path.muScale() * candidate.fraction());
        if (settings.descendsAsTheThesis()) {
          return ThesisDescent.solve(
              path.objective(),
              span,
              examples.vectors().width(),
              mu,
              settings.steps().orElse(16),
              new SplittableRandom(seed));
        }
        Solution reduced = path.solver().solve(mu);
        return new Solution(
            span.expand(path.objective().features().onPacked(reduced.b())), reduced.report());
      }

      @Override
      public void close() {
        features.close();
      }
    };
  }

  /**
   * The mean of the metrics. The mean of their bounds is a bound on the mean of their objectives.
   */
  private static Solution mean(List<Solution> each) {
    DMatrixRMaj stacked = each.stream().map(Solution::b).reduce(Dense::stack).orElseThrow();
    DMatrixRMaj b =
        Dense.scaleRows(Dense.orthogonalRows(stacked, 1e-7), row -> 1 / Math.sqrt(each.size()));
    List<SolverReport> reports = each.stream().map(Solution::report).toList();
    return new Solution(
        b,
        new SolverReport(
            reports.stream().mapToDouble(SolverReport::objective).sum() / each.size(),
            reports.stream().mapToDouble(SolverReport::lowerBound).sum() / each.size(),
            b.numRows,
            reports.stream().mapToInt(SolverReport::iterations).sum(),
            reports.stream().allMatch(SolverReport::converged)));
  }

  /**
   * The problem for one strength of whitening, solved for each mu in turn from the previous
   * solution.
   *
   * @param muScale the value of which a tuned mu is a fraction
   */
  private record RegularisationPath(GlrObjective objective, LowRankSolver solver, double muScale) {}

  private RegularisationPath path(
      PackedVectors features,
      double[] variances,
      double whitening,
      WeightedEdges costs,
      Trainer.Effort effort,
      SplittableRandom random) {
    double total = Math.max(Double.MIN_NORMAL, Arrays.stream(variances).sum());
    GlrObjective objective =
        new GlrObjective(
            new ScaledVectors(
                features,
                Arrays.stream(variances)
                    .map(variance -> 1 / Math.sqrt(1 + whitening * (variance / total)))
                    .toArray()),
            costs);
    // Metrics that will be averaged need not be solved precisely.
    boolean full = effort == Trainer.Effort.FULL;
    return new RegularisationPath(
        objective,
        new LowRankSolver(
            objective, full && !averaged, full, settings.steps().orElse(3000), random),
        settings.fixedMu().isPresent() ? 1 : objective.largestUsefulMu(random));
  }
}
