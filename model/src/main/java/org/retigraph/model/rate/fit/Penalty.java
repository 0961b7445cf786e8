package org.retigraph.model.rate.fit;

import java.util.Arrays;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.network.Parameter;

/** A cost on a parameter's weights, in nats, beside the log-likelihood of all training frames. */
@FunctionalInterface
interface Penalty {
  Penalty NONE = (parameter, share) -> {};

  /** Adds {@code share} times the cost's gradient to the parameter's. */
  void addGradient(Parameter parameter, float share);

  /** The sum of the squared weights, times {@code strength}. */
  static Penalty ridge(double strength) {
    return (parameter, share) -> {
      for (int row = 0; row < parameter.values().length; row++) {
        FloatLoops.addScaled(
            parameter.gradient()[row], (float) (2 * strength * share), parameter.values()[row]);
      }
    };
  }

  /** A ridge on each weight divided by its likely size. */
  static Penalty ridge(double strength, float[][] sizes) {
    return ridge(strength, Parameter.zerosLike(sizes), sizes);
  }

  /** The same on its distance from a likely value. */
  static Penalty ridge(double strength, float[][] centres, float[][] sizes) {
    return (parameter, share) -> {
      float factor = (float) (2 * strength * share);
      for (int row = 0; row < sizes.length; row++) {
        for (int i = 0; i < sizes[row].length; i++) {
          parameter.gradient()[row][i] +=
              factor
                  * (parameter.values()[row][i] - centres[row][i])
                  / (sizes[row][i] * sizes[row][i]);
        }
      }
    };
  }

  /** A ridge on the distance from the values that a parameter has now. */
  static Penalty towardsPresent(Parameter start, double strength) {
    float[][] centre = Arrays.stream(start.values()).map(float[]::clone).toArray(float[][]::new);
    return (parameter, share) -> {
      ridge(strength).addGradient(parameter, share);
      for (int row = 0; row < centre.length; row++) {
        FloatLoops.addScaled(
            parameter.gradient()[row], (float) (-2 * strength * share), centre[row]);
      }
    };
  }

  /**
   * The group lasso: the sum of the columns' lengths, times {@code strength}. It silences the
   * inputs and lags that no row needs, and spares those that matter.
   */
  static Penalty groupLasso(double strength) {
    return (parameter, share) -> {
      float[][] values = parameter.values();
      float[] factors = new float[values[0].length];
      FloatLoops.addProducts(factors, values, values);
      for (int column = 0; column < factors.length; column++) {
        // The small constant rounds off the corner at 0, where there is no gradient.
        factors[column] = (float) (strength * share / Math.sqrt(factors[column] + 1e-6));
      }
      for (int row = 0; row < values.length; row++) {
        FloatLoops.addProduct(parameter.gradient()[row], factors, values[row]);
      }
    };
  }
}
