package org.retigraph.model.graph;

import java.util.Arrays;
import org.retigraph.model.data.Rows;

/** Finds the nodes of one class that are nearest in time (Algorithm 4). */
public final class TimeNeighbours {
  private final int[] nodes;
  private final double[] times;

  /** Prepares a search among {@code members}, which index {@code allTimes}. */
  public TimeNeighbours(int[] members, double[] allTimes) {
    nodes = Rows.pick(members, Rows.sortedBy(Rows.pick(allTimes, members)));
    times = Rows.pick(allTimes, nodes);
  }

  /** The {@code count} members nearest to a time; a tie goes to the earlier one. */
  public int[] nearest(double time, int count) {
    int found = Arrays.binarySearch(times, time);
    int to = found < 0 ? -found - 1 : found;
    int from = to;
    while (to - from < count) {
      if (to == times.length || (from > 0 && time - times[from - 1] <= times[to] - time)) {
        from--;
      } else {
        to++;
      }
    }
    return Arrays.copyOfRange(nodes, from, to);
  }
}
