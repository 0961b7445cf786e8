package org.retigraph.pipeline.experiment;

import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.pipeline.input.movie.Colour;
import org.retigraph.pipeline.stage.group.FiringRates;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/** The defaults that differ for firing rates. They fill in only what the user has not chosen. */
final class RateDefaults {
  static final String PIXELS_SIZE = "pixels.size";

  /** The longest side of a movie's own pixels. */
  private static final int LONGEST_SIDE = 512;

  /** 8 GB on disk. */
  private static final long MOST_VALUES = 1L << 31;

  private RateDefaults() {}

  /** Each such key's default, given the target and the keys that were chosen. */
  static Map<String, String> of(Design design, Set<String> chosen, Catalog catalog) {
    boolean rates = design.target().grouping() instanceof FiringRates;
    Names models =
        chosen.contains("model")
            ? design.model()
            : rates ? Names.parse("anchor") : Design.DEFAULT.model();
    boolean onlyRates = onlyRateModels(models, catalog);
    boolean mixed =
        !onlyRates && models.list().stream().anyMatch(name -> catalog.rateModel(name).isPresent());
    // A rate model looks back and finds its own resolution, so it gets single frames as they are.
    boolean ownPixels = onlyRates || (mixed && !chosen.contains("extractor"));
    PixelsProvider.Settings pixels =
        ownPixels ? new PixelsProvider.Settings(1, LONGEST_SIDE) : new PixelsProvider().defaults();
    return Map.of(
        "model",
        models.toString(),
        "extractor",
        mixed ? Values.AUTO : Design.defaultExtractor(onlyRates),
        "pixels.window",
        Integer.toString(pixels.window()),
        PIXELS_SIZE,
        Integer.toString(pixels.size()),
        "movie.colour",
        rates ? Colour.KEEP.toString() : Values.AUTO,
        "protocol.folds",
        Integer.toString(rates ? 5 : ProtocolSettings.DEFAULT.folds()));
  }

  static boolean onlyRateModels(Names models, Catalog catalog) {
    return models.list().stream().allMatch(name -> catalog.rateModel(name).isPresent());
  }

  /** A movie's longer side, divided by the least whole number that keeps it within the limits. */
  static int pixelsSize(Movie movie) {
    FrameSize size = movie.size();
    int planes = movie.planes().size();
    int longer = Math.max(size.width(), size.height());
    return IntStream.rangeClosed(1, longer)
        .map(divisor -> (longer + divisor - 1) / divisor)
        .filter(
            side ->
                side <= LONGEST_SIDE
                    && (long) size.boundedBy(side).pixels() * planes
                        <= Math.min(Limits.MOST_FEATURES, MOST_VALUES / movie.frameCount()))
        .findFirst()
        .orElse(1);
  }
}
