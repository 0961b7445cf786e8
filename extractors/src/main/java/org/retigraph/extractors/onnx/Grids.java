package org.retigraph.extractors.onnx;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.network.Tensor;

/** Brings one session's outputs into the order (1, channel, time, row, column), and pools them. */
final class Grids {
  /** A class token and some registers. More means that the patch's side is wrong. */
  private static final int MOST_LEADING_TOKENS = 16;

  private final OnnxSettings settings;
  private final FrameSize input;
  private final Map<FrameSize, ImageFilter> pools = new HashMap<>();

  Grids(OnnxSettings settings, FrameSize input) {
    this.settings = settings;
    this.input = input;
  }

  Tensor of(Tensor output) {
    Tensor ordered =
        settings
            .patch()
            .map(patch -> patches(output, patch))
            .orElseGet(
                () -> output.isGrid() ? settings.outputAxes().toChannelsFirst(output) : output);
    return settings.grid().map(most -> pooled(ordered, most)).orElse(ordered);
  }

  private Tensor patches(Tensor tokens, int patch) {
    int rows = input.height() / patch;
    int columns = input.width() / patch;
    long[] shape = tokens.shape();
    long leading = shape.length == 3 && shape[0] == 1 ? shape[1] - (long) rows * columns : -1;
    if (rows * columns == 0 || leading < 0 || leading > MOST_LEADING_TOKENS) {
      throw new InputException(
          "With onnx.patch=%d an input of %s has %d patches, but the output's shape %s is not (1,"
                  .formatted(patch, input, rows * columns, OnnxFile.format(shape))
              + " token, channel) with a token for each. Check onnx.patch and onnx.output.");
    }
    float[] values = tokens.values();
    return Axes.CHANNELS_LAST.toChannelsFirst(
        new Tensor(
            new long[] {1, rows, columns, shape[2]},
            Arrays.copyOfRange(values, (int) (leading * shape[2]), values.length)));
  }

  private Tensor pooled(Tensor maps, int most) {
    long[] shape = maps.shape().clone();
    if (!maps.isGrid() || maps.values().length == 0) {
      throw new InputException(
          "onnx.grid needs an output with rows and columns, but its shape is "
              + OnnxFile.format(shape)
              + ". Choose a layer with onnx.output, or for a transformer set onnx.patch.");
    }
    FrameSize from = new FrameSize((int) shape[shape.length - 1], (int) shape[shape.length - 2]);
    FrameSize to = from.boundedBy(most);
    ImageFilter mean = pools.computeIfAbsent(from, unused -> ImageFilter.areaMean(from, to));
    FloatBuffer pooled = FloatBuffer.allocate(maps.values().length / from.pixels() * to.pixels());
    for (int start = 0; start < maps.values().length; start += from.pixels()) {
      pooled.put(mean.apply(Arrays.copyOfRange(maps.values(), start, start + from.pixels())));
    }
    shape[shape.length - 1] = to.width();
    shape[shape.length - 2] = to.height();
    return new Tensor(shape, pooled.array());
  }
}
