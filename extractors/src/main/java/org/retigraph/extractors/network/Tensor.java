package org.retigraph.extractors.network;

import java.util.Arrays;

/** Values with their last index fastest. Nobody changes the arrays after construction. */
public record Tensor(long[] shape, float[] values) {
  public Tensor {
    if (Arrays.stream(shape).reduce(1, (a, b) -> a * b) != values.length) {
      throw new IllegalArgumentException(
          values.length + " values do not fill the shape " + Arrays.toString(shape));
    }
  }

  /** Whether it has the axes of (1, channel, row, column) or (1, channel, time, row, column). */
  public boolean isGrid() {
    return (shape.length == 4 || shape.length == 5) && shape[0] == 1;
  }

  /** The tensor whose axis k is this one's axis {@code order[k]}. */
  public Tensor transposed(int... order) {
    int[] strides = new int[shape.length];
    for (int axis = shape.length - 1, stride = 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= (int) shape[axis];
    }
    long[] sides = Arrays.stream(order).mapToLong(axis -> shape[axis]).toArray();
    int last = order.length - 1;
    int length = (int) sides[last];
    int step = strides[order[last]];
    float[] moved = new float[values.length];
    for (int start = 0; start < moved.length; start += length) {
      int from = 0;
      for (int k = last - 1, rest = start / length; k >= 0; k--) {
        from += rest % (int) sides[k] * strides[order[k]];
        rest /= (int) sides[k];
      }
      for (int i = 0; i < length; i++) {
        moved[start + i] = values[from + i * step];
      }
    }
    return new Tensor(sides, moved);
  }
}
