package org.retigraph.extractors.local;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.Scanlines;
import org.retigraph.extractors.View;

/**
 * The local presets: maps of a frame, pooled on a grid of places and kept for the last few frames.
 * A vector is ordered as {@link LaggedMaps} says.
 *
 * <p>A sample is shared between the nearest places, as between the cells of a SIFT descriptor, so
 * that an edge moves smoothly from one to the next. A value is the root of the pooled mean. That
 * tempers strong edges as a descriptor's normalisation does, but keeps the contrast, on which a
 * neuron's response depends.
 */
public final class LocalExtractor implements Extractor {
  private static final float WHITE = 255;

  private final LaggedMaps lags;
  private final LocalMeasure measure;
  private final View view;
  private final UnaryOperator<Frame> shrink;
  private final ImageFilter pool;
  private final Layout layout;

  /**
   * Builds a preset for frames of one size.
   *
   * @param measure makes the measure for images of the size that frames are shrunk to
   */
  public LocalExtractor(
      String name, LocalGrid settings, FrameSize size, Function<FrameSize, LocalMeasure> measure) {
    lags = new LaggedMaps(settings.lags(), settings.lagStep());
    FrameSize sampled = settings.sampled(size);
    this.measure = measure.apply(sampled);
    List<Feature> maps = this.measure.maps();
    FrameSize grid = size.boundedBy(settings.grid());
    Limits.requireFeatures(
        name,
        (long) settings.lags() * maps.size() * grid.pixels(),
        "Lower " + name + ".grid or " + name + ".lags.");
    view = View.whole(size).resized(sampled);
    shrink = view.filter();
    pool = ImageFilter.resize(sampled, grid);
    layout = lags.layout(size, grid, back -> maps.stream().map(map -> delayed(map, back)).toList());
    Limits.requireMemory(name, size, streamBytes());
  }

  /** The advice for an extractor whose other presets keep too little of where and when. */
  public static String advice(String name, String shortcoming) {
    return "%s %s. Try --set %s.preset=local, which keeps places and the last few frames apart."
        .formatted(name, shortcoming, name);
  }

  private static Feature delayed(Feature map, int frames) {
    int lag = frames + Objects.requireNonNull(map.lag());
    return map.withName(map.name() + "_lag" + lag).withLag(lag);
  }

  @Override
  public int window() {
    return measure.window() + lags.span();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Optional<View> view() {
    return Optional.of(view);
  }

  @Override
  public long streamBytes() {
    return measure.bytes() + (long) Float.BYTES * layout.size() * lags.step();
  }

  @Override
  public FeatureStream open() {
    LocalMeasure.Pass pass = measure.open();
    return lags.stream(frame -> pooled(pass.next(fromZeroToOne(frame))));
  }

  private float[][] fromZeroToOne(Frame frame) {
    float[][] rows = Scanlines.of(shrink.apply(frame));
    for (float[] row : rows) {
      for (int x = 0; x < row.length; x++) {
        row[x] /= WHITE;
      }
    }
    return rows;
  }

  private float[] pooled(List<float[][]> maps) {
    float[][] places = pool.newResult();
    float[] values = new float[maps.size() * places.length * places[0].length];
    int next = 0;
    for (float[][] map : maps) {
      pool.apply(map, places);
      for (float[] row : places) {
        for (float mean : row) {
          values[next++] = (float) Math.sqrt(mean);
        }
      }
    }
    return values;
  }
}
