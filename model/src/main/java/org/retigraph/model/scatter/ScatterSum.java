package org.retigraph.model.scatter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.SymmetricMatrix;

/**
 * Gathers a {@link WeightedScatter} from parts. Their scatter together is that within them, plus
 * that of their means. For one thread.
 */
final class ScatterSum {
  /** Fewer nodes cost less to sum again than their matrix costs to add. */
  private static final int LEAST_NODES = 128;

  private final List<Vectors> points = new ArrayList<>();
  private final List<double[]> weights = new ArrayList<>();

  /** The parts' own scatters, added as they come, since dozens of them would fill the heap. */
  private @Nullable SymmetricMatrix within;

  void add(WeightedScatter part) {
    if (within == null) {
      within = SymmetricMatrix.zero(part.scatter().size());
    }
    Dense.addScaled(within.lower(), 1, part.scatter().lower());
    addNodes(Vectors.of(Dense.asRow(part.mean())), part.weight());
  }

  void addNodes(Vectors nodes, double... theirWeights) {
    points.add(nodes);
    weights.add(theirWeights);
  }

  /** Adds all of this to each of some others, summing it only once unless it is small. */
  void addTo(List<ScatterSum> others) {
    if (within == null && points.stream().mapToInt(Vectors::count).sum() < LEAST_NODES) {
      for (ScatterSum other : others) {
        other.points.addAll(points);
        other.weights.addAll(weights);
      }
    } else {
      WeightedScatter total = total();
      others.forEach(other -> other.add(total));
    }
  }

  /** Something must have been added. */
  WeightedScatter total() {
    WeightedScatter total =
        WeightedScatter.of(
            Vectors.stacked(points), weights.stream().flatMapToDouble(Arrays::stream).toArray());
    if (within != null) {
      Dense.addScaled(total.scatter().lower(), 1, within.lower());
    }
    return total;
  }
}
