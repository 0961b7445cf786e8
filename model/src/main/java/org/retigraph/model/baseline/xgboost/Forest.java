package org.retigraph.model.baseline.xgboost;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.retigraph.model.Model;
import org.retigraph.model.baseline.Scores;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.Dense;

/**
 * Trees whose leaves add up to the log odds of firing. The nodes of all trees share flat arrays.
 *
 * @param features the feature that each node tests, or -1 at a leaf
 * @param values each node's threshold, or a leaf's value
 * @param below the next node if the feature is under the threshold; always a later one
 * @param above the next node otherwise
 */
record Forest(
    int width,
    double offset,
    int[] roots,
    int[] features,
    double[] values,
    int[] below,
    int[] above)
    implements Model {
  private static final Pattern NODE =
      Pattern.compile("(\\d+):(?:leaf=(\\S+)|\\[f(\\d+)<([^]]+)] yes=(\\d+),no=(\\d+))");

  Forest {
    for (int node = 0; node < values.length; node++) {
      State.require(
          features[node] < 0 || Math.min(below[node], above[node]) > node,
          "a tree's node leads nowhere");
    }
  }

  /** Reads XGBoost's text dump, which has one string for each tree and exact thresholds. */
  static Forest parse(String[] trees, int width, double offset) {
    int[] roots = new int[trees.length];
    int count =
        Arrays.stream(trees).mapToInt(tree -> (int) NODE.matcher(tree).results().count()).sum();
    int[] features = new int[count];
    double[] values = new double[count];
    int[] below = new int[count];
    int[] above = new int[count];
    int seen = 0;
    for (int tree = 0; tree < trees.length; tree++) {
      roots[tree] = seen;
      for (Matcher line = NODE.matcher(trees[tree]); line.find(); seen++) {
        int node = roots[tree] + Integer.parseInt(line.group(1));
        boolean leaf = line.group(2) != null;
        features[node] = leaf ? -1 : Integer.parseInt(line.group(3));
        values[node] = Float.parseFloat(line.group(leaf ? 2 : 4));
        below[node] = leaf ? -1 : roots[tree] + Integer.parseInt(line.group(5));
        above[node] = leaf ? -1 : roots[tree] + Integer.parseInt(line.group(6));
      }
    }
    return new Forest(width, offset, roots, features, values, below, above);
  }

  static Forest restore(State state) {
    double[] values = state.finite().vector("values");
    int width = state.count("width");
    int count = values.length;
    int[] features = state.indices("features", -1, width);
    int[] below = state.indices("below", -1, count);
    int[] above = state.indices("above", -1, count);
    State.require(
        features.length == count && below.length == count && above.length == count,
        "the trees' arrays differ in length");
    return new Forest(
        width,
        state.number("offset"),
        state.indices("roots", 0, count),
        features,
        values,
        below,
        above);
  }

  @Override
  public State state() {
    return State.EMPTY
        .with("width", width)
        .with("offset", offset)
        .with("roots", roots)
        .with("features", features)
        .with("values", values)
        .with("below", below)
        .with("above", above);
  }

  @Override
  public double[] score(Nodes nodes) {
    double[] scores = new double[nodes.count()];
    nodes
        .vectors()
        .requireWidth(width)
        .forEachBlock(
            (block, first) -> {
              for (int i = 0; i < block.numRows; i++) {
                scores[first + i] = Scores.ofLogit(logit(Dense.row(block, i)));
              }
            });
    return scores;
  }

  private double logit(double[] vector) {
    double sum = offset;
    for (int root : roots) {
      int node = root;
      while (features[node] >= 0) {
        // Thresholds are training values in single precision, so compare in that.
        node = Floats.narrow(vector[features[node]]) < values[node] ? below[node] : above[node];
      }
      sum += values[node];
    }
    return sum;
  }
}
