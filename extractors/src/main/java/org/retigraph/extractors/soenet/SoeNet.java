package org.retigraph.extractors.soenet;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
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

  /** Layer 2 is made tile by tile where whole frames would need more than this. */
  private static final long MOST_WHOLE_BYTES = 400L << 20;

  /** The first window of a chunk shares nothing, and so costs half as much again. */
  private static final int TILED_CHUNK = 8;

  private final boolean thesis;
  private final boolean tiled;
  private final List<Shape> hidden = new ArrayList<>();
  private final Shape last;
  private final FrameSize grid;
  private final Layout layout;

  /** The next stream takes over a closed one's arrays, or each chunk would grow the heap. */
  private final Queue<WeakReference<TiledLayers>> leftOvers = new ConcurrentLinkedQueue<>();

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
    tiled = !thesis && last.layer() == 2 && wholeBytes() > MOST_WHOLE_BYTES;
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
    if (tiled) {
      return TILED_CHUNK;
    }
    // After a chunk's first window, layer 1 alone has just one new frame to filter.
    long voxels =
        hidden.isEmpty()
            ? frameFloats(last)
            : shapes().mapToLong(shape -> shape.frames() * frameFloats(shape)).sum();
    return (int) Math.max(2, Math.min(256, CHUNK_VOXELS / voxels));
  }

  @Override
  public long streamBytes() {
    long sums = (long) last.frames() * Shape.PATHS * last.channels() * grid.pixels();
    return Double.BYTES * sums
        + (tiled ? Float.BYTES * TiledLayers.floats(hidden.get(0)) : wholeBytes());
  }

  private long wholeBytes() {
    long responses =
        shapes().mapToLong(shape -> OrientedFilters.DIRECTIONS * frameFloats(shape)).sum();
    long input = Shape.WINDOW * frameFloats(shapes().findFirst().orElseThrow());
    return Float.BYTES * (input + responses + hidden.stream().mapToLong(HiddenLayer::floats).sum());
  }

  private Stream<Shape> shapes() {
    return Stream.concat(hidden.stream(), Stream.of(last));
  }

  private static long frameFloats(Shape shape) {
    return (long) shape.height() * shape.width() * shape.channels();
  }

  @Override
  public FeatureStream open() {
    if (tiled) {
      TiledLayers layers =
          Optional.ofNullable(leftOvers.poll())
              .map(WeakReference::get)
              .orElseGet(() -> new TiledLayers(hidden.get(0), grid, TiledLayers.TILE));
      AtomicBoolean closed = new AtomicBoolean();
      return new Pass<Frame>(frame -> frame, layers::describe)
          .closing(
              () -> {
                if (!closed.getAndSet(true)) {
                  leftOvers.add(new WeakReference<>(layers));
                }
              });
    }
    List<HiddenLayer> layers = hidden.stream().map(HiddenLayer::new).toList();
    OutputLayer output = new OutputLayer(last, grid);
    return new Pass<float[][]>(
        thesis ? ThesisFrames::prepare : Scanlines::of,
        (frames, slid) -> {
          IntFunction<float[][]> volume = frames::get;
          for (HiddenLayer layer : layers) {
            layer.update(volume, slid);
            volume = layer::frame;
          }
          return output.describe(volume, slid);
        });
  }

  /** Tells the layers whether a window is exactly one frame later than the one before. */
  private static final class Pass<T> implements FeatureStream {
    private final FeatureStream windows;
    private int pushedSinceDescribing;

    Pass(Function<Frame, T> prepare, BiFunction<List<T>, Boolean, float[]> layers) {
      windows =
          FeatureStream.sliding(
              Shape.WINDOW,
              prepare,
              frames -> FeatureVector.of(layers.apply(frames, pushedSinceDescribing == 1)));
    }

    @Override
    public void push(Frame frame) {
      windows.push(frame);
      pushedSinceDescribing++;
    }

    @Override
    public FeatureVector describe() {
      FeatureVector vector = windows.describe();
      pushedSinceDescribing = 0;
      return vector;
    }
  }
}
