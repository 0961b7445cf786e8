package org.retigraph.pipeline.stage.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/** What every grouping must do. */
class GroupingContractTest {
  private static final int FRAMES = 400;
  private static final int[] SEEN = Rows.all(FRAMES / 2);
  private static final Map<String, String> ARGUMENTS =
      Map.of("cells", "1,4", "top", "3", "groups", "3");

  static Stream<TargetSpec> groupings() {
    return ServiceLoader.load(Grouping.class).stream()
        .map(ServiceLoader.Provider::get)
        .map(grouping -> new TargetSpec(grouping, ARGUMENTS.getOrDefault(grouping.name(), "")));
  }

  private static SpikeCounts spikes(long seed) {
    return Recordings.driven(Recordings.smoothNoise(FRAMES, 12, 2, seed), 12, 3, seed);
  }

  private static List<Target> targets(TargetSpec spec, SpikeCounts counts) {
    return spec.group(SpikeRaster.of(counts), PopulationSettings.DEFAULT, 0);
  }

  /** By each target's name, its labels in the frames that it was allowed to see. */
  private static Map<String, List<Double>> seenLabels(TargetSpec spec, SpikeCounts counts) {
    return targets(spec, counts).stream()
        .collect(
            Collectors.toMap(
                Target::name,
                target ->
                    Arrays.stream(target.responseGiven().apply(SEEN).strata(SEEN).shares())
                        .boxed()
                        .toList()));
  }

  @ParameterizedTest
  @MethodSource("groupings")
  void everyTargetHasAValueFromZeroToOneInEachFrame(TargetSpec spec) {
    for (Target target : targets(spec, spikes(0))) {
      assertThat(
              Arrays.stream(target.responseGiven().apply(SEEN).strata(Rows.all(FRAMES)).shares()))
          .hasSize(FRAMES)
          .allMatch(value -> value >= 0 && value <= 1);
    }
  }

  @ParameterizedTest
  @MethodSource("groupings")
  void framesThatAreNotSeenChangeNeitherATargetNorItsName(TargetSpec spec) {
    Map<String, List<Double>> expected = seenLabels(spec, spikes(0));
    for (int seed = 1; seed < 6; seed++) {
      SpikeCounts mixed = spikes(seed);
      SpikeCounts first = spikes(0);
      for (int r = 0; r < mixed.repeats(); r++) {
        for (int cell = 0; cell < mixed.cells().size(); cell++) {
          System.arraycopy(first.counts()[r][cell], 0, mixed.counts()[r][cell], 0, SEEN.length);
        }
      }
      assertThat(seenLabels(spec, mixed)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("groupings")
  void aMissingCountIsNeverTakenForSilence(TargetSpec spec) {
    SpikeCounts counts = spikes(0);
    for (short[][] repeat : counts.counts()) {
      Arrays.stream(repeat).forEach(cell -> Arrays.fill(cell, 10, 20, SpikeCounts.MISSING));
    }
    for (Target target : targets(spec, counts)) {
      assertThat(target.responseGiven().apply(SEEN).observed(Rows.all(21)))
          .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20);
    }
  }

  @ParameterizedTest
  @MethodSource("groupings")
  void aMalformedArgumentIsRefusedAtOnce(TargetSpec spec) {
    assertThatThrownBy(() -> new TargetSpec(spec.grouping(), ","))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
