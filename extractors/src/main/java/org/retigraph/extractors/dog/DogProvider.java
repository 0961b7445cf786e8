package org.retigraph.extractors.dog;

import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;

/** Provides {@link Dog}. */
public final class DogProvider implements ExtractorProvider<DogSettings> {
  @Override
  public String name() {
    return "dog";
  }

  @Override
  public String description() {
    return "centre-surround differences of Gaussians, biphasic in time, ON and OFF, pooled on a"
        + " grid at several lags";
  }

  @Override
  public DogSettings defaults() {
    return new DogSettings(12, 4, 2, 0.35, 3, 0.7, 0.75);
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Extractor create(DogSettings settings, FrameSize size) {
    return new Dog(settings, size);
  }
}
