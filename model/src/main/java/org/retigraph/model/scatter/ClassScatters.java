package org.retigraph.model.scatter;

import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.SymmetricMatrix;

/**
 * The sums of some nodes as examples of firing, with weights p, and of silence, with 1 - p. Only
 * the rarer class is summed; the other is what that leaves of all nodes.
 */
public record ClassScatters(WeightedScatter all, WeightedScatter rarer, boolean rarerFires) {
  /** The sums when each class's weights are scaled to a total. */
  public WeightedScatter weighing(double firing, double silent) {
    double ofRarer = (rarerFires ? firing : silent) / rarer.weight();
    double ofOther = (rarerFires ? silent : firing) / otherWeight();
    return all.combined(ofOther, rarer, ofRarer - ofOther);
  }

  /** The mean of the firing nodes less that of the silent ones, as a row. */
  public DMatrixRMaj contrast() {
    return Dense.scaleRows(
        Dense.asRow(all.stepTo(rarer)), row -> sign() * all.weight() / otherWeight());
  }

  /**
   * The covariance of the firing nodes, about the mean of all nodes, less the covariance of all
   * nodes; in units of the total variance.
   */
  public SymmetricMatrix change() {
    // The two classes' changes, each times its weight, sum to 0.
    double factor =
        (rarerFires ? 1 : -rarer.weight() / otherWeight()) * all.weight() / all.scatter().trace();
    return rarer
        .scatter()
        .combined(factor / rarer.weight(), all.scatter(), -factor / all.weight())
        .addOuter(factor, all.stepTo(rarer));
  }

  private int sign() {
    return rarerFires ? 1 : -1;
  }

  private double otherWeight() {
    return all.weight() - rarer.weight();
  }
}
