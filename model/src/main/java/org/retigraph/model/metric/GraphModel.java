package org.retigraph.model.metric;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.Voter;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.graph.Propagation;
import org.retigraph.model.graph.Vote;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.subspace.Subspace;

/** Scores nodes by their neighbours' labels under a learned metric (Equation 85). */
public final class GraphModel implements Model {
  private final DMatrixRMaj b;
  private final double[] origin;
  private final Voters voters;
  private final GraphSettings graph;
  private final int seed;

  private GraphModel(DMatrixRMaj b, double[] origin, Voters voters, GraphSettings graph, int seed) {
    State.require(
        origin.length == b.numCols && voters.points().numCols == b.numRows,
        "the metric does not fit the voters");
    this.b = b;
    this.origin = origin;
    this.voters = voters;
    this.graph = graph;
    this.seed = seed;
  }

  /** The model with metric B'B; it takes ownership of B. */
  public static GraphModel of(DMatrixRMaj b, Examples examples, GraphSettings graph, long seed) {
    Pool pool =
        graph.crossDegree().isPresent()
            ? Pool.hard(examples.labels())
            : Pool.weighted(examples, Math.min(examples.count(), graph.edges().poolSize(graph)));
    Nodes nodes = examples.nodes().select(pool.rows());
    // Any point amid the data will do: it only keeps distances precise.
    double[] origin =
        Moments.of(nodes.vectors().select(Rows.thinned(Rows.all(nodes.count()), 64))).mean();
    Voters voters = new Voters(embed(nodes.vectors(), origin, b), nodes.times(), pool.weights());
    return new GraphModel(b, origin, voters, graph, Long.hashCode(seed));
  }

  /** The same model with M divided by the square of a bandwidth. */
  GraphModel widened(double bandwidth) {
    if (bandwidth == 1) {
      return this;
    }
    Voters nearer =
        new Voters(
            Dense.scaleRows(voters.points().copy(), row -> 1 / bandwidth),
            voters.times(),
            voters.weights());
    return new GraphModel(
        Dense.scaleRows(b.copy(), row -> 1 / bandwidth), origin, nearer, graph, seed);
  }

  /** This model of places in a subspace, as one of the features from which those come. */
  GraphModel onFeatures(Subspace subspace) {
    Vectors fromZero =
        Moments.centred(
            Vectors.of(voters.points()),
            embed(Vectors.of(new DMatrixRMaj(1, origin.length)), origin, b).data);
    return new GraphModel(
        Blas.times(b, subspace.directions()),
        subspace.mean(),
        new Voters(fromZero.toMatrix(), voters.times(), voters.weights()),
        graph,
        seed);
  }

  static GraphModel restore(State state, GraphSettings graph) {
    double[] times = state.vector("voter_times");
    ClassWeights weights =
        new ClassWeights(
            state.vector("voter_firing", times.length), state.vector("voter_silent", times.length));
    return new GraphModel(
        state.matrix("B"),
        state.vector("origin"),
        new Voters(state.matrix("voter_points"), times, weights),
        graph,
        (int) state.number("seed"));
  }

  @Override
  public State state() {
    return State.EMPTY
        .with("B", b)
        .with("origin", origin)
        .with("voter_points", voters.points())
        .with("voter_times", voters.times())
        .with("voter_firing", voters.weights().firing())
        .with("voter_silent", voters.weights().silent())
        .with("seed", seed);
  }

  private static DMatrixRMaj embed(Vectors vectors, double[] origin, DMatrixRMaj b) {
    return Dense.project(Moments.centred(vectors, origin), b).toMatrix();
  }

  @Override
  public double[] score(Nodes nodes) {
    DMatrixRMaj queries = embed(nodes.vectors(), origin, b);
    SplittableRandom random = new SplittableRandom(seed).split();
    List<Vote> votes = voters.votes(queries, nodes.times(), graph, random);
    if (graph.dv() == 0) {
      return votes.stream().mapToDouble(Vote::score).toArray();
    }
    Edges edges =
        graph.join(
            new Nodes(Vectors.of(queries), nodes.times()),
            Partners.any(nodes.count()),
            graph.dv(),
            random);
    return Propagation.scores(votes, edges, WeightedEdges.squaredLengths(edges, queries));
  }

  /** The scores with bandwidths of 1, 1/2, 1/4 and so on. */
  List<double[]> scoresAsItNarrows(Nodes nodes, int bandwidths) {
    if (graph.crossDegree().isPresent() || graph.dv() > 0) {
      return IntStream.range(0, bandwidths)
          .mapToObj(k -> widened(Math.pow(0.5, k)).score(nodes))
          .toList();
    }
    return Vote.ofAll(
            embed(nodes.vectors(), origin, b), voters.points(), voters.weights(), bandwidths)
        .stream()
        .map(votes -> votes.stream().mapToDouble(Vote::score).toArray())
        .toList();
  }

  @Override
  public Optional<DMatrixRMaj> directions() {
    return Optional.of(b.copy());
  }

  @Override
  public List<Voter> voters(double[] vector) {
    DMatrixRMaj query = embed(Vectors.of(Dense.asRow(vector)), origin, b);
    ClassWeights weights = voters.weights();
    return IntStream.range(0, weights.count())
        .mapToObj(
            j ->
                new Voter(
                    voters.times()[j],
                    Dense.squaredDistance(query, 0, voters.points(), j),
                    weights.firing()[j],
                    weights.silent()[j]))
        .toList();
  }
}
