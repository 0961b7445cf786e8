package org.retigraph.model.graph;

import java.util.Optional;

/**
 * The shape of the similarity graph.
 *
 * @param dt D_t, the degree among training nodes; if empty, the rule's or the learner's choice
 * @param dv D_v, the degree among validation nodes
 * @param dvt D_vt, a validation node's training neighbours, half from each class; if empty, 52 for
 *     the random, time and nearest rules, and otherwise the whole pool
 * @param unlikeOnly whether D_t is spent only on nodes of different labels
 * @param pool the most training nodes that vote when D_vt is not used
 * @param bandwidth a voter weighs {@code exp(-d / bandwidth^2)}; if empty, it is tuned along with
 *     the learner, or is 1 if the learner has nothing to tune
 */
public record GraphSettings(
    EdgeRule edges,
    Optional<Integer> dt,
    int dv,
    Optional<Integer> dvt,
    boolean unlikeOnly,
    int pool,
    Optional<Double> bandwidth) {
  public static final GraphSettings DEFAULT =
      new GraphSettings(
          EdgeRule.AUTO, Optional.empty(), 0, Optional.empty(), false, 6500, Optional.empty());

  public GraphSettings {
    if (dt.orElse(1) < 1 || dv < 0 || dvt.orElse(2) < 2 || pool < 2) {
      throw new IllegalArgumentException(
          "dt must be at least 1, dv at least 0, and dvt and pool at least 2");
    }
    if (!(bandwidth.orElse(1.0) > 0)) {
      throw new IllegalArgumentException("bandwidth must be above 0");
    }
  }

  /** D_t for the rules that need one. */
  public int trainingDegree() {
    return dt.orElse(20);
  }

  /** D_vt, unless a whole pool votes. The complete rule takes no notice of degrees. */
  public Optional<Integer> crossDegree() {
    return switch (edges) {
      case COMPLETE -> Optional.empty();
      case AUTO -> dvt;
      case RANDOM, TIME, NEAREST -> dvt.or(() -> Optional.of(52));
    };
  }

  /** The thesis's graph for the retina, in place of whatever is left to choose. */
  public GraphSettings orThesis() {
    return new GraphSettings(
        edges == EdgeRule.AUTO ? EdgeRule.TIME : edges,
        dt.or(() -> Optional.of(50)),
        dv,
        dvt,
        true,
        pool,
        bandwidth.or(() -> Optional.of(1.0)));
  }
}
