package org.retigraph.model.graph;

import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;

/** Which nodes may be joined: any two, or only two of different classes. */
public final class Partners {
  private final int[] sides;
  private final boolean across;
  private final Optional<Labels> labels;

  private Partners(int[] sides, boolean across, Optional<Labels> labels) {
    this.sides = sides;
    this.across = across;
    this.labels = labels;
  }

  /** Any two of some nodes whose labels are not known. */
  public static Partners any(int count) {
    return new Partners(new int[count], false, Optional.empty());
  }

  /** Any two of some training nodes. */
  public static Partners any(Labels labels) {
    return new Partners(new int[labels.count()], false, Optional.of(labels));
  }

  public static Partners unlike(Labels labels) {
    return new Partners(
        IntStream.range(0, labels.count()).map(node -> labels.positive(node) ? 1 : 0).toArray(),
        true,
        Optional.of(labels));
  }

  /** The nodes' labels; empty for validation nodes. */
  public Optional<Labels> labels() {
    return labels;
  }

  public boolean mayJoin(int first, int second) {
    return first != second && wantedSide(first) == side(second);
  }

  int count() {
    return sides.length;
  }

  int side(int node) {
    return sides[node];
  }

  int wantedSide(int node) {
    return across ? 1 - sides[node] : sides[node];
  }
}
