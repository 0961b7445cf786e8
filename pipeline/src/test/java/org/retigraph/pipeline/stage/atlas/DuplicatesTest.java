package org.retigraph.pipeline.stage.atlas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.SpikeRaster;

class DuplicatesTest {
  @Test
  void aUnitThatRepeatsAnothersSpikesIsFlaggedButCellsThatShareOnlyTheirRateAreNot() {
    SplittableRandom random = new SplittableRandom(0);
    int units = 300;
    float[] rates = new float[3000];
    short[][] counts = new short[units][rates.length];
    for (int t = 0; t < rates.length; t++) {
      rates[t] = t % 10 == 0 ? 0.8f : 0.02f;
      for (short[] unit : counts) {
        unit[t] = (short) (random.nextDouble() < rates[t] ? 1 : 0);
      }
      counts[7][t] = random.nextDouble() < 0.9 ? counts[200][t] : 0;
    }
    SpikeRaster raster = SpikeRaster.of(SpikeCounts.numbered(new short[][][] {counts}));
    double[] spikes =
        IntStream.range(0, units)
            .mapToDouble(u -> StatUtils.sum(raster.meanCounts(u, trial -> true)))
            .toArray();
    List<Optional<CellProfile.Duplicate>> found =
        new Duplicates(
                unit -> AtlasMaker.noise(raster, unit, rates),
                Collections.nCopies(units, Optional.empty()))
            .find(raster.ids(), spikes);
    assertThat(IntStream.range(0, units).filter(unit -> found.get(unit).isPresent()))
        .containsExactly(7);
    assertThat(found.get(7).orElseThrow().of()).isEqualTo("200");
  }
}
