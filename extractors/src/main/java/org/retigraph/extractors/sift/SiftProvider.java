package org.retigraph.extractors.sift;

import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.local.GradientHistograms;
import org.retigraph.extractors.local.LocalExtractor;
import org.retigraph.extractors.local.LocalGrid;
import org.retigraph.extractors.local.Sampling;

/** Provides {@link Sift}. */
public final class SiftProvider implements ExtractorProvider<SiftProvider.Settings> {
  /**
   * The settings of {@code sift}; the defaults are OpenCV's.
   *
   * @param contrastThreshold lower values keep fainter keypoints
   * @param edgeThreshold higher values keep more keypoints that lie on edges
   * @param preset {@code default} describes keypoints, and {@code local} every place of a grid
   * @param grid for the local preset, the most places along the longer side
   * @param lags for the local preset, how many lags a vector holds
   * @param lagStep for the local preset, the frames from one lag to the next
   */
  public record Settings(
      double contrastThreshold,
      double edgeThreshold,
      Sampling preset,
      int grid,
      int lags,
      int lagStep) {
    public Settings {
      if (!(contrastThreshold >= 0
          && contrastThreshold <= 1
          && edgeThreshold >= 1
          && edgeThreshold <= 1000)) {
        throw new IllegalArgumentException(
            "contrast-threshold must be from 0 to 1, and edge-threshold from 1 to 1000");
      }
      LocalGrid.check(grid, lags, lagStep);
    }

    /** For keypoints. */
    public Settings(double contrastThreshold, double edgeThreshold) {
      this(
          contrastThreshold,
          edgeThreshold,
          Sampling.DEFAULT,
          LocalGrid.DEFAULT.grid(),
          LocalGrid.DEFAULT.lags(),
          LocalGrid.DEFAULT.lagStep());
    }
  }

  /** OpenCV searches no nearer than 2.5 pixels to a border. */
  private static final int LEAST_SIDE = 8;

  @Override
  public String name() {
    return "sift";
  }

  @Override
  public String description() {
    return "SIFT descriptors of the keypoints nearest two opposite corners of the newest frame";
  }

  @Override
  public Settings defaults() {
    return new Settings(0.04, 10);
  }

  @Override
  public Extractor create(Settings settings, FrameSize size) {
    if (settings.preset() == Sampling.LOCAL) {
      return new LocalExtractor(
          name(),
          new LocalGrid(settings.grid(), settings.lags(), settings.lagStep()),
          size,
          sampled -> new GradientHistograms(sampled, new CompassBins()));
    }
    Limits.requireSides(name(), size, LEAST_SIDE);
    return new Sift(settings, size);
  }

  @Override
  public Optional<String> adviceAtChance(Settings settings) {
    return settings.preset() == Sampling.LOCAL
        ? Optional.empty()
        : Optional.of(
            LocalExtractor.advice(name(), "describes only two keypoints of the newest frame"));
  }
}
