package org.retigraph.model.metric;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.State;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.linalg.Dense;

/** The thesis's method: build a graph, learn its metric, and let neighbours vote. */
public record GraphTrainer(MetricLearner learner, GraphSettings graph) implements Trainer {
  @Override
  public List<String> candidates() {
    return learner.candidates();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    Examples joined = examples.edges().isPresent() ? examples : join(examples, seed);
    boolean rejoin = examples.edges().isEmpty() && graph.edges() == EdgeRule.NEAREST;
    MetricLearner.Solutions solutions = learner.start(joined, rejoin ? Effort.ROUGH : effort, seed);
    return new Fits() {
      @Override
      public Fit fit(int candidate) {
        MetricLearner.Solution solution = solutions.solve(candidate);
        if (rejoin) {
          DMatrixRMaj points = Dense.project(examples.vectors(), solution.b()).toMatrix();
          Edges nearest =
              Graphs.nearest(partners(examples), points, (graph.trainingDegree() + 1) / 2);
          try (MetricLearner.Solutions again =
              learner.start(examples.withEdges(nearest), effort, seed)) {
            solution = again.solve(candidate);
          }
        }
        return new Fit(
            GraphModel.of(solution.b(), examples, graph, seed), Optional.of(solution.report()));
      }

      @Override
      public void close() {
        solutions.close();
      }
    };
  }

  /** The nearest rule needs a metric, so it first learns one on the learner's own graph. */
  private Examples join(Examples examples, long seed) {
    return switch (graph.edges()) {
      case AUTO, NEAREST -> examples;
      case COMPLETE -> examples.withEdges(Graphs.complete(examples.count()));
      case RANDOM ->
          examples.withEdges(
              Graphs.random(
                  partners(examples), graph.trainingDegree(), new SplittableRandom(seed)));
      case TIME ->
          examples.withEdges(
              Graphs.byTime(partners(examples), examples.nodes().times(), graph.trainingDegree()));
    };
  }

  private Partners partners(Examples examples) {
    return graph.unlikeOnly() ? Partners.unlike(examples.labels()) : Partners.any(examples.count());
  }

  @Override
  public Model restore(State state) {
    return GraphModel.restore(state, graph);
  }
}
