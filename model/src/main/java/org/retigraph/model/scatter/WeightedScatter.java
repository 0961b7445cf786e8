package org.retigraph.model.scatter;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.OuterProducts;
import org.retigraph.model.linalg.SymmetricMatrix;

/**
 * Sums over nodes with feature vectors f and weights w. A constant feature has exactly its value
 * for its mean, and no scatter.
 *
 * @param weight the sum of w
 * @param mean the weighted mean m
 * @param scatter the sum of {@code w (f - m)(f - m)'}
 */
public record WeightedScatter(double weight, double[] mean, SymmetricMatrix scatter) {
  /** One pass, about the mean of a few nodes, which is near enough to keep the precision. */
  static WeightedScatter of(Vectors vectors, double[] weights) {
    Moments sample = Moments.of(vectors.select(Rows.thinned(Rows.all(vectors.count()), 64)));
    Vectors centred = Moments.centred(vectors, sample.mean());
    double[] shift = new double[vectors.width()];
    Vectors summedWhenRead =
        Vectors.view(
            vectors.count(),
            vectors.width(),
            rows -> {
              DMatrixRMaj block = centred.read(rows);
              for (int i = 0; i < rows.length; i++) {
                Dense.addScaled(shift, weights[rows[i]], Dense.row(block, i));
              }
              return block;
            });
    SymmetricMatrix scatter = SymmetricMatrix.zero(shift.length);
    double unit = Math.sqrt(sample.totalVariance());
    OuterProducts.add(Dense.weighted(summedWhenRead, weights), unit > 0 ? unit : 1, scatter);
    double weight = Arrays.stream(weights).sum();
    double[] mean = sample.mean();
    Dense.addScaled(mean, 1 / weight, shift);
    return new WeightedScatter(weight, mean, scatter.addOuter(-1 / weight, shift));
  }

  /** The sums for these weights times a factor, plus another's times its own. */
  WeightedScatter combined(double factor, WeightedScatter other, double otherFactor) {
    double own = factor * weight;
    double theirs = otherFactor * other.weight;
    double[] step = stepTo(other);
    double[] both = mean.clone();
    Dense.addScaled(both, theirs / (own + theirs), step);
    return new WeightedScatter(
        own + theirs,
        both,
        scatter
            .combined(factor, other.scatter, otherFactor)
            .addOuter(own * theirs / (own + theirs), step));
  }

  /** Another's mean less this one. */
  double[] stepTo(WeightedScatter other) {
    double[] step = other.mean.clone();
    Dense.addScaled(step, -1, mean);
    return step;
  }
}
