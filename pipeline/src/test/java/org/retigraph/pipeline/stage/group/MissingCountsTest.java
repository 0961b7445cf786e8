package org.retigraph.pipeline.stage.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

class MissingCountsTest {
  private static final short NONE = SpikeCounts.MISSING;

  @Test
  void cellsAreMatchedByIdAndOneThatIsAbsentIsMissing() {
    SpikeRaster spikes =
        new SpikeRaster(
            List.of(
                new SpikeCounts(List.of("a", "b"), new short[][][] {{{2, 0}, {0, 1}}}),
                new SpikeCounts(List.of("c", "a"), new short[][][] {{{1}, {3}}, {{0}, {0}}})),
            Optional.empty());
    assertThat(spikes.ids()).containsExactly("a", "b", "c");
    assertThat(spikes.meanCounts(0, spikes::inUse)).containsExactly(2, 0, 1.5);
    assertThat(spikes.anyOf(0).values()).containsExactly(1, 0, 0.5);
    assertThat(spikes.anyOf(1).observed(Rows.all(3))).containsExactly(0, 1);
    assertThat(IntStream.range(0, 3).filter(spikes.anyOf(0)::repeated)).containsExactly(2);
  }

  @Test
  void aTrialCountsOnlyWhereAllOfTheTargetsCellsWereObserved() {
    SpikeRaster spikes =
        SpikeRaster.of(
            SpikeCounts.numbered(
                new short[][][] {{{1, 1}, {NONE, 0}}, {{0, 0}, {0, 0}}, {{0, NONE}, {2, NONE}}}));
    assertThat(spikes.anyOf(0).values()).containsExactly(1 / 3.0, 0.5);
    assertThat(spikes.anyOf(0, 1).values()).containsExactly(0.5, 0.5);
    assertThat(spikes.weighted(new double[] {1, 1}).values()).containsExactly(0.25, 0.25);
  }

  @Property(seed = "1")
  void aTrialThatIsWhollyMissingChangesNothing(@ForAll long seed) {
    SpikeCounts counts = Recordings.driven(Recordings.smoothNoise(80, 3, 2, seed), 3, 4, seed);
    SpikeRaster without = SpikeRaster.of(SpikeCounts.numbered(Arrays.copyOf(counts.counts(), 3)));
    Arrays.stream(counts.counts()[3]).forEach(cell -> Arrays.fill(cell, NONE));
    Function<SpikeRaster, List<double[]>> views =
        spikes ->
            List.of(
                spikes.anyOf(0, 2).values(),
                Ceiling.of(spikes.anyOf(1)).hits(),
                Ceiling.of(spikes.anyOf(1)).falseAlarms(),
                spikes.weighted(new double[] {1, -2, 0}).noise(),
                new double[] {Reliability.of(spikes, 0)},
                Rows.asDoubles(Information.ranked(spikes, Rows.all(80))));
    assertThat(views.apply(SpikeRaster.of(counts))).containsExactlyElementsOf(views.apply(without));
  }
}
