package org.retigraph.extractors.local;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.image.ImageFilter;
import org.retigraph.extractors.image.LineFilter;
import org.retigraph.extractors.image.Scanlines;

/**
 * The local presets: maps of a frame, pooled on a grid of places and kept for the last few frames.
 * Each frame is measured once. A vector is ordered (lag, map, row, column).
 *
 * <p>A sample is shared between the nearest places, as between the cells of a SIFT descriptor, so
 * that an edge moves smoothly from one to the next. A value is the root of the pooled mean. That
 * tempers strong edges as a descriptor's normalisation does, but keeps the contrast, on which a
 * neuron's response depends.
 */
public final class LocalExtractor implements Extractor {
  private static final double WHITE = 255;

  private final LocalGrid settings;
  private final LocalMeasure measure;
  private final FrameSize sampled;
  private final ImageFilter shrink;
  private final ImageFilter pool;
  private final Layout layout;

  /**
   * Builds a preset for frames of one size.
   *
   * @param measure makes the measure for images of the size that frames are shrunk to
   */
  public LocalExtractor(
      String name, LocalGrid settings, FrameSize size, Function<FrameSize, LocalMeasure> measure) {
    this.settings = settings;
    sampled = settings.sampled(size);
    this.measure = measure.apply(sampled);
    FrameSize grid = size.boundedBy(settings.grid());
    Limits.requireFeatures(
        name,
        (long) settings.lags() * this.measure.maps().size() * grid.pixels(),
        "Lower " + name + ".grid or " + name + ".lags.");
    shrink = ImageFilter.areaMean(size, sampled);
    pool =
        new ImageFilter(
            LineFilter.resize(sampled.width(), grid.width(), 0, grid.width()),
            LineFilter.resize(sampled.height(), grid.height(), 0, grid.height()));
    layout = layoutOf(size, grid);
    Limits.requireMemory(name, size, streamBytes());
  }

  /** The advice for an extractor whose other presets keep too little of where and when. */
  public static String advice(String name, String shortcoming) {
    return "%s %s. Try --set %s.preset=local, which keeps places and the last few frames apart."
        .formatted(name, shortcoming, name);
  }

  private Layout layoutOf(FrameSize size, FrameSize grid) {
    List<Feature> features = new ArrayList<>();
    for (int back = 0; back <= settings.span(); back += settings.lagStep()) {
      for (Feature map : measure.maps()) {
        int lag = back + Objects.requireNonNull(map.lag());
        for (int row = 0; row < grid.height(); row++) {
          for (int column = 0; column < grid.width(); column++) {
            features.add(
                map.withName(map.name() + "_lag" + lag + "_y" + row + "_x" + column)
                    .withLag(lag)
                    .withRegion(Feature.Region.ofGrid(size, grid, row, column)));
          }
        }
      }
    }
    return new Layout(features);
  }

  @Override
  public int window() {
    return measure.window() + settings.span();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public long streamBytes() {
    return measure.bytes() + (long) Float.BYTES * layout.size() * settings.lagStep();
  }

  @Override
  public FeatureStream open() {
    LocalMeasure.Pass pass = measure.open();
    return FeatureStream.sliding(
        settings.span() + 1,
        frame ->
            pooled(pass.next(Scanlines.of(shrink.standardised(frame, 0, WHITE), sampled.width()))),
        this::newestFirst);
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

  private FeatureVector newestFirst(List<float[]> times) {
    FloatBuffer values = FloatBuffer.allocate(layout.size());
    for (int time = settings.span(); time >= 0; time -= settings.lagStep()) {
      values.put(times.get(time));
    }
    return FeatureVector.of(values.array());
  }
}
