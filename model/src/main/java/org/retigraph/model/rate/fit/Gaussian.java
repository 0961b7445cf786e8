package org.retigraph.model.rate.fit;

import java.util.SplittableRandom;

/** Random starting weights. */
final class Gaussian {
  private Gaussian() {}

  static float[][] weights(int rows, int columns, double deviation, SplittableRandom random) {
    float[][] values = new float[rows][columns];
    for (int i = 0; i < rows * columns; i++) {
      values[i / columns][i % columns] = (float) (deviation * random.nextGaussian());
    }
    return values;
  }
}
