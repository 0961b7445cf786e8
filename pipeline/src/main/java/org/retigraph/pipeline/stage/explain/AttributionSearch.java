package org.retigraph.pipeline.stage.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.Voter;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.graph.WeightedEdges;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.transform.Lags;
import org.retigraph.model.transform.Loadings;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.label.LabelPredictor;
import org.retigraph.pipeline.stage.train.label.LabelSet;
import org.retigraph.pipeline.util.Digest;

/**
 * Works out a {@link FeatureAttribution} from a trained model and the frames that it was trained
 * on.
 */
public final class AttributionSearch {
  private static final int VOTERS = 5;
  private static final int CONFUSING = 6;
  private static final int NEIGHBOURS = 10;
  private static final int MOST_GRAPH_NODES = 4000;

  private final LabelPredictor predictor;
  private final Optional<Loadings> loadings;
  private final Dataset data;
  private final TrainingLabels training;
  private final int[] rows;
  private final Labels labels;
  private final Vectors transformed;
  private final double gap;

  /**
   * Prepares to explain.
   *
   * @param training the labels before they were balanced
   * @param trainedOn those of their frames that the balancer kept
   * @param gap frames this near in time to an example do not vote on it, as if it were held out
   */
  public AttributionSearch(
      LabelPredictor predictor,
      Dataset data,
      TrainingLabels training,
      int[] trainedOn,
      double gap) {
    this.predictor = predictor;
    this.data = data;
    this.training = training;
    rows = training.frames();
    this.gap = gap;
    labels = training.labels();
    transformed = predictor.transforms().apply(data.stimuli());
    loadings = predictor.loadings(() -> Moments.of(transformed.select(trainedOn)));
  }

  /** That of a model of all frames, with the labels that it was trained on. */
  static FeatureAttribution of(FoldResult fit, LabelSet set, Resources resources) {
    double[] spikes = Rows.pick(set.label().spikesByFrame(), set.labels().frames());
    String key = set.labels().addTo(new Digest().add("attribution", fit.key()).add(spikes)).hex();
    Supplier<AttributionSearch> search =
        () ->
            new AttributionSearch(
                set.chain().restore(fit.states()),
                fit.job().data(),
                set.labels(),
                set.balanced().frames(),
                fit.job().crossValidation().gap());
    return resources
        .cache()
        .computeIfAbsent(
            new Cache.Key<>("explanations", FeatureAttribution.class, key),
            resources.log(),
            () -> search.get().find(spikes));
  }

  /** Takes the weight of each training frame in the triggered average, such as its spikes. */
  public FeatureAttribution find(double[] spikes) {
    int lags = loadings.map(own -> own.byLag().size()).orElse(1);
    double[] average =
        IntStream.range(0, lags)
            .mapToObj(lag -> triggeredAverage(lag, spikes))
            .flatMapToDouble(Arrays::stream)
            .toArray();
    Optional<DMatrixRMaj> directions = predictor.model().directions().filter(b -> b.numRows > 0);
    if (directions.isEmpty()) {
      return new FeatureAttribution(average, Optional.empty(), Optional.empty(), List.of());
    }
    Vectors points = Dense.project(transformed.select(rows), directions.get());
    ClassWeights weights = ClassWeights.of(labels, true);
    double[] contrast = weights.firing().clone();
    Dense.addScaled(contrast, -1, weights.silent());
    return new FeatureAttribution(
        average,
        Optional.of(
            MetricAttribution.of(loadings.orElseThrow(), Dense.weightedSum(points, contrast))),
        example(directions.get()),
        confusing(points));
  }

  private double[] triggeredAverage(int lag, double[] spikes) {
    double mean = Arrays.stream(spikes).average().orElseThrow();
    Vectors earlier =
        Vectors.stacked(data.stimuli().stream().map(own -> Lags.delayed(own, lag)).toList())
            .select(rows);
    double[] sum =
        Dense.weightedSum(
            earlier,
            Arrays.stream(spikes).map(count -> (count / mean - 1) / rows.length).toArray());
    double[] deviation = Moments.of(earlier).deviation();
    return IntStream.range(0, sum.length)
        .mapToDouble(c -> deviation[c] > 0 ? sum[c] / deviation[c] : 0)
        .toArray();
  }

  /** The vote on the frame in which the target fired most reliably. */
  private Optional<FeatureAttribution.Example> example(DMatrixRMaj b) {
    int frame = rows[Rows.largest(labels.shares(), 1)[0]];
    double[] times = data.times();
    Map<Double, Integer> rowAt = new HashMap<>();
    Arrays.stream(rows).forEach(row -> rowAt.put(times[row], row));
    double[] query = transformed.read(new int[] {frame}).data;
    List<Voter> voters =
        predictor.model().voters(query).stream()
            .filter(voter -> Math.abs(voter.time() - times[frame]) > gap)
            .toList();
    // With equal times in a table, a voter's row cannot be told.
    if (voters.isEmpty() || rowAt.size() < rows.length) {
      return Optional.empty();
    }
    double nearest = voters.stream().mapToDouble(Voter::distance).min().orElseThrow();
    double[] weights =
        voters.stream()
            .mapToDouble(voter -> Math.exp(nearest - voter.distance()) * voter.firing())
            .toArray();
    double total = Math.max(Double.MIN_NORMAL, Arrays.stream(weights).sum());
    List<FeatureAttribution.Ballot> ballots =
        Arrays.stream(Rows.largest(weights, VOTERS))
            .mapToObj(
                k -> {
                  int row = Objects.requireNonNull(rowAt.get(voters.get(k).time()));
                  return new FeatureAttribution.Ballot(
                      row, training.label(row), weights[k] / total);
                })
            .toList();
    // Each feature's part of d, for frames at large less for the strongest voters.
    double[] saved = distanceParts(query, Rows.thinned(rows, 256), b);
    Dense.addScaled(
        saved,
        -1,
        distanceParts(
            query, ballots.stream().mapToInt(FeatureAttribution.Ballot::frame).toArray(), b));
    DMatrixRMaj roots =
        DMatrixRMaj.wrap(
            1,
            saved.length,
            Arrays.stream(saved).map(part -> Math.sqrt(Math.max(0, part))).toArray());
    return Optional.of(
        new FeatureAttribution.Example(
            frame,
            training.label(frame),
            ballots,
            predictor.transforms().back(new Loadings(List.of(roots), false)).importance()));
  }

  /** The mean of {@code delta_c (M delta)_c} over some frames; its sum over c is their mean d. */
  private double[] distanceParts(double[] query, int[] frames, DMatrixRMaj b) {
    DMatrixRMaj deltas = Moments.centred(transformed.select(frames), query).toMatrix();
    CommonOps_DDRM.elementMult(deltas, Blas.times(Blas.timesTransposed(deltas, b), b));
    return Moments.of(Vectors.of(deltas)).mean();
  }

  /** MARGIN: the labels, high-pass filtered on the graph of nearest neighbours under the metric. */
  private List<FeatureAttribution.Confusion> confusing(Vectors points) {
    int[] nodes = Rows.thinned(Rows.all(rows.length), MOST_GRAPH_NODES);
    Edges edges = Graphs.nearest(Partners.any(nodes.length), points.read(nodes), NEIGHBOURS);
    WeightedEdges graph =
        new WeightedEdges(edges, DoubleStream.generate(() -> 1).limit(edges.count()).toArray());
    double[] shares = labels.select(nodes).shares();
    double[] highPass = graph.highPass(DMatrixRMaj.wrap(nodes.length, 1, shares)).data;
    List<FeatureAttribution.Confusion> worst = new ArrayList<>();
    double[] times = data.times();
    for (int node :
        Rows.sortedBy(Arrays.stream(highPass).map(value -> -Math.abs(value)).toArray())) {
      int row = rows[nodes[node]];
      // One burst would otherwise fill the list.
      if (worst.size() < CONFUSING
          && highPass[node] != 0
          && worst.stream().allMatch(other -> Math.abs(times[other.frame()] - times[row]) > gap)) {
        worst.add(
            new FeatureAttribution.Confusion(row, shares[node], shares[node] - highPass[node]));
      }
    }
    return worst;
  }
}
