package org.retigraph.model.rate.network;

/**
 * The soft rectifier (x + sqrt(x^2 + 1)) / 2, known as squareplus. It has the shape of a softplus,
 * but needs no logarithm, for which Java has no vector instruction.
 */
final class Rectifier {
  private Rectifier() {}

  static float value(float x) {
    return 0.5f * (x + (float) Math.sqrt(x * x + 1));
  }

  static float slope(float x) {
    return value(x) / (float) Math.sqrt(x * x + 1);
  }

  /** Replaces each x by its value less {@code baseline}. */
  static void apply(float[] x, float baseline) {
    for (int i = 0; i < x.length; i++) {
      x[i] = 0.5f * (x[i] + (float) Math.sqrt(x[i] * x[i] + 1)) - baseline;
    }
  }

  /**
   * Replaces the outputs of {@link #apply} by the loss's derivatives by its arguments, given those
   * by the outputs. The slope follows from the value, so the arguments need not be kept.
   */
  static void backward(float[] outputs, float baseline, float[] slopes) {
    for (int i = 0; i < outputs.length; i++) {
      float square = (outputs[i] + baseline) * (outputs[i] + baseline);
      outputs[i] = slopes[i] * square / (square + 0.25f);
    }
  }
}
