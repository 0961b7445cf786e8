package org.retigraph.model.rate.atlas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;

/**
 * Sorts cells into types by their polarity, time course, size, surround and direction index.
 *
 * <p>Within a polarity, each cell is joined to its nearest neighbours in those properties. Groups
 * that an edge joins are merged, the closest first (Ward's rule), unless a valley of density lies
 * between them, or they are too unlike for one mean to stand for both. So the data set the number
 * of types, and cells that merely scatter about one mean stay one type however many they are.
 */
final class CellTypes {
  private static final int NEIGHBOURS = 10;

  /** Fewer cells than this can lie together by chance, or be one neuron sorted several times. */
  private static final int FEWEST_CELLS = 5;

  /** A valley's p-value must be under this over the two groups' cells, each a place for a cut. */
  private static final double LEVEL = 0.04;

  /** The discriminant takes groups to be round, with the weight of this many cells. */
  private static final int PRIOR_CELLS = 10;

  /** Means this far apart have courses that correlate at 0.82, or sizes in a ratio of 1.8. */
  private static final double UNLIKE = 0.6;

  /** The shares of a group that are left off each end to get its core; each is tried. */
  private static final double[] TRIMS = {0, 0.1, 0.25};

  /**
   * Indices under this count alike: whether one shows depends more on a cell's spikes than its
   * type.
   */
  private static final double FAINT_INDEX = 0.25;

  /** Some cells, their mean, and the groups that edges lead to. */
  private static final class Group {
    final int[] members;
    final double[] mean;
    final Set<Group> neighbours = new LinkedHashSet<>();
    boolean merged;

    Group(int[] members, double[] mean) {
      this.members = members;
      this.mean = mean;
    }

    double[] stepTo(Group other) {
      double[] step = other.mean.clone();
      Dense.addScaled(step, -1, mean);
      return step;
    }

    double squaredDistanceTo(Group other) {
      double[] step = stepTo(other);
      return Dense.dot(step, step);
    }
  }

  private record Merger(Group first, Group second, double cost) {
    static Merger of(Group first, Group second) {

      double weight = 1 / (1.0 / first.members.length + 1.0 / second.members.length);
      return new Merger(first, second, weight * first.squaredDistanceTo(second));
    }
  }

  private CellTypes() {}

  /** The type of each cell whose field is clear, numbered from 1 by their numbers of cells. */
  static List<Optional<Integer>> of(List<Optional<CellField>> fields, Display display) {
    List<int[]> types = new ArrayList<>();
    for (Polarity polarity : Polarity.values()) {
      int[] cells =
          IntStream.range(0, fields.size())
              .filter(
                  c -> fields.get(c).filter(f -> f.clear() && f.polarity() == polarity).isPresent())
              .toArray();
      double[][] points =
          Arrays.stream(cells)
              .mapToObj(cell -> properties(fields.get(cell).orElseThrow(), display))
              .toArray(double[][]::new);
      if (cells.length > 0) {
        cluster(new DMatrixRMaj(points)).forEach(group -> types.add(Rows.pick(cells, group)));
      }
    }
    types.sort(
        Comparator.<int[]>comparingInt(type -> -type.length).thenComparingInt(type -> type[0]));
    List<Optional<Integer>> numbers =
        new ArrayList<>(Collections.nCopies(fields.size(), Optional.empty()));
    for (int k = 0; k < types.size(); k++) {
      for (int cell : types.get(k)) {
        numbers.set(cell, Optional.of(k + 1));
      }
    }
    return numbers;
  }

  /**
   * The time course at a length of 1, the logarithm of the size, and the two indices. They keep
   * these units, since standardising would blow up a property in which the cells differ only by
   * noise.
   */
  private static double[] properties(CellField field, Display display) {
    return DoubleStream.concat(
            Arrays.stream(display.perBin(field.filter().courses())),
            DoubleStream.of(
                Math.log(field.centre().map(Centre::sigma).orElse(1.0)),
                Math.max(FAINT_INDEX, field.surroundIndex().orElse(0.0)),
                Math.max(
                    FAINT_INDEX,
                    field.gratings().map(Answers.Gratings::directionIndex).orElse(0.0))))
        .toArray();
  }

  /** The groups of some points, which are the rows of a matrix. */
  static List<int[]> cluster(DMatrixRMaj points) {
    List<Group> groups = graph(points);
    PriorityQueue<Merger> queue = new PriorityQueue<>(Comparator.comparingDouble(Merger::cost));
    for (Group group : groups) {
      group.neighbours.stream()
          .filter(other -> other.members[0] < group.members[0])
          .forEach(other -> queue.add(Merger.of(group, other)));
    }
    while (!queue.isEmpty()) {
      Merger next = queue.remove();
      if (!next.first.merged && !next.second.merged && !apart(points, next.first, next.second)) {
        Group joined = merge(next.first, next.second);
        groups.add(joined);
        joined.neighbours.forEach(other -> queue.add(Merger.of(joined, other)));
      }
    }
    return groups.stream().filter(group -> !group.merged).map(group -> group.members).toList();
  }

  private static List<Group> graph(DMatrixRMaj points) {
    List<Group> nodes = new ArrayList<>();
    for (int i = 0; i < points.numRows; i++) {
      nodes.add(new Group(new int[] {i}, Dense.row(points, i)));
    }
    double[] distances = new double[points.numRows];
    for (Group node : nodes) {
      Arrays.setAll(distances, j -> Dense.squaredDistance(points, node.members[0], points, j));
      for (int j : Rows.smallest(distances, Math.min(NEIGHBOURS + 1, distances.length))) {
        if (j != node.members[0]) {
          node.neighbours.add(nodes.get(j));
          nodes.get(j).neighbours.add(node);
        }
      }
    }
    return nodes;
  }

  private static Group merge(Group first, Group second) {
    int[] members = Rows.merged(first.members, second.members);
    Group joined = new Group(members, new double[first.mean.length]);
    for (Group part : List.of(first, second)) {
      part.merged = true;
      Dense.addScaled(joined.mean, (double) part.members.length / members.length, part.mean);
      joined.neighbours.addAll(part.neighbours);
    }
    joined.neighbours.removeIf(other -> other.merged);
    joined.neighbours.forEach(other -> other.neighbours.add(joined));
    return joined;
  }

  private static boolean apart(DMatrixRMaj points, Group first, Group second) {
    return Math.min(first.members.length, second.members.length) >= FEWEST_CELLS
        && (first.squaredDistanceTo(second) > UNLIKE * UNLIKE || hasValley(points, first, second));
  }

  /**
   * Whether the gap between two groups' cores holds too few points for its width. With only one
   * mode, it would be at least as dense as the sparser core.
   */
  private static boolean hasValley(DMatrixRMaj points, Group first, Group second) {
    double[] direction = direction(points, first, second);
    double[] lower = sortedAlong(points, first, direction);
    double[] upper = sortedAlong(points, second, direction);
    for (double trim : TRIMS) {
      double from = lower[lower.length - 1 - (int) (trim * lower.length)];
      double to = upper[(int) (trim * upper.length)];
      int between =
          (int)
              DoubleStream.concat(Arrays.stream(lower), Arrays.stream(upper))
                  .filter(value -> value > from && value < to)
                  .count();
      if (to > from
          && Math.max(
                  pValue(lower, trim, between, to - from), pValue(upper, trim, between, to - from))
              < LEVEL / (lower.length + upper.length)) {
        return true;
      }
    }
    return false;
  }

  /** The chance of so few points in the gap, if it were as dense as a group's core. */
  private static double pValue(double[] sorted, double trim, int between, double gap) {
    int first = (int) (trim * sorted.length);
    int last = sorted.length - 1 - first;
    double share = gap / (gap + sorted[last] - sorted[first]);
    return share >= 1
        ? 0
        : new BinomialDistribution(between + last - first, share).cumulativeProbability(between);
  }

  /** Fisher's discriminant, drawn towards the line between the means where there are few points. */
  private static double[] direction(DMatrixRMaj points, Group first, Group second) {
    int width = points.numCols;
    DMatrixRMaj scatter = new DMatrixRMaj(width, width);
    for (Group group : List.of(first, second)) {
      DMatrixRMaj own = Dense.rows(points, group.members);
      Arrays.setAll(own.data, at -> own.data[at] - group.mean[at % width]);
      CommonOps_DDRM.multAddTransA(own, own, scatter);
    }
    int count = first.members.length + second.members.length;
    double ridge = PRIOR_CELLS * CommonOps_DDRM.trace(scatter) / count + Double.MIN_NORMAL;
    CommonOps_DDRM.scale(1 / ridge, scatter);
    CommonOps_DDRM.addEquals(scatter, CommonOps_DDRM.identity(width));

    DMatrixRMaj direction = new DMatrixRMaj(width, 1);
    CommonOps_DDRM.solve(scatter, DMatrixRMaj.wrap(width, 1, first.stepTo(second)), direction);
    return direction.data;
  }

  private static double[] sortedAlong(DMatrixRMaj points, Group group, double[] direction) {
    return Arrays.stream(group.members)
        .mapToDouble(i -> Dense.dot(Dense.row(points, i), direction))
        .sorted()
        .toArray();
  }
}
