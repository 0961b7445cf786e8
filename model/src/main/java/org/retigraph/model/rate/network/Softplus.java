package org.retigraph.model.rate.network;

import java.util.List;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.input.Batch;

/**
 * The head without a graph: rate = gain * log(1 + exp(z + offset)), for a cell's one coordinate z.
 * As its gain is learned, it spans the exponential and the threshold-linear nonlinearities.
 */
public final class Softplus implements Head {
  private static final String NAME = "softplus";

  /** Beyond this either way, the function is its asymptote in single precision. */
  private static final float LIMIT = 20;

  private final Parameter shape;
  private final float[] derivatives = new float[Batch.SIZE];

  /** From each cell's offset and the logarithm of its gain. */
  public Softplus(float[][] shape) {
    this.shape = new Parameter(NAME, shape);
  }

  public static Softplus restore(State state, Core core) {
    State.require(core.rank() == 1, "a softplus takes one row of B, not " + core.rank());
    return new Softplus(state.rows(NAME, core.cells(), 2));
  }

  public Parameter shape() {
    return shape;
  }

  @Override
  public void forward(int cell, float[][] coordinates, float[] rates) {
    float offset = shape.values()[cell][0];
    double gain = Math.exp(shape.values()[cell][1]);
    for (int t = 0; t < rates.length; t++) {
      float x = Math.max(-LIMIT, coordinates[0][t] + offset);
      double power = Math.exp(Math.min(x, LIMIT));
      rates[t] = (float) (gain * (x > LIMIT ? x : Math.log(1 + power)));
      derivatives[t] = (float) (gain * power / (1 + power));
    }
  }

  @Override
  public void backward(
      int cell, float[][] coordinates, float[] rates, float[] rateSlopes, float[][] slopes) {
    float[] gradient = shape.gradient()[cell];
    for (int t = 0; t < rates.length; t++) {
      slopes[0][t] = rateSlopes[t] * derivatives[t];
      gradient[0] += slopes[0][t];
      gradient[1] += rateSlopes[t] * rates[t];
    }
  }

  @Override
  public void scale(int cell, double factor) {
    shape.values()[cell][1] += (float) Math.log(factor);
  }

  @Override
  public Head only(int cell) {
    return new Softplus(shape.rows(cell, 1));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(shape);
  }
}
