package org.retigraph.model.graph;

import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Nodes;

/**
 * The shape of the similarity graph of {@code bglr} and the {@code glmnn} models.
 *
 * @param edges the rule that joins frames. A graph may have at most 20 million edges.
 * @param dt the thesis's D_t, the number of edges at a training frame; by default 20, or the
 *     learner's own choice
 * @param dv D_v, the number of edges between a held-out frame and other held-out frames. With the
 *     rule {@code complete}, any value above 0 joins them all.
 * @param dvt D_vt, the training frames that vote on a held-out frame, half from each class. By
 *     default it is 52 for the rules {@code random}, {@code time} and {@code nearest}, and
 *     otherwise the whole pool.
 * @param unlikeOnly whether D_t is spent only on frames of different labels
 * @param pool the most training frames that vote when D_vt is not used. With the rule {@code
 *     complete}, all vote.
 * @param bandwidth a voter weighs {@code exp(-d / bandwidth^2)}. By default it is tuned along with
 *     the learner, or is 1 if the learner has nothing to tune.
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
          new AutoEdges(), Optional.empty(), 0, Optional.empty(), false, 6500, Optional.empty());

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

  /** D_vt, unless a whole pool votes. */
  public Optional<Integer> crossDegree() {
    return edges.crossDegree(this);
  }

  /** D_vt for the rules that always have one: as given, or the thesis's. */
  Optional<Integer> dvtOrThesis() {
    return dvt.or(() -> Optional.of(52));
  }

  /** The rule's edges between partners. They are checked, because a plug-in can return anything. */
  public Edges join(Nodes nodes, Partners partners, int degree, SplittableRandom random) {
    Edges joined = edges.join(nodes, partners, degree, random);
    Graphs.requireFew(joined.count());
    Edges.Builder kept = new Edges.Builder();
    for (int e = 0; e < joined.count(); e++) {
      int from = joined.from()[e];
      int to = joined.to()[e];
      if (Math.min(from, to) < 0 || Math.max(from, to) >= nodes.count()) {
        throw new DataException(
            "graph.edges="
                + edges.name()
                + " joined nodes "
                + from
                + " and "
                + to
                + ", but there are only "
                + nodes.count()
                + ", counted from 0. Correct its plug-in.");
      }
      if (partners.mayJoin(from, to)) {
        kept.add(from, to);
      }
    }
    return kept.build();
  }

  /** The thesis's graph for the retina, in place of whatever is left to choose. */
  public GraphSettings orThesis() {
    return new GraphSettings(
        edges instanceof AutoEdges ? new TimeEdges() : edges,
        dt.or(() -> Optional.of(50)),
        dv,
        dvt,
        true,
        pool,
        bandwidth.or(() -> Optional.of(1.0)));
  }
}
