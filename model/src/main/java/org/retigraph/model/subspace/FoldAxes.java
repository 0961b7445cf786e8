package org.retigraph.model.subspace;

import java.util.List;
import java.util.stream.Stream;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.linalg.Span;
import org.retigraph.model.tuning.Split;

/**
 * All that the search for directions needs to know about the features alone. It is the slow part,
 * and serves every cell.
 *
 * @param mean the mean of all nodes, which the span's coordinates have had taken off
 * @param all the principal axes of all nodes, in those coordinates
 * @param folds the same for each inner fold's training nodes
 */
record FoldAxes(double[] mean, Span span, PrincipalAxes all, List<PrincipalAxes> folds) {
  /** Variance below this share of the largest is lost in the rounding of the subtracted sums. */
  private static final double NOISE = 1e-10;

  static FoldAxes of(Vectors features, List<Split> splits) {
    Span span = Span.of(features);
    Vectors vectors = span.coordinates();
    double[] ones = Vectors.ones(vectors.count());
    WeightedScatter all = WeightedScatter.of(vectors, ones, Rows.all(vectors.count()));
    return new FoldAxes(
        Moments.of(features).mean(),
        span,
        axes(all),
        splits.stream()
            .map(
                split ->
                    split.train().length < vectors.width()
                        ? PrincipalAxes.of(vectors.select(split.train()), vectors.width())
                        : axes(all.keeping(split.train(), vectors, ones)))
            .toList());
  }

  private static PrincipalAxes axes(WeightedScatter sums) {
    Eigen eigen = Blas.eigen(sums.covarianceAbout(sums.mean())).above(NOISE);
    return new PrincipalAxes(sums.mean(), eigen.vectors(), eigen.values());
  }

  /** Whether the features vary in every fold. */
  boolean vary() {
    return Stream.concat(Stream.of(all), folds.stream())
        .allMatch(axes -> axes.variances().length > 0);
  }
}
