package org.retigraph.extractors.sift3d;

import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.local.GradientHistograms;
import org.retigraph.extractors.local.LocalExtractor;
import org.retigraph.extractors.local.LocalGrid;
import org.retigraph.extractors.local.Sampling;

/** Provides {@link Sift3d}. */
public final class Sift3dProvider implements ExtractorProvider<Sift3dProvider.Settings> {
  /**
   * The settings of {@code sift3d}.
   *
   * @param window how many frames make the volume that is searched, from 8 to 128
   * @param preset {@code default} describes keypoints, and {@code local} every place of a grid
   * @param grid for the local preset, the most places along the longer side
   * @param lags for the local preset, how many lags a vector holds
   * @param lagStep for the local preset, the frames from one lag to the next
   */
  public record Settings(int window, Sampling preset, int grid, int lags, int lagStep) {
    public Settings {
      if (window < Pyramid.LEAST_SIDE || window > 128) {
        throw new IllegalArgumentException("window must be from 8 to 128 frames");
      }
      LocalGrid.check(grid, lags, lagStep);
    }

    /** For keypoints. */
    public Settings(int window) {
      this(
          window,
          Sampling.DEFAULT,
          LocalGrid.DEFAULT.grid(),
          LocalGrid.DEFAULT.lags(),
          LocalGrid.DEFAULT.lagStep());
    }
  }

  @Override
  public String name() {
    return "sift3d";
  }

  @Override
  public String description() {
    return "the 3D-SIFT descriptor of the keypoint nearest the window's centre";
  }

  @Override
  public Settings defaults() {
    return new Settings(32);
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Extractor create(Settings settings, FrameSize size) {
    if (settings.preset() == Sampling.LOCAL) {
      return new LocalExtractor(
          name(),
          new LocalGrid(settings.grid(), settings.lags(), settings.lagStep()),
          size,
          sampled -> new GradientHistograms(sampled, new VertexBins()));
    }
    return keypoints(settings, size);
  }

  /** The extractor of the default preset, which can also describe every keypoint of a window. */
  public Sift3d keypoints(Settings settings, FrameSize size) {
    Limits.requireSides(name(), size, Pyramid.LEAST_SIDE);
    Sift3d extractor = new Sift3d(settings.window(), size);
    Limits.requireMemory(name(), size, extractor.streamBytes());
    return extractor;
  }

  @Override
  public Optional<String> adviceAtChance(Settings settings) {
    return settings.preset() == Sampling.LOCAL
        ? Optional.empty()
        : Optional.of(LocalExtractor.advice(name(), "describes only one keypoint"));
  }
}
