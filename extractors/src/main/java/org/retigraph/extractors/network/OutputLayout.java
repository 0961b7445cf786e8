package org.retigraph.extractors.network;

import java.util.ArrayList;
import java.util.List;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;

/**
 * Guesses what a network's outputs mean from their shapes. (1, channel, time, row, column) and (1,
 * channel, row, column) are taken to tile the window and the frame evenly, as convolutions with
 * padding and pooling do. The elements of any other shape are only numbered.
 */
final class OutputLayout {
  private OutputLayout() {}

  static Layout of(List<Network.Output> outputs, int window, FrameSize size) {
    List<Feature> features = new ArrayList<>();
    for (int number = 0; number < outputs.size(); number++) {
      String prefix = outputs.size() == 1 ? "" : "out" + number + "_" + outputs.get(number).key();
      Tensor tensor = outputs.get(number).tensor();
      for (int i = 0; i < tensor.values().length; i++) {
        features.add(
            tensor.isGrid()
                ? tile(prefix, tensor.shape(), i, window, size)
                : Feature.named(prefix + "f" + i));
      }
    }
    return new Layout(features);
  }

  private static Feature tile(String prefix, long[] shape, int index, int window, FrameSize size) {
    FrameSize grid = new FrameSize((int) shape[shape.length - 1], (int) shape[shape.length - 2]);
    boolean timed = shape.length == 5;
    int times = timed ? (int) shape[2] : 1;
    int column = index % grid.width();
    int row = index % grid.pixels() / grid.width();
    int time = index / grid.pixels() % times;
    String channel = prefix + "c" + index / grid.pixels() / times;
    Feature feature =
        Feature.named(channel + (timed ? "_t" + time : ""))
            .withChannel(channel)
            .at(size, grid, row, column);
    return timed || window == 1
        ? feature.withLag(window - 1 - (int) ((time + 0.5) * window / times))
        : feature;
  }
}
