package org.retigraph.model.glmnn;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.metric.MetricLearner;

/**
 * GLMNN, graph-based large margin nearest neighbour: learns a metric under which a node is close to
 * its neighbours of the same label, and farther by a margin from those of the other label.
 *
 * <p>It minimises Equation 63 plus {@code mu tr(M)}. The thesis has no such penalty, but with more
 * features than edges its objective overfits and falls to 0.
 *
 * @param degree the mean degree of the graph that it builds when given none; if empty, it depends
 *     on the method
 */
public record Glmnn(Method method, GlmnnSettings settings, Optional<Integer> degree)
    implements MetricLearner {
  /** The values of mu to try, as fractions of the least one at which M = 0 is optimal. */
  private static final List<Double> FRACTIONS =
      List.of(0.5, 0.15, 0.05, 0.015, 0.005, 0.0015, 0.0005);

  /** How M is kept positive semi-definite. */
  public enum Method {
    /** Exactly, as a semi-definite program (Equation 68). */
    SDP,
    /** Approximately, by Gershgorin disc perfect alignment (Equation 75). */
    GDPA
  }

  @Override
  public void loadLibraries() {
    Blas.load();
    if (method == Method.GDPA) {
      com.google.ortools.Loader.loadNativeLibraries();
    }
  }

  @Override
  public boolean onAllFeatures() {
    return settings.mu().isPresent();
  }

  @Override
  public List<String> candidates() {
    return settings.mu().isPresent()
        ? List.of("mu=" + settings.mu().get())
        : FRACTIONS.stream().map(fraction -> "mu=" + fraction + " of the largest useful").toList();
  }

  @Override
  public Solutions start(Examples examples, Trainer.Effort effort, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int meanDegree = degree.orElse(method == Method.SDP ? 20 : 8);
    Triplets triplets =
        Triplets.of(
            examples.edges().orElseGet(() -> MixedGraph.of(examples.labels(), meanDegree, random)),
            examples.labels());
    Vectors vectors = examples.vectors();
    if (method == Method.GDPA) {
      GdpaSolver.requireSmall(vectors.width(), triplets.count(), effort);
      // Gershgorin discs depend on the basis, so the features must not be rotated as for SDP.
      MarginProblem problem =
          problem(Moments.centred(vectors, Moments.of(vectors).mean()), triplets);
      return solutions(
          problem,
          whitening -> new GdpaSolver(problem, whitening, effort, settings),
          DMatrixRMaj::copy);
    }
    Span span = Span.of(vectors);
    MarginProblem problem = problem(span.coordinates(), triplets);
    return solutions(
        problem,
        whitening -> new SdpSolver(problem, whitening, effort, settings.steps(), random),
        span::expand);
  }

  private MarginProblem problem(Vectors centred, Triplets triplets) {
    return new MarginProblem(centred.keptIfSmall(), triplets, settings.rho(), settings.gamma());
  }

  private Solutions solutions(
      MarginProblem problem,
      Function<Whitening, MarginSolver> newSolver,
      UnaryOperator<DMatrixRMaj> onFeatures) {
    double muScale = settings.mu().orElseGet(problem::largestUsefulMu);
    MarginSolver solver = newSolver.apply(new Whitening(problem, muScale > 0));
    return new Solutions() {
      @Override
      public Solution solve(int candidate) {
        Solution found =
            solver.solve(settings.mu().isPresent() ? muScale : muScale * FRACTIONS.get(candidate));
        return new Solution(onFeatures.apply(found.b()), found.report());
      }

      @Override
      public void close() {
        solver.close();
      }
    };
  }
}
