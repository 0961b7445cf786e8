package org.retigraph.extractors.onnx;

import java.util.stream.IntStream;
import org.retigraph.extractors.network.Tensor;

/** The order of a tensor's axes after its first. One of four axes has no time. */
public enum Axes {
  /** (channel, time, row, column), as in PyTorch. */
  CHANNELS_FIRST,
  /** (time, row, column, channel), as in TensorFlow. */
  CHANNELS_LAST,
  /** (time, channel, row, column), as in video transformers. */
  TIME_FIRST;

  /** Where each axis of {@link #CHANNELS_FIRST} lies in this order, among four or five. */
  int[] places(int rank) {
    if (this == CHANNELS_LAST) {
      return rank == 4 ? new int[] {0, 3, 1, 2} : new int[] {0, 4, 1, 2, 3};
    }
    return this == TIME_FIRST && rank == 5
        ? new int[] {0, 2, 1, 3, 4}
        : IntStream.range(0, rank).toArray();
  }

  Tensor toChannelsFirst(Tensor tensor) {
    return this == CHANNELS_FIRST ? tensor : tensor.transposed(places(tensor.shape().length));
  }

  Tensor fromChannelsFirst(Tensor tensor) {
    int[] places = places(tensor.shape().length);
    int[] order = new int[places.length];
    for (int axis = 0; axis < places.length; axis++) {
      order[places[axis]] = axis;
    }
    return this == CHANNELS_FIRST ? tensor : tensor.transposed(order);
  }
}
