package org.retigraph.model.metric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.AutoEdges;
import org.retigraph.model.graph.CompleteEdges;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.subspace.Subspace;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.VotingTrainer;

/**
 * The thesis's method: build a graph, learn its metric, and let neighbours vote.
 *
 * <p>A learner makes M just large enough to tell the training nodes apart, and a softer vote often
 * carries over better to new ones. So when the learner is tuned, the vote's bandwidth is too.
 */
public record GraphTrainer(MetricLearner learner, GraphSettings graph, boolean graded)
    implements VotingTrainer {
  private static final List<Double> FOR_CLASSES = List.of(2.0, 1.0);

  /** A graded signal has peaks, which a soft vote flattens. */
  private static final List<Double> FOR_SIGNALS = List.of(2.0, 1.0, 0.5, 0.25);

  public GraphTrainer(MetricLearner learner, GraphSettings graph) {
    this(learner, graph, false);
  }

  /** The vote weighs a neighbour by {@code exp(-d / bandwidth^2)}. Each is half of the last. */
  private List<Double> bandwidths() {
    return graph
        .bandwidth()
        .map(List::of)
        .orElseGet(
            () ->
                learner.candidates().size() == 1
                    ? List.of(1.0)
                    : graded ? FOR_SIGNALS : FOR_CLASSES);
  }

  @Override
  public void loadLibraries() {
    learner.loadLibraries();
  }

  @Override
  public Trainer suitedTo(Examples examples) {
    return new GraphTrainer(learner, graph, examples.labels().graded());
  }

  @Override
  public Optional<Narrowed> narrow(Examples examples, List<Split> splits, long seed) {
    // A graph that the caller brings says which differences matter, along any feature.
    if (learner.onAllFeatures() || examples.edges().isPresent()) {
      return Optional.empty();
    }
    return Subspace.of(examples, splits, seed)
        .filter(subspace -> subspace.examples().labels().vary())
        .map(
            subspace ->
                new Narrowed(
                    subspace.examples(), model -> ((GraphModel) model).onFeatures(subspace)));
  }

  @Override
  public boolean needsThreshold() {
    return !learner.asTheThesis();
  }

  @Override
  public List<String> candidates() {
    return learner.candidates().stream()
        .flatMap(
            setting -> bandwidths().stream().map(bandwidth -> setting + " bandwidth=" + bandwidth))
        .toList();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    boolean byRule = examples.edges().isEmpty() && !(graph.edges() instanceof AutoEdges);
    boolean rejoin = byRule && graph.edges().needsMetric();
    // Examples without edges get the learner's own graph.
    Examples joined = byRule && !rejoin ? join(examples, examples.vectors(), seed) : examples;
    MetricLearner.Solutions solutions = learner.start(joined, rejoin ? Effort.ROUGH : effort, seed);
    return new Fits() {
      private int solved = -1;
      private @Nullable GraphModel model;
      private Optional<SolverReport> report = Optional.empty();

      @Override
      public Fit fit(int candidate) {
        int setting = candidate / bandwidths().size();
        if (model == null || setting != solved) {
          MetricLearner.Solution first = solutions.solve(setting);
          MetricLearner.Solution solution =
              rejoin ? solveAgain(first, examples, setting, effort, seed) : first;
          solved = setting;
          model = GraphModel.of(solution.b(), examples, graph, seed);
          report = Optional.of(solution.report());
        }
        return new Fit(model.widened(bandwidths().get(candidate % bandwidths().size())), report);
      }

      /** One metric's bandwidths are scored together. */
      @Override
      public IntFunction<Scored> scoring(Nodes heldOut) {
        int count = bandwidths().size();
        Map<Integer, List<double[]>> bySetting = new HashMap<>();
        return candidate -> {
          List<double[]> scores =
              bySetting.computeIfAbsent(
                  candidate / count,
                  setting ->
                      ((GraphModel) fit(setting * count).model())
                          .scoresAsItNarrows(heldOut, count));
          return new Scored(fit(candidate), scores.get(candidate % count));
        };
      }

      @Override
      public void close() {
        solutions.close();
      }
    };
  }

  /** Builds the training graph, with the nodes at some points. */
  private Examples join(Examples examples, Vectors points, long seed) {
    // D_t is what unlike-only spends on different labels, and the complete graph has no D_t.
    boolean unlikeOnly = graph.unlikeOnly() && !(graph.edges() instanceof CompleteEdges);
    return examples.withEdges(
        graph.join(
            new Nodes(points, examples.nodes().times()),
            unlikeOnly ? Partners.unlike(examples.labels()) : Partners.any(examples.labels()),
            graph.trainingDegree(),
            new SplittableRandom(seed)));
  }

  /** Builds the graph under a first metric, and learns the metric again on that. */
  private MetricLearner.Solution solveAgain(
      MetricLearner.Solution first, Examples examples, int setting, Effort effort, long seed) {
    Examples joined = join(examples, Dense.project(examples.vectors(), first.b()), seed);
    try (MetricLearner.Solutions again = learner.start(joined, effort, seed)) {
      return again.solve(setting);
    }
  }

  @Override
  public Model restore(State state) {
    return GraphModel.restore(state, graph);
  }
}
