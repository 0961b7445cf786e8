package org.retigraph.model.graph;

import java.util.stream.IntStream;
import org.retigraph.model.data.Labels;

/** Which nodes may be joined: any two, or only two with different hard labels. */
public final class Partners {
  private final int[] sides;
  private final boolean across;

  private Partners(int[] sides, boolean across) {
    this.sides = sides;
    this.across = across;
  }

  public static Partners any(int count) {
    return new Partners(new int[count], false);
  }

  public static Partners unlike(Labels labels) {
    return new Partners(sidesOf(labels), true);
  }

  private static int[] sidesOf(Labels labels) {
    return IntStream.range(0, labels.count()).map(node -> labels.positive(node) ? 1 : 0).toArray();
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
