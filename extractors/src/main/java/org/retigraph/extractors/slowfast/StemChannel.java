package org.retigraph.extractors.slowfast;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.checkpoint.Checkpoint;

/**
 * One output channel of the fast pathway's first convolution, with its batch normalisation.
 *
 * @param kernel (time, colour, row, column); for a grey movie, whose colours are equal, it is
 *     summed over them
 * @param gain with {@code bias}, the batch normalisation as one linear map
 */
record StemChannel(int number, float[] kernel, float gain, float bias) {
  static final int TIME_TAPS = 5;
  static final int SIDE = 7;
  static final int KERNEL_LENGTH = TIME_TAPS * SIDE * SIDE;

  private static final int CHANNELS = 8;
  static final int COLOURS = 3;
  private static final double VARIANCE_FLOOR = 1e-5;
  private static final String STEM = "blocks.0.multipathway_blocks.1.";

  /** Channels 0, stride, 2 stride and so on of a checkpoint. */
  static List<StemChannel> read(Path file, int stride, boolean colour) {
    List<Checkpoint.Wanted> wanted = new ArrayList<>();
    wanted.add(
        new Checkpoint.Wanted(
            STEM + "conv.weight", List.of(CHANNELS, COLOURS, TIME_TAPS, SIDE, SIDE)));
    for (String name : List.of("weight", "bias", "running_mean", "running_var")) {
      wanted.add(new Checkpoint.Wanted(STEM + "norm." + name, List.of(CHANNELS)));
    }
    List<float[]> tensors = Checkpoint.read(file, wanted);
    float[] weight = tensors.get(1);
    float[] bias = tensors.get(2);
    float[] mean = tensors.get(3);
    float[] variance = tensors.get(4);
    List<StemChannel> channels = new ArrayList<>();
    for (int c = 0; c < CHANNELS; c += stride) {
      if (variance[c] < 0) {
        throw new InputException(file + " is damaged: it holds a negative variance. Get it again.");
      }
      float[] kernel = kernel(tensors.get(0), c, colour ? COLOURS : 1);
      double gain = weight[c] / Math.sqrt(variance[c] + VARIANCE_FLOOR);
      channels.add(new StemChannel(c, kernel, (float) gain, (float) (bias[c] - gain * mean[c])));
    }
    return channels;
  }

  /** From the checkpoint's weights, which are (channel, colour, time, row, column). */
  private static float[] kernel(float[] weights, int channel, int planes) {
    int area = SIDE * SIDE;
    float[] kernel = new float[planes * KERNEL_LENGTH];
    for (int i = 0; i < COLOURS * KERNEL_LENGTH; i++) {
      int plane = i / KERNEL_LENGTH % planes;
      int time = i % KERNEL_LENGTH / area;
      kernel[(time * planes + plane) * area + i % area] +=
          weights[channel * COLOURS * KERNEL_LENGTH + i];
    }
    return kernel;
  }
}
