package org.retigraph.model.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/** Graphs within one set of nodes (thesis section 2.3.4). */
public final class Graphs {
  private static final long MOST_EDGES = 20_000_000;

  /** Nearest neighbours are sought among at most this many nodes, to keep the cost linear. */
  private static final int MOST_CANDIDATES = 6500;

  private Graphs() {}

  public static Edges complete(int count) {
    requireFew((long) count * (count - 1) / 2);
    Edges.Builder edges = new Edges.Builder();
    for (int i = 0; i < count; i++) {
      for (int j = i + 1; j < count; j++) {
        edges.add(i, j);
      }
    }
    return edges.build();
  }

  /** Algorithm 1: each node in turn takes random partners until its degree is full. */
  public static Edges random(Partners partners, int degree, SplittableRandom random) {
    requireFew((long) partners.count() * Math.min(degree, partners.count()) / 2);
    int[] room = new int[partners.count()];
    Arrays.fill(room, degree);
    List<List<Integer>> open = List.of(new ArrayList<>(), new ArrayList<>());
    IntStream.range(0, room.length).forEach(node -> open.get(partners.side(node)).add(node));
    Edges.Builder edges = new Edges.Builder();
    for (int node = 0; node < room.length; node++) {
      // A node that has had its turn is full, or joined to every partner that is not.
      int wanted = room[node];
      room[node] = 0;
      List<Integer> candidates = open.get(partners.wantedSide(node));
      for (int taken = 0; taken < wanted && taken < candidates.size(); ) {
        Collections.swap(candidates, taken, random.nextInt(taken, candidates.size()));
        int partner = candidates.get(taken);
        if (room[partner] == 0) {
          Collections.swap(candidates, taken, candidates.size() - 1);
          candidates.remove(candidates.size() - 1);
        } else {
          edges.add(node, partner);
          room[partner]--;
          taken++;
        }
      }
    }
    return edges.build();
  }

  /** Algorithm 2: each node, from the earliest, takes the partners nearest in time. */
  public static Edges byTime(Partners partners, double[] times, int degree) {
    requireFew((long) times.length * Math.min(degree, times.length) / 2);
    int[] order = Rows.sortedBy(times);
    int[] room = new int[times.length];
    Arrays.fill(room, degree);
    List<Deque<Integer>> open = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    Arrays.stream(order).forEach(node -> open.get(partners.side(node)).add(node));
    Edges.Builder edges = new Edges.Builder();
    for (int node : order) {
      // Earlier nodes are full or already joined to this one, so only later ones are left.
      int wanted = room[node];
      room[node] = 0;
      Iterator<Integer> later = open.get(partners.wantedSide(node)).iterator();
      while (wanted > 0 && later.hasNext()) {
        int partner = later.next();
        if (room[partner] == 0) {
          later.remove();
        } else {
          edges.add(node, partner);
          room[partner]--;
          wanted--;
        }
      }
    }
    return edges.build();
  }

  /** Joins each row of {@code points} to its nearest partners; others may choose it as well. */
  public static Edges nearest(Partners partners, DMatrixRMaj points, int neighbours) {
    requireFew((long) points.numRows * Math.min(neighbours, points.numRows));
    Edges.Builder edges = new Edges.Builder();
    for (int side : new int[] {0, 1}) {
      int[] seekers =
          IntStream.range(0, points.numRows)
              .filter(node -> partners.wantedSide(node) == side)
              .toArray();
      int[] candidates =
          Rows.thinned(
              IntStream.range(0, points.numRows)
                  .filter(node -> partners.side(node) == side)
                  .toArray(),
              MOST_CANDIDATES);
      Distances.forEachRow(
          Dense.rows(points, seekers),
          Dense.rows(points, candidates),
          (distances, i) ->
              Arrays.stream(Rows.smallest(distances, neighbours + 1))
                  .map(k -> candidates[k])
                  .filter(partner -> partner != seekers[i])
                  .limit(neighbours)
                  .forEach(partner -> edges.add(seekers[i], partner)));
    }
    return edges.build();
  }

  /** Refuses a graph that would fill the memory. */
  public static void requireFew(long edges) {
    if (edges > MOST_EDGES) {
      throw new DataException(
          "The graph would have "
              + edges
              + " edges; the limit is "
              + MOST_EDGES
              + ". Use graph.edges=auto, or lower the degrees.");
    }
  }
}
