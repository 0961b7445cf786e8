package org.retigraph.extractors.pixels;

import java.util.List;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.image.ImageFilter;
import org.retigraph.extractors.local.LaggedMaps;

/** The last few frames themselves, area-averaged to a bounded size. */
public final class PixelsProvider implements ExtractorProvider<PixelsProvider.Settings> {
  /**
   * The settings of {@code pixels}.
   *
   * @param window how many frames a vector holds
   * @param size the most values along a frame's longer side; smaller frames stay as they are
   */
  public record Settings(int window, int size) {
    public Settings {
      if (window < 1 || size < 1) {
        throw new IllegalArgumentException("window and size must be at least 1");
      }
    }
  }

  @Override
  public String name() {
    return "pixels";
  }

  @Override
  public String description() {
    return "the last few frames, area-averaged to a bounded size";
  }

  @Override
  public Settings defaults() {
    return new Settings(6, 16);
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Extractor create(Settings settings, FrameSize size) {
    FrameSize grid = size.boundedBy(settings.size());
    Limits.requireFeatures(
        name(), (long) settings.window() * grid.pixels(), "Lower pixels.window or pixels.size.");
    Layout layout =
        new LaggedMaps(settings.window(), 1)
            .layout(
                size,
                grid,
                lag -> List.of(Feature.named("lag" + lag).withLag(lag).withPolarity(1)));
    return new Pixels(settings.window(), layout, ImageFilter.areaMean(size, grid));
  }

  private record Pixels(int window, Layout layout, ImageFilter shrink) implements Extractor {
    @Override
    public FeatureStream open() {
      return new LaggedMaps(window, 1).stream(frame -> shrink.apply(frame.pixels()));
    }
  }
}
