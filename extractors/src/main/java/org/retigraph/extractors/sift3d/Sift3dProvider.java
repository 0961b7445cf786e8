package org.retigraph.extractors.sift3d;

import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;

/** Provides {@link Sift3d}. */
public final class Sift3dProvider implements ExtractorProvider<Sift3dProvider.Settings> {
  /**
   * The settings of {@code sift3d}.
   *
   * @param window how many frames make the volume that is searched
   */
  public record Settings(int window) {
    public Settings {
      if (window < Pyramid.LEAST_SIDE || window > 128) {
        throw new IllegalArgumentException("window must be from 8 to 128 frames");
      }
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
  public Sift3d create(Settings settings, FrameSize size) {
    Limits.requireSides(name(), size, Pyramid.LEAST_SIDE);
    Sift3d extractor = new Sift3d(settings.window(), size);
    Limits.requireMemory(name(), size, extractor.streamBytes());
    return extractor;
  }
}
