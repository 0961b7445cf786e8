package org.retigraph.spark.plugin;

import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Layout;

/** Two pixels from the ends of a window. Frames pass the {@link Gate}. */
public final class GatedExtractor implements ExtractorProvider<GatedExtractor.Settings> {
  /** With {@code refuse}, executors reject the movie. */
  public record Settings(boolean refuse) {}

  @Override
  public String name() {
    return "gated";
  }

  @Override
  public String description() {
    return "two pixels, behind a gate";
  }

  @Override
  public Settings defaults() {
    return new Settings(false);
  }

  @Override
  public Extractor create(Settings settings, FrameSize size) {
    return Extractor.overWindows(
        3,
        Layout.numbered(2),
        frames -> {
          if (settings.refuse() && Gate.onExecutor()) {
            throw new InputException("The executor dislikes this movie.", new Unserialisable());
          }
          Gate.pass();
          return FeatureVector.of(frames.get(0).at(1, 2), frames.get(2).at(3, 4));
        });
  }

  /** Libraries' exceptions can hold parsers and streams. */
  private static final class Unserialisable extends RuntimeException {
    final Object baggage = new Object();

    @Override
    public String getMessage() {
      return baggage.getClass().getName();
    }
  }
}
