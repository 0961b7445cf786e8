package org.retigraph.model.subspace;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Related;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.model.scatter.FoldScatters;
import org.retigraph.model.tuning.InnerScore;
import org.retigraph.model.tuning.Split;

/**
 * A few directions in which to learn a graph's metric, with the training nodes placed along them.
 *
 * <p>Among a thousand noisy features, a metric finds directions that set the firing frames apart by
 * chance. New frames do not share that luck, so all of them land nearer to the silent voters. Hence
 * the directions are few, and each node is placed by those of an inner fold that did not train on
 * it. The voters then lie where new frames will.
 *
 * @param directions one row for each; a vector f lies at {@code directions (f - mean)}
 * @param examples with those places as their features; any that no fold held out are missing
 */
public record Subspace(double[] mean, DMatrixRMaj directions, Examples examples) {
  /** Empty if there are too few examples for any inner fold, or the features never vary. */
  public static Optional<Subspace> of(Examples examples, List<Split> splits, long seed) {
    if (examples.vectors().width() <= DirectionSearch.MOST_DIRECTIONS) {
      return whitened(examples);
    }
    if (splits.isEmpty()) {
      return Optional.empty();
    }
    FoldScatters scatters = FoldScatters.of(examples, splits.stream().map(Split::train).toList());
    if (!scatters.vary()) {
      return Optional.empty();
    }
    // Related targets lend their spikes only if the inner folds show that this helps.
    List<DirectionSearch> searches =
        Stream.concat(Stream.of(examples.labels().shares()), withRelated(examples).stream())
            .map(weights -> new DirectionSearch(examples, weights, splits, scatters, seed))
            .toList();
    double[] scores = searches.stream().mapToDouble(DirectionSearch::innerScore).toArray();
    return Optional.of(searches.get(InnerScore.simplestOfTheBest(scores)).subspace());
  }

  /** The weighted mean of the target's labels and those of its related targets, if it has any. */
  private static Optional<double[]> withRelated(Examples examples) {
    if (examples.related().isEmpty()) {
      return Optional.empty();
    }
    double[] sums = examples.labels().shares();
    examples
        .related()
        .forEach(target -> Dense.addScaled(sums, target.weight(), target.labels().shares()));
    double total = 1 + examples.related().stream().mapToDouble(Related::weight).sum();
    return Optional.of(Arrays.stream(sums).map(sum -> sum / total).toArray());
  }

  /** So few features can all be kept. The labels play no part, so nothing need be held out. */
  private static Optional<Subspace> whitened(Examples examples) {
    PrincipalAxes axes = PrincipalAxes.of(examples.vectors(), examples.vectors().width());
    double[] variances = axes.variances();
    // The floor keeps rounding noise along an axis without variance from being blown up.
    double floor = 1e-3 * Arrays.stream(variances).sum();
    DMatrixRMaj directions =
        Dense.scaleRows(axes.axes().copy(), k -> 1 / Math.sqrt(variances[k] + floor));
    if (directions.numRows == 0) {
      return Optional.empty();
    }
    Vectors places = Dense.project(Moments.centred(examples.vectors(), axes.mean()), directions);
    return Optional.of(
        new Subspace(axes.mean(), directions, examples.withVectors(places.keptIfSmall())));
  }
}
