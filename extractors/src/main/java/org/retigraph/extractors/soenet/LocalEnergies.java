package org.retigraph.extractors.soenet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.local.LocalMeasure;

/**
 * SOE-Net as a stream, for the local preset. A layer keeps its last five input frames and filters
 * the middle one, so each frame passes through each layer once and each layer lags by two more
 * frames. Nothing is blurred in time or thinned; {@link Variant} has the other differences.
 *
 * <p>The maps are ordered (layer, sign, direction). Each is summed over its layer's input channels,
 * or layer 2 alone would give 400 values for each place. The earlier layers are kept because they
 * alone tell of the newest frames.
 */
final class LocalEnergies implements LocalMeasure {
  private final List<Shape> shapes;

  LocalEnergies(FrameSize size, int layers) {
    shapes = Stream.iterate(Shape.ofLocalInput(size), Shape::next).limit(layers).toList();
  }

  @Override
  public List<Feature> maps() {
    List<Feature> maps = new ArrayList<>();
    for (Shape shape : shapes) {
      String layer = "layer" + shape.layer();
      for (int path = 0; path < Shape.PATHS; path++) {
        maps.add(
            Energies.feature(path, layer)
                .withLag(shape.layer() * Variant.LOCAL_REACH)
                .withChannel(layer));
      }
    }
    return maps;
  }

  @Override
  public int window() {
    return 2 * Variant.LOCAL_REACH * shapes.size() + 1;
  }

  @Override
  public long bytes() {
    // A layer's input frames, one more before its blur, its responses, and its maps.
    return shapes.stream()
        .mapToLong(
            shape ->
                (long) Float.BYTES
                    * shape.height()
                    * shape.width()
                    * ((shape.frames() + 1 + OrientedFilters.DIRECTIONS) * shape.channels()
                        + Shape.PATHS))
        .sum();
  }

  @Override
  public Pass open() {
    List<Layer> layers = shapes.stream().map(Layer::new).toList();
    List<Pooling> poolings = shapes.stream().limit(shapes.size() - 1L).map(Pooling::new).toList();
    List<float[][]> maps = layers.stream().flatMap(layer -> Arrays.stream(layer.maps)).toList();
    return image -> {
      float[][] input = image;
      for (int k = 0; k < layers.size(); k++) {
        if (!layers.get(k).take(input)) {
          return List.of();
        }
        if (k < poolings.size()) {
          input = layers.get(k + 1).spareFrame();
          poolings.get(k).apply(layers.get(k).energies, input);
        }
      }
      return maps;
    };
  }

  private static final class Layer {
    private final Shape shape;
    private final Energies energies;
    private final float[][] paths;
    private final float[][][] maps;

    /** Oldest first. */
    private final List<float[][]> recent = new ArrayList<>();

    Layer(Shape shape) {
      this.shape = shape;
      energies = new Energies(shape);
      paths = new float[Shape.PATHS][shape.rowLength()];
      maps = new float[Shape.PATHS][shape.height()][shape.width()];
    }

    /** An array for the next input frame: that of the frame which it will push out, if any. */
    float[][] spareFrame() {
      return recent.size() == shape.frames()
          ? recent.get(0)
          : new float[shape.height()][shape.rowLength()];
    }

    /** Takes the next input frame, and says whether there were enough to make the maps. */
    boolean take(float[][] frame) {
      if (recent.size() == shape.frames()) {
        recent.remove(0);
      }
      recent.add(frame);
      if (recent.size() < shape.frames()) {
        return false;
      }
      energies.compute(recent::get, Variant.LOCAL_REACH);
      for (int y = 0; y < shape.height(); y++) {
        energies.row(y, paths);
        for (int path = 0; path < Shape.PATHS; path++) {
          Energies.sumChannels(paths[path], maps[path][y]);
        }
      }
      return true;
    }
  }
}
