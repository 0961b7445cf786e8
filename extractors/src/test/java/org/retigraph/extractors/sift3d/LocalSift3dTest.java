package org.retigraph.extractors.sift3d;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.local.BinsContract;
import org.retigraph.extractors.local.LocalPresetContract;
import org.retigraph.extractors.local.Sampling;

class LocalSift3dTest extends LocalPresetContract<Sift3dProvider.Settings> {
  @Override
  protected Sift3dProvider provider() {
    return new Sift3dProvider();
  }

  @Override
  protected Sift3dProvider.Settings local(int grid) {
    return new Sift3dProvider.Settings(32, Sampling.LOCAL, grid, 3, 2);
  }

  @Nested
  class Vertices extends BinsContract {
    @Override
    protected VertexBins bins() {
      return new VertexBins();
    }
  }

  @Test
  void brighteningExcitesTheTwoBinsThatPointMostForwards() {
    Extractor extractor = provider().create(settings(), size());
    float[] values = describe(extractor, size(), (x, y, lag) -> 200 - 10 * lag);
    for (int i = 0; i < values.length; i++) {
      boolean forwards = extractor.layout().features().get(i).direction().t() > 0.8;
      assertThat((double) values[i])
          .isCloseTo(forwards ? Math.sqrt(10.0 / 255 / 2) : 0, within(1e-3));
    }
  }
}
