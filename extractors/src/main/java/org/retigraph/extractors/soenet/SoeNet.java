package org.retigraph.extractors.soenet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.Scanlines;

/**
 * SOE-Net (Hadji and Wildes 2017) with the thesis's filters and pooling. Each layer filters every
 * channel along ten directions in space and time, splits the responses by sign, squares and
 * normalises them, and pools them for the next layer. The vector is the last layer's sums, ordered
 * (sign, direction, input channel, row, column).
 *
 * <p>Every filter sees zeros beyond the window, so only frames far from both ends are shared with
 * the next window: 29 of 30 in layer 1, 9 of 30 in layer 2, and none after that.
 */
final class SoeNet implements Extractor {
  /** Voxels times channels that a thread filters in some seconds. */
  private static final long CHUNK_VOXELS = 200_000_000;

  private final boolean thesis;
  private final List<Shape> hidden = new ArrayList<>();
  private final Shape last;
  private final FrameSize grid;
  private final Layout layout;

  SoeNet(SoeNetSettings settings, FrameSize size) {
    thesis = settings.preset() == SoeNetSettings.Preset.THESIS;
    Shape shape = Shape.ofInput(thesis ? ThesisFrames.SIZE : size);
    while (shape.layer() < settings.layer()) {
      hidden.add(shape);
      shape = shape.next();
    }
    last = shape;
    FrameSize wanted = size.boundedBy(settings.grid());
    grid =
        new FrameSize(
            Math.min(wanted.width(), last.width()), Math.min(wanted.height(), last.height()));
    int count = Shape.PATHS * last.channels() * grid.pixels();
    Limits.requireFeatures("soenet", count, "Lower soenet.grid or soenet.layer.");
    Limits.requireMemory("soenet", size, streamBytes());
    layout = new Layout(IntStream.range(0, count).mapToObj(i -> feature(i, size)).toList());
  }

  private Feature feature(int index, FrameSize size) {
    int channel = index / grid.pixels() % last.channels();
    int path = index / grid.pixels() / last.channels();
    int stride = hidden.stream().mapToInt(Shape::step).reduce(1, (a, b) -> a * b);
    // The lag is the middle of the summed frames.
    Feature feature =
        Energies.feature(path, "in" + channel)
            .withLag(Shape.WINDOW - 1 - (last.frames() - 1) * stride / 2)
            .withChannel("in" + channel);
    return grid.pixels() == 1
        ? feature
        : feature.at(size, grid, index % grid.pixels() / grid.width(), index % grid.width());
  }

  @Override
  public int window() {
    return Shape.WINDOW;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public int chunkLength() {
    // After a chunk's first window, layer 1 alone has just one new frame to filter.
    long voxels =
        hidden.isEmpty()
            ? frameFloats(last)
            : shapes().mapToLong(shape -> shape.frames() * frameFloats(shape)).sum();
    return (int) Math.max(2, Math.min(256, CHUNK_VOXELS / voxels));
  }

  @Override
  public long streamBytes() {
    long responses =
        shapes().mapToLong(shape -> OrientedFilters.DIRECTIONS * frameFloats(shape)).sum();
    long input = Shape.WINDOW * frameFloats(shapes().findFirst().orElseThrow());
    long sums = (long) last.frames() * Shape.PATHS * last.channels() * grid.pixels();
    return Float.BYTES * (input + responses + hidden.stream().mapToLong(HiddenLayer::floats).sum())
        + Double.BYTES * sums;
  }

  private Stream<Shape> shapes() {
    return Stream.concat(hidden.stream(), Stream.of(last));
  }

  private static long frameFloats(Shape shape) {
    return (long) shape.height() * shape.width() * shape.channels();
  }

  @Override
  public FeatureStream open() {
    return new Pass();
  }

  private final class Pass implements FeatureStream {
    private final List<float[][]> frames = new ArrayList<>();
    private final List<HiddenLayer> layers = hidden.stream().map(HiddenLayer::new).toList();
    private final OutputLayer output = new OutputLayer(last, grid);
    private int pushedSinceDescribing;

    @Override
    public void push(Frame frame) {
      if (frames.size() == Shape.WINDOW) {
        frames.remove(0);
      }
      frames.add(thesis ? ThesisFrames.prepare(frame) : Scanlines.of(frame));
      pushedSinceDescribing++;
    }

    @Override
    public FeatureVector describe() {
      boolean slid = pushedSinceDescribing == 1;
      pushedSinceDescribing = 0;
      IntFunction<float[][]> volume = frames::get;
      for (HiddenLayer layer : layers) {
        layer.update(volume, slid);
        volume = layer::frame;
      }
      return FeatureVector.of(output.describe(volume, slid));
    }
  }
}
