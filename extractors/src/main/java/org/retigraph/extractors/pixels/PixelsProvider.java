package org.retigraph.extractors.pixels;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.View;
import org.retigraph.extractors.ViewedExtractor;
import org.retigraph.extractors.local.LaggedMaps;

/** The pixels of one or more frames, area-averaged to a bounded size. */
public final class PixelsProvider implements ExtractorProvider<PixelsProvider.Settings> {
  /**
   * The settings of {@code pixels}.
   *
   * @param window how many frames a vector holds
   * @param size the most values along a frame's longer side; smaller frames stay as they are
   * @param checks {@code HEIGHT,WIDTH} of a checkerboard's checks in the whole movie's pixels, so
   *     that each gives one value. If the frame's edge cuts the first ones, add {@code ,TOP,LEFT},
   *     where a whole one begins. Models of firing rates find the checks themselves, unless {@code
   *     pixels.size} is given.
   */
  public record Settings(int window, int size, Optional<Checks> checks) {
    public Settings(int window, int size) {
      this(window, size, Optional.empty());
    }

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
    return "the pixels of one or more frames, area-averaged to a bounded size";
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
    View checks = settings.checks().map(given -> given.of(size)).orElse(View.whole(size));
    return ViewedExtractor.of(checks, onGrid(settings, checks.size()));
  }

  @Override
  public Extractor create(Settings settings, View view, List<String> planes) {
    Optional<Checks> seen =
        settings.checks().map(given -> given.seenIn(view).orElseThrow(() -> straddled(given)));
    return ViewedExtractor.of(
        view, create(new Settings(settings.window(), settings.size(), seen), view.size(), planes));
  }

  private static InputException straddled(Checks checks) {
    return new InputException(
        "movie.shrink would average across the edges of pixels.checks="
            + checks
            + ". Leave it out, as each check gives one value anyway, or set pixels.checks=auto.");
  }

  private Extractor onGrid(Settings settings, FrameSize size) {
    FrameSize grid = size.boundedBy(settings.size());
    Limits.requireFeatures(
        name(), (long) settings.window() * grid.pixels(), "Lower pixels.window or pixels.size.");
    Layout layout =
        new LaggedMaps(settings.window(), 1)
            .layout(
                size,
                grid,
                lag -> List.of(Feature.named("lag" + lag).withLag(lag).withPolarity(1)));
    View view = View.whole(size).resized(grid);
    return new Pixels(settings.window(), layout, Optional.of(view), view.filter());
  }

  private record Pixels(int window, Layout layout, Optional<View> view, UnaryOperator<Frame> shrink)
      implements Extractor {
    @Override
    public FeatureStream open() {
      return new LaggedMaps(window, 1).stream(shrink.andThen(Frame::pixels));
    }
  }
}
