package org.retigraph.model.baseline.logistic;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Problem;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Vectors;

/**
 * Examples in the form that liblinear takes. It weighs classes but not rows, so a node is copied
 * into each class in proportion to its firing probability or the complement. It also needs an
 * object for each value. To save memory, values are rounded to well below their noise, and equal
 * ones share an object.
 *
 * @param classWeights the weight of one firing row and of one silent row
 */
record LiblinearTable(Problem problem, double[] classWeights) {
  /** The labels, in the order of {@code classWeights}. */
  static final int[] LABELS = {1, -1};

  private static final int LEVELS_PER_DEVIATION = 64;

  /**
   * The vectors must be centred. A last column of ones is added, for the offset.
   *
   * @param rowsPerClass how many copies to make for a class whose nodes differ in weight
   */
  static LiblinearTable of(
      Vectors vectors, double[] deviations, ClassWeights weights, int rowsPerClass) {
    Feature[][] rows = rows(vectors, deviations);
    int[] firing = copies(weights.firing(), rowsPerClass);
    int[] silent = copies(weights.silent(), rowsPerClass);
    Problem problem = new Problem();
    problem.l = firing.length + silent.length;
    problem.n = vectors.width() + 1;
    problem.bias = 1;
    problem.x = new Feature[problem.l][];
    problem.y = new double[problem.l];
    Arrays.setAll(problem.x, i -> rows[i < firing.length ? firing[i] : silent[i - firing.length]]);
    Arrays.setAll(problem.y, i -> LABELS[i < firing.length ? 0 : 1]);
    return new LiblinearTable(
        problem,
        new double[] {
          Arrays.stream(weights.firing()).sum() / firing.length,
          Arrays.stream(weights.silent()).sum() / silent.length
        });
  }

  private static Feature[][] rows(Vectors vectors, double[] deviations) {
    int width = vectors.width();
    Feature[][] rows = new Feature[vectors.count()][width + 1];
    List<Map<Long, Feature>> shared =
        Stream.<Map<Long, Feature>>generate(HashMap::new).limit(width).toList();
    vectors.forEachBlock(
        (block, first) -> {
          for (int c = 0; c < width; c++) {
            int index = c + 1;
            double step = deviations[c] / LEVELS_PER_DEVIATION;
            Function<Long, Feature> atLevel = level -> new FeatureNode(index, level * step);
            for (int i = 0; i < block.numRows; i++) {
              rows[first + i][c] =
                  shared.get(c).computeIfAbsent(Math.round(block.get(i, c) / step), atLevel);
            }
          }
        });
    Feature one = new FeatureNode(width + 1, 1);
    for (Feature[] row : rows) {
      row[width] = one;
    }
    return rows;
  }

  /** Nodes in proportion to their weights, to within one copy; each once if all weigh the same. */
  private static int[] copies(double[] weights, int count) {
    int[] members = IntStream.range(0, weights.length).filter(node -> weights[node] > 0).toArray();
    if (Arrays.stream(members).allMatch(node -> weights[node] == weights[members[0]])) {
      return members;
    }
    double perWeight = count / Arrays.stream(weights).sum();
    IntStream.Builder copies = IntStream.builder();
    double owed = 0.5;
    for (int node : members) {
      for (owed += perWeight * weights[node]; owed >= 1; owed--) {
        copies.add(node);
      }
    }
    return copies.build().toArray();
  }
}
