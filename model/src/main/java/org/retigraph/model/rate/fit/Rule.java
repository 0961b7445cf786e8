package org.retigraph.model.rate.fit;

import java.util.Arrays;
import org.retigraph.model.rate.network.Parameter;

/**
 * How one parameter is learned.
 *
 * @param step the size of Adam's steps at their largest
 * @param scales for each weight, a factor on its step
 */
record Rule(Parameter parameter, double step, float[][] scales, Penalty penalty) {
  /** Takes steps of one size for all weights. */
  static Rule of(Parameter parameter, double step, Penalty penalty) {
    return new Rule(parameter, step, onesLike(parameter), penalty);
  }

  static float[][] onesLike(Parameter parameter) {
    float[][] ones = Parameter.zerosLike(parameter.values());
    Arrays.stream(ones).forEach(row -> Arrays.fill(row, 1));
    return ones;
  }
}
