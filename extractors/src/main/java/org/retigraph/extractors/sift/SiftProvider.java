package org.retigraph.extractors.sift;

import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;

/** Provides {@link Sift}. */
public final class SiftProvider implements ExtractorProvider<SiftProvider.Settings> {
  /**
   * The settings of {@code sift}; the defaults are OpenCV's.
   *
   * @param contrastThreshold lower values keep fainter keypoints
   * @param edgeThreshold the largest ratio of principal curvatures; higher values keep more edges
   */
  public record Settings(double contrastThreshold, double edgeThreshold) {
    public Settings {
      if (!(contrastThreshold >= 0
          && contrastThreshold <= 1
          && edgeThreshold >= 1
          && edgeThreshold <= 1000)) {
        throw new IllegalArgumentException(
            "contrast-threshold must be from 0 to 1, and edge-threshold from 1 to 1000");
      }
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
    Limits.requireSides(name(), size, LEAST_SIDE);
    return new Sift(settings, size);
  }
}
