package org.retigraph.extractors.sift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.local.BinsContract;
import org.retigraph.extractors.local.LocalPresetContract;
import org.retigraph.extractors.local.Sampling;

class LocalSiftTest extends LocalPresetContract<SiftProvider.Settings> {
  @Override
  protected SiftProvider provider() {
    return new SiftProvider();
  }

  @Override
  protected SiftProvider.Settings local(int grid) {
    return new SiftProvider.Settings(0.04, 10, Sampling.LOCAL, grid, 3, 2);
  }

  @Nested
  class Compass extends BinsContract {
    @Override
    protected CompassBins bins() {
      return new CompassBins();
    }
  }

  @Test
  void aRampGivesTheRootOfItsSlopeInOneBin() {
    FrameSize size = new FrameSize(48, 48);
    Extractor extractor = provider().create(settings(), size);
    float[] values = describe(extractor, size, (x, y, lag) -> 4 * y);
    List<String> names = extractor.layout().features().stream().map(Feature::name).toList();
    for (int bin = 0; bin < CompassBins.COUNT; bin++) {
      assertThat((double) values[names.indexOf("bin" + bin + "_lag0_y2_x3")])
          .isCloseTo(bin == 6 ? Math.sqrt(4.0 / 255) : 0, within(1e-3));
    }
  }
}
