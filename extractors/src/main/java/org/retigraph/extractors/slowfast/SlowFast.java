package org.retigraph.extractors.slowfast;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.convolutional.Conv2d;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Scanlines;
import org.retigraph.extractors.torch.Torch;

/**
 * The first layer of the fast pathway of slowfast-r50 (Feichtenhofer et al. 2019): a 5 x 7 x 7
 * convolution, batch normalisation, rectification and 3 x 3 maximum pooling, sampled at strides.
 *
 * <p>Each frame is convolved once, with all five time slices of each kernel; a window then only
 * adds slices up. A vector is ordered (channel, time, row, column), oldest time first.
 */
final class SlowFast implements Extractor {
  private static final int WINDOW = 32;

  /** The sides after the convolution and after pooling, each of which has a stride of 2. */
  private static final int CONVOLVED = Crop.SIDE / 2;

  private static final int POOLED = CONVOLVED / 2;

  /** The side of what one value sees, in the crop's pixels. */
  private static final int FIELD = StemChannel.SIDE + 4;

  /** The statistics that the network was trained with, in grey levels. */
  private static final double MEAN = 0.45 * 255;

  private static final double DEVIATION = 0.225 * 255;

  private final List<StemChannel> channels;
  private final int planes;
  private final int[] times;
  private final int[] positions;

  /** The rows, and equally the columns, of the convolution that the kept positions pool. */
  private final int[] needed;

  /** For each kept position, the indices into {@link #needed} that it pools. */
  private final int[][] pools;

  private final float[] kernels;
  private final ImageFilter crop;
  private final Layout layout;

  SlowFast(List<StemChannel> channels, SlowFastSettings settings, FrameSize size) {
    this.channels = channels;
    planes = channels.get(0).kernel().length / StemChannel.KERNEL_LENGTH;
    times = IntStream.iterate(0, t -> t < WINDOW, t -> t + settings.timeStride()).toArray();
    positions = IntStream.iterate(0, p -> p < POOLED, p -> p + settings.spaceStride()).toArray();
    needed = Arrays.stream(positions).flatMap(SlowFast::pooledBy).distinct().toArray();
    pools =
        Arrays.stream(positions)
            .mapToObj(p -> pooledBy(p).map(i -> Arrays.binarySearch(needed, i)).toArray())
            .toArray(int[][]::new);
    kernels = Scanlines.joined(channels.stream().map(StemChannel::kernel).toList());
    Crop columns = Crop.of(size.width(), size);
    Crop rows = Crop.of(size.height(), size);
    crop = new ImageFilter(columns.matrix(), rows.matrix());
    layout = layoutOf(columns, rows);
  }

  private static IntStream pooledBy(int position) {
    return IntStream.rangeClosed(Math.max(0, 2 * position - 1), 2 * position + 1);
  }

  private Layout layoutOf(Crop columns, Crop rows) {
    List<Feature> features = new ArrayList<>();
    for (StemChannel channel : channels) {
      String name = "c" + channel.number();
      for (int t : times) {
        int lag = WINDOW - 1 - t;
        for (int y : positions) {
          for (int x : positions) {
            Feature.Region region =
                new Feature.Region(
                    rows.position(4 * y),
                    columns.position(4 * x),
                    rows.length(FIELD),
                    columns.length(FIELD));
            features.add(
                Feature.named(name + "_lag" + lag + "_y" + y + "_x" + x)
                    .withChannel(name)
                    .withLag(lag)
                    .withRegion(region));
          }
        }
      }
    }
    return new Layout(features);
  }

  @Override
  public int window() {
    return WINDOW;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public int chunkLength() {
    // A chunk's vectors are held together: at most 64 MB of them.
    return Math.min(512, (1 << 24) / layout.size());
  }

  @Override
  public long streamBytes() {
    long kept = (long) WINDOW * needed.length * needed.length;
    return (kept + CONVOLVED * CONVOLVED) * slices() * Float.BYTES;
  }

  @Override
  public boolean seesColour() {
    return planes > 1;
  }

  private int slices() {
    return channels.size() * StemChannel.TIME_TAPS;
  }

  @Override
  public FeatureStream open() {
    return FeatureStream.sliding(WINDOW, this::convolve, this::describe);
  }

  /** The responses at the needed places, as (channel and time slice, row and column). */
  private float[][] convolve(Frame frame) {
    FloatBuffer input = FloatBuffer.allocate(planes * Crop.SIDE * Crop.SIDE);
    for (int plane = 0; plane < planes; plane++) {
      input.put(crop.standardised(seesColour() ? frame.plane(plane) : frame, MEAN, DEVIATION));
    }
    try (NDManager manager = Torch.newManager()) {
      NDArray image = manager.create(input.array(), new Shape(1, planes, Crop.SIDE, Crop.SIDE));
      NDArray weights =
          manager.create(kernels, new Shape(slices(), planes, StemChannel.SIDE, StemChannel.SIDE));
      Shape padding = new Shape(StemChannel.SIDE / 2, StemChannel.SIDE / 2);
      NDArray responses =
          Conv2d.conv2d(image, weights, null, new Shape(2, 2), padding).singletonOrThrow();
      return gather(responses.toByteBuffer(true).asFloatBuffer());
    }
  }

  private float[][] gather(FloatBuffer responses) {
    float[][] kept = new float[slices()][needed.length * needed.length];
    for (int slice = 0; slice < kept.length; slice++) {
      int next = 0;
      for (int y : needed) {
        for (int x : needed) {
          kept[slice][next++] = responses.get((slice * CONVOLVED + y) * CONVOLVED + x);
        }
      }
    }
    return kept;
  }

  private FeatureVector describe(List<float[][]> frames) {
    FloatBuffer values = FloatBuffer.allocate(layout.size());
    for (int c = 0; c < channels.size(); c++) {
      for (int t : times) {
        float[] sums = new float[needed.length * needed.length];
        for (int tap = 0; tap < StemChannel.TIME_TAPS; tap++) {
          // The network sees zeros beyond the window, even where the movie goes on.
          int frame = t + tap - StemChannel.TIME_TAPS / 2;
          if (frame >= 0 && frame < WINDOW) {
            float[] slice = frames.get(frame)[c * StemChannel.TIME_TAPS + tap];
            for (int i = 0; i < sums.length; i++) {
              sums[i] += slice[i];
            }
          }
        }
        pool(sums, channels.get(c), values);
      }
    }
    return FeatureVector.of(values.array());
  }

  /** A gain can be negative, so normalising must come before taking the maximum. */
  private void pool(float[] sums, StemChannel channel, FloatBuffer values) {
    for (int[] rows : pools) {
      for (int[] columns : pools) {
        float most = 0;
        for (int y : rows) {
          for (int x : columns) {
            most = Math.max(most, channel.gain() * sums[y * needed.length + x] + channel.bias());
          }
        }
        values.put(most);
      }
    }
  }
}
