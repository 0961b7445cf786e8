package org.retigraph.pipeline.stage.atlas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.rate.atlas.AtlasProbe;
import org.retigraph.model.rate.atlas.CellProfile;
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
    AtlasProbe.Cells cells =
        new AtlasProbe.Cells(
            raster.ids(),
            unit -> raster.meanCounts(unit, trial -> true),
            Optional.of(unit -> AtlasMaker.noise(raster, unit, rates)));
    List<Optional<CellProfile.Duplicate>> found =
        new AtlasProbe(cells, Optional.empty(), OptionalDouble.empty(), 1)
            .measure(List.of(), Optional.empty()).cells().stream()
                .map(CellProfile::duplicate)
                .toList();
    assertThat(IntStream.range(0, units).filter(unit -> found.get(unit).isPresent()))
        .containsExactly(7);
    assertThat(found.get(7).orElseThrow().of()).isEqualTo("200");
  }
}
