package org.retigraph.pipeline.run.open;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;
import org.retigraph.extractors.pixels.Checks;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.extractors.video.Video;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.movie.CheckSearch;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Settles the pixels of a model that wants them all: one value for each check if the training
 * movies have checks, and no more than fit.
 */
final class PixelChoice {
  /** 8 GB on disk. */
  private static final long MOST_VALUES = 1L << 31;

  /** Raise this whenever the same movies would give other checks. */
  private static final int VERSION = 2;

  /** What is cached, since a checkerboard is read to its end. */
  record Found(Optional<Checks> checks) {}

  private PixelChoice() {}

  /**
   * Gives experiments the choice, unless they have made their own.
   *
   * @param leading the movie that sets the screen
   */
  static UnaryOperator<Experiment> of(
      Experiment experiment, Movie leading, List<OpenMovie> trained, Resources resources) {
    if (!experiment.leavesPixelsOpen()
        || experiment.featureSets().stream().noneMatch(names -> names.contains("pixels"))) {
      return UnaryOperator.identity();
    }
    PixelsProvider.Settings wanted = experiment.settings().get(PixelsProvider.Settings.class);
    MovieSettings movie = experiment.settings().get(MovieSettings.class);
    View view = movie.view(leading.size());
    Optional<Checks> checks =
        wanted
            .checks()
            .or(
                () ->
                    search(movie.cropped(leading.size()), trained, resources)
                        .filter(found -> found.seenIn(view).isPresent()));
    FrameSize values =
        checks
            .flatMap(own -> own.seenIn(view))
            .map(own -> own.of(view.size()).size())
            .orElse(view.size());
    int fitting = longestSide(values, leading, wanted.size());
    // If part of a screen fits as it is, the experiment can be run again with a larger part.
    int size =
        values.boundedBy(fitting).equals(values) && !values.equals(leading.size())
            ? wanted.size()
            : fitting;
    if (!values.boundedBy(size).equals(values)) {
      resources
          .log()
          .note(
              "Frames of %s values are more than a model of firing rates takes, so they were averaged to %s. To keep the detail where the cells are, set movie.crop."
                  .formatted(values, values.boundedBy(size)));
    }
    return other ->
        other.leavesPixelsOpen()
            ? other
                .with("pixels.checks", Values.format(checks))
                .with("pixels.size", Integer.toString(size))
            : other;
  }

  private static Optional<Checks> search(View view, List<OpenMovie> trained, Resources resources) {
    List<OpenMovie> onScreen =
        trained.stream()
            .map(own -> own.resampled(view.frame(), Optional.empty(), Optional.empty()))
            .toList();
    Digest digest = new Digest().add("checks", view.toString()).add(VERSION);
    onScreen.forEach(own -> digest.add(own.fingerprint()));
    return resources
        .cache()
        .computeIfAbsent(
            new Cache.Key<>("searches for checks", Found.class, digest.hex()),
            resources.log(),
            () ->
                new Found(
                    CheckSearch.in(
                        onScreen.stream().map(own -> own.movie().through(view)).toList(),
                        trained.stream().anyMatch(own -> own.movie() instanceof Video))))
        .checks()
        .map(found -> found.inFrameOf(view));
  }

  /** The longer side, divided by the least whole number that keeps it within the limits. */
  static int longestSide(FrameSize size, Movie movie, int most) {
    long planes = movie.planes().size();
    long values = Math.min(Limits.MOST_FEATURES, MOST_VALUES / movie.frameCount());
    int longer = Math.max(size.width(), size.height());
    return IntStream.rangeClosed(1, longer)
        .map(divisor -> (longer + divisor - 1) / divisor)
        .filter(side -> side <= most && size.boundedBy(side).pixels() * planes <= values)
        .findFirst()
        .orElse(1);
  }
}
