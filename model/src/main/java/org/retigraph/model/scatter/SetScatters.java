package org.retigraph.model.scatter;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.data.StoredVectors;
import org.retigraph.model.data.Vectors;

/**
 * Finds the {@link WeightedScatter} of each of a few overlapping sets of nodes in one pass, by
 * summing once the nodes that are in the same sets. Nodes of weight 0 are not read, so rare spikes
 * cost little.
 *
 * <p>Outer folds overlap too, and differ only in how they shift and scale the stored features. So
 * those are summed as they are stored, in fixed stretches of rows, and a stretch that lies wholly
 * in a set is kept for the other folds. Nothing is ever subtracted: a set's sums do not owe even
 * their rounding to a node outside it, or to what happened to be kept.
 */
final class SetScatters {
  private static final int MOST_STRETCHES = 32;
  private static final int SHORTEST_STRETCH = 1024;

  /** A stretch with fewer nodes of any weight is not worth a matrix of its own. */
  private static final int LEAST_WEIGHED = 256;

  /** Stored columns that differ more in size could not share the range of single precision. */
  private static final double WIDEST_RATIO = 1e10;

  private SetScatters() {}

  /** The stretches' sums, as many as fit into an eighth of the heap or 512 MB. */
  private static final class Kept {
    private final Map<Stretch, WeightedScatter> sums = new ConcurrentHashMap<>();
    private final AtomicLong room =
        new AtomicLong(Math.min(512 << 20, Runtime.getRuntime().maxMemory() / 8));

    WeightedScatter get(Stretch stretch, Vectors vectors, double[] weights) {
      WeightedScatter kept =
          sums.computeIfAbsent(
              stretch,
              unused ->
                  room.addAndGet(-4L * vectors.width() * vectors.width()) >= 0
                      ? WeightedScatter.of(vectors, weights)
                      : null);
      return kept != null ? kept : WeightedScatter.of(vectors, weights);
    }
  }

  /** Stored rows, and their weights. */
  private record Stretch(IntBuffer rows, DoubleBuffer weights) {}

  /**
   * The sums, set by set.
   *
   * @param sets each with some weight
   * @param acrossFolds as {@link SharedWork#acrossFolds()}
   */
  static List<WeightedScatter> of(
      Vectors vectors, double[] weights, List<int[]> sets, SharedWork acrossFolds) {
    if (!(vectors instanceof StoredVectors stored && alikeInSize(stored.factors()))) {
      return of(vectors.count(), sets, nodes -> plain(vectors, weights, nodes));
    }
    Kept kept = acrossFolds.get(Kept.class, stored.table(), Kept::new);
    return of(vectors.count(), sets, nodes -> inStretches(stored, weights, nodes, kept)).stream()
        .map(
            sums ->
                new WeightedScatter(
                    sums.weight(),
                    stored.fromStored(sums.mean()),
                    sums.scatter().scaleBothSides(stored.factors())))
        .toList();
  }

  private static boolean alikeInSize(double[] factors) {
    DoubleSummaryStatistics sizes =
        Arrays.stream(factors).map(Math::abs).filter(size -> size > 0).summaryStatistics();
    return sizes.getMax() < WIDEST_RATIO * sizes.getMin();
  }

  private static List<WeightedScatter> of(
      int count, List<int[]> sets, Function<int[], ScatterSum> sum) {
    BitSet[] memberships = new BitSet[count];
    Arrays.setAll(memberships, node -> new BitSet());
    for (int set = 0; set < sets.size(); set++) {
      for (int node : sets.get(set)) {
        memberships[node].set(set);
      }
    }
    List<ScatterSum> sums = Stream.generate(ScatterSum::new).limit(sets.size()).toList();
    for (int[] part : grouped(Rows.all(count), node -> memberships[node])) {
      sum.apply(part).addTo(memberships[part[0]].stream().mapToObj(sums::get).toList());
    }
    return sums.stream().map(ScatterSum::total).toList();
  }

  private static ScatterSum plain(Vectors vectors, double[] weights, int[] nodes) {
    int[] weighed = weighed(nodes, weights);
    ScatterSum sum = new ScatterSum();
    sum.addNodes(vectors.select(weighed), Rows.pick(weights, weighed));
    return sum;
  }

  private static ScatterSum inStretches(
      StoredVectors vectors, double[] weights, int[] nodes, Kept kept) {
    StoredVectors asStored = vectors.asStored();
    int[] rows = vectors.storedRows();
    int length = Math.max(SHORTEST_STRETCH, vectors.table().count() / MOST_STRETCHES);
    ScatterSum sum = new ScatterSum();
    for (int[] stretch : grouped(nodes, node -> rows[node] / length)) {
      int[] weighed = weighed(stretch, weights);
      double[] own = Rows.pick(weights, weighed);
      if (stretch.length == length && weighed.length >= LEAST_WEIGHED) {
        Stretch key = new Stretch(IntBuffer.wrap(Rows.pick(rows, weighed)), DoubleBuffer.wrap(own));
        sum.add(kept.get(key, asStored.select(weighed), own));
      } else {
        sum.addNodes(asStored.select(weighed), own);
      }
    }
    return sum;
  }

  private static int[] weighed(int[] nodes, double[] weights) {
    return Arrays.stream(nodes).filter(node -> weights[node] > 0).toArray();
  }

  /** The nodes with each key, in the order in which they come. */
  private static List<int[]> grouped(int[] nodes, IntFunction<Object> key) {
    Map<Object, IntStream.Builder> groups = new LinkedHashMap<>();
    for (int node : nodes) {
      groups.computeIfAbsent(key.apply(node), unused -> IntStream.builder()).add(node);
    }
    return groups.values().stream().map(group -> group.build().toArray()).toList();
  }
}
