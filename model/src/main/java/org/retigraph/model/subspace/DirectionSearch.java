package org.retigraph.model.subspace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.retigraph.model.baseline.linear.PenaltySettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.scatter.ClassScatters;
import org.retigraph.model.scatter.FoldScatters;
import org.retigraph.model.tuning.InnerScore;
import org.retigraph.model.tuning.Split;

/**
 * Finds a {@link Subspace}: the filter of a ridge regression, and those directions of the
 * spike-triggered covariance that the inner folds bear out.
 */
final class DirectionSearch {
  /** The most excitatory directions, and the most suppressive ones. */
  private static final int OF_EACH_KIND = 4;

  static final int MOST_DIRECTIONS = 1 + 2 * OF_EACH_KIND;

  /** The linear filter's penalties are those of {@code ridge}. */
  private static final List<Double> PENALTIES = PenaltySettings.DEFAULT.penalties();

  /** From weak whitening to strong, as fractions of the features' total variance. */
  private static final List<Double> COVARIANCE_PENALTIES = List.of(3e-2, 3e-3, 3e-4);

  private final Examples examples;
  private final Span span;
  private final SplittableRandom random;
  private final TriggeredMoments all;
  private final List<Fold> folds = new ArrayList<>();

  /** The held-out nodes, fold after fold. */
  private final int[] heldOut;

  /** A linear filter for each penalty, and its inner score. */
  private final Found filters;

  private final double[] filterScores;

  /** The moments of a fold's training nodes, and its held-out nodes. */
  private record Fold(TriggeredMoments moments, int[] test) {}

  /**
   * Directions, each a row of weights on the span's coordinates.
   *
   * @param ofFolds as each fold found them
   * @param places for each fold, its held-out nodes' places along them, with a column for each node
   */
  private record Found(List<DMatrixRMaj> ofFolds, List<DMatrixRMaj> places) {
    Found select(int[] directions) {
      return new Found(
          ofFolds.stream().map(rows -> Dense.rows(rows, directions)).toList(),
          places.stream().map(own -> Dense.rows(own, directions)).toList());
    }

    /** All held-out nodes' places along one direction. */
    double[] along(int direction) {
      return places.stream()
          .flatMapToDouble(own -> Arrays.stream(Dense.row(own, direction)))
          .toArray();
    }
  }

  /** How many covariance directions of each kind one penalty gave. */
  private record Supported(int penalty, int excitatory, int suppressive, double unexplained) {}

  /**
   * Fits the linear filters.
   *
   * @param weights for each node, its weight in the triggered moments, from 0 to 1
   */
  DirectionSearch(
      Examples examples, double[] weights, List<Split> splits, FoldScatters scatters, long seed) {
    this.examples = examples;
    span = scatters.span();
    random = new SplittableRandom(seed);
    List<ClassScatters> sums = scatters.byClass(weights);
    IntFunction<TriggeredMoments> moments =
        set -> new TriggeredMoments(sums.get(set), penalty -> scatters.whitening(set, penalty));
    all = moments.apply(splits.size());
    for (int k = 0; k < splits.size(); k++) {
      folds.add(new Fold(moments.apply(k), splits.get(k).test()));
    }
    heldOut = splits.stream().flatMapToInt(split -> Arrays.stream(split.test())).toArray();
    filters = find(k -> folds.get(k).moments().linear(PENALTIES));
    filterScores = innerScores(filters);
  }

  /** How well the best linear filter predicts the held-out labels, as {@link InnerScore#of}. */
  double innerScore() {
    return Arrays.stream(filterScores).max().orElseThrow();
  }

  Subspace subspace() {
    int best = InnerScore.simplestOfTheBest(filterScores);
    Found linear = filters.select(new int[] {best});
    DMatrixRMaj directions = all.linear(List.of(PENALTIES.get(best)));
    DMatrixRMaj places = joined(linear.places());

    Found changed =
        find(k -> changed(folds.get(k).moments(), COVARIANCE_PENALTIES, linear.ofFolds().get(k)));
    Supported supported =
        IntStream.range(0, COVARIANCE_PENALTIES.size())
            .mapToObj(penalty -> supported(changed, penalty, linear.along(0)))
            .min(Comparator.comparingDouble(Supported::unexplained))
            .orElseThrow();
    if (supported.excitatory() + supported.suppressive() > 0) {
      DMatrixRMaj ofAll =
          changed(all, List.of(COVARIANCE_PENALTIES.get(supported.penalty())), directions);
      int offset = supported.penalty() * 2 * OF_EACH_KIND;
      for (int[] kind :
          List.of(
              IntStream.range(0, supported.excitatory()).toArray(),
              IntStream.range(OF_EACH_KIND, OF_EACH_KIND + supported.suppressive()).toArray())) {
        DMatrixRMaj own = Dense.rows(ofAll, kind);
        Found ofKind = changed.select(Arrays.stream(kind).map(row -> offset + row).toArray());
        directions = Dense.stack(directions, own);
        places = Dense.stack(places, aligned(ofKind, own));
      }
    }
    return standardised(directions, places);
  }

  private DMatrixRMaj changed(
      TriggeredMoments moments, List<Double> penalties, DMatrixRMaj linear) {
    return moments.changed(penalties, linear, OF_EACH_KIND, random);
  }

  /** Places each fold's held-out nodes along its own directions. */
  private Found find(IntFunction<DMatrixRMaj> directionsOfFold) {
    List<DMatrixRMaj> directions =
        IntStream.range(0, folds.size()).mapToObj(directionsOfFold).toList();
    List<DMatrixRMaj> places = new ArrayList<>();
    for (int k = 0; k < folds.size(); k++) {
      Vectors test = span.coordinates().select(folds.get(k).test());
      places.add(
          CommonOps_DDRM.transpose(folds.get(k).moments().place(test, directions.get(k)), null));
    }
    return new Found(directions, places);
  }

  private double[] innerScores(Found found) {
    List<Labels> labels =
        folds.stream().map(fold -> examples.labels().select(fold.test())).toList();
    return IntStream.range(0, PENALTIES.size())
        .mapToDouble(
            k ->
                InnerScore.of(
                    found.places().stream().map(own -> Dense.row(own, k)).toList(), labels))
        .toArray();
  }

  /** Takes one penalty's directions of each kind in turn, until one fails on the held-out nodes. */
  private Supported supported(Found changed, int penalty, double[] linear) {
    int[] foldOfNode =
        IntStream.range(0, folds.size())
            .flatMap(k -> Arrays.stream(folds.get(k).test()).map(node -> k))
            .toArray();
    HeldOutEvidence evidence =
        new HeldOutEvidence(examples.labels().select(heldOut).shares(), foldOfNode, linear);
    int[] counts = new int[2];
    for (int kind = 0; kind < 2; kind++) {
      int first = (2 * penalty + kind) * OF_EACH_KIND;
      while (counts[kind] < OF_EACH_KIND
          && evidence.accept(changed.along(first + counts[kind]), kind == 0 ? 1 : -1)) {
        counts[kind]++;
      }
    }
    return new Supported(penalty, counts[0], counts[1], evidence.unexplained());
  }

  /**
   * Eigenvectors have no sign, and those of like eigenvalues mix. So each fold's places are turned
   * by the rotation that brings its directions nearest to the target's (orthogonal Procrustes).
   */
  private DMatrixRMaj aligned(Found found, DMatrixRMaj target) {
    List<DMatrixRMaj> turned = new ArrayList<>();
    for (int k = 0; k < folds.size(); k++) {
      DMatrixRMaj overlap = all.covariance(target, found.ofFolds().get(k));
      // With overlap = U S V', the rotation U V' is (overlap overlap')^(-1/2) overlap.
      Eigen square = Blas.eigen(Blas.gram(overlap, false)).above(1e-12);
      DMatrixRMaj root = square.scaled(value -> Math.pow(value, -0.25));
      turned.add(Blas.times(Blas.times(Blas.gram(root, true), overlap), found.places().get(k)));
    }
    return joined(turned);
  }

  /** Scales each direction to give the held-out nodes unit variance, and puts those in order. */
  private Subspace standardised(DMatrixRMaj directions, DMatrixRMaj places) {
    int[] order = Rows.sortedBy(Rows.asDoubles(heldOut));
    DMatrixRMaj byNode = Dense.rows(CommonOps_DDRM.transpose(places, null), order);
    double[] factors =
        Arrays.stream(Moments.of(Vectors.of(byNode)).deviation())
            .map(deviation -> deviation > 0 ? 1 / deviation : 0)
            .toArray();
    return new Subspace(
        span.vectorAt(all.sums().all().mean()),
        Dense.scaleRows(span.expand(directions), k -> factors[k]),
        examples
            .select(Rows.pick(heldOut, order))
            .withVectors(Vectors.of(Dense.scaleColumns(byNode, factors))));
  }

  /** The folds' columns side by side. */
  private static DMatrixRMaj joined(List<DMatrixRMaj> parts) {
    return CommonOps_DDRM.concatColumnsMulti(parts.toArray(DMatrixRMaj[]::new));
  }
}
