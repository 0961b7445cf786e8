package org.retigraph.model.rate.atlas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.MixedRetina;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.fit.LinearProvider;
import org.retigraph.model.rate.fit.RateSettings;

/** The atlas of simulated cells of several kinds. */
class MixedAtlasTest {
  private static final Atlas ATLAS =
      AtlasProbe.measure(
          MixedRetina.MODEL,
          MixedRetina.RECORDING.examples(),
          Tiling.pixels(MixedRetina.SIDE, MixedRetina.SIDE),
          cell -> true);

  private static CellField field(int cell) {
    return ATLAS.cells().get(cell).clearField().orElseThrow();
  }

  @Test
  void namesEachPolarity() {
    assertThat(
            IntStream.of(0, 1, MixedRetina.MOTION, MixedRetina.SUPPRESSED)
                .mapToObj(cell -> field(cell).polarity()))
        .containsExactly(Polarity.ON, Polarity.OFF, Polarity.ON_OFF, Polarity.SUPPRESSED);
  }

  @Test
  void measuresSmallAndLargeFieldsSideBySide() {
    for (int cell : new int[] {0, MixedRetina.SUPPRESSED, MixedRetina.LARGE, MixedRetina.SLOW}) {
      double sigma = cell == MixedRetina.LARGE ? MixedRetina.LARGE_SIGMA : MixedRetina.SIGMA;
      assertThat(field(cell).wholeCentre().orElseThrow().diameter() / 2 / sigma)
          .isCloseTo(1, within(0.15));
    }
  }

  @Test
  void findsASurroundOnlyWhereThereIsOne() {
    CellField field = field(MixedRetina.SURROUND);
    float[] spots = field.answers().flatMap(Answers::spots).orElseThrow().rates();
    assertThat(field.surroundIndex().orElseThrow()).isBetween(0.5, 1.0);
    assertThat(spots[spots.length - 1]).isLessThan(0.6f * spots[3]);
    assertThat(field(0).surroundIndex().orElseThrow()).isCloseTo(0, within(0.15));
    assertThat(field(MixedRetina.MOTION).surroundIndex()).isEmpty();
  }

  @Test
  void findsADirectionOnlyWhereThereIsOne() {
    Answers.Gratings motion = field(MixedRetina.MOTION).gratings().orElseThrow();
    assertThat(motion.directionIndex()).isGreaterThan(0.7);
    assertThat(motion.preferredDirection().orElseThrow()).isCloseTo(90, within(15.0));
    assertThat(field(0).gratings().orElseThrow().preferredDirection()).isEmpty();
  }

  @Test
  void theStrongestStimulusBeatsEveryStretchOfTheMovie() {
    float[][] rates =
        MixedRetina.MODEL.rates(
            MixedRetina.RECORDING.stimuli(), MixedRetina.RECORDING.trainingRows());
    for (int cell = 0; cell < rates.length; cell++) {
      assertThat(field(cell).strongestRate())
          .isGreaterThan(StatUtils.max(Floats.widen(rates[cell])));
    }
  }

  @Test
  void theTriggeredAverageIsThePlainOne() {
    Recording recording = MixedRetina.RECORDING;
    DMatrixRMaj kept = field(0).triggeredAverage().orElseThrow().values();
    int[] rows = recording.trainingRows();
    int[] counts = recording.counts(0, rows);
    double spikes = Arrays.stream(counts).sum();
    for (int i = 0; i < 4 * kept.numRows; i++) {
      int place = i / 4;
      int lag = i % 4;
      double plain =
          IntStream.range(0, rows.length)
              .mapToDouble(
                  t ->
                      (counts[t] / spikes - 1.0 / rows.length)
                          * recording.movie()[rows[t] - lag][place])
              .sum();
      assertThat(kept.get(place, lag)).isCloseTo(plain, within(0.01));
    }
  }

  @Test
  void modelsWithDifferentLookbacksShareAnAtlas() {
    Recording recording = MixedRetina.RECORDING;
    RateModel brief =
        new LinearProvider()
            .create(new RateSettings(0.3, Optional.empty(), 1))
            .train(recording.examples(), 1, share -> {})
            .model();
    int[] rows = Arrays.copyOf(recording.trainingRows(), 1024);
    AtlasProbe.Fitted ridge =
        new AtlasProbe.Fitted(brief, recording.stimuli(), rows, new int[0], cell -> cell == 0);
    AtlasProbe.Fitted network =
        new AtlasProbe.Fitted(
            MixedRetina.MODEL,
            recording.stimuli(),
            rows,
            new int[0],
            cell -> cell == MixedRetina.SLOW);
    AtlasProbe probe =
        new AtlasProbe(
            new AtlasProbe.Cells(
                ATLAS.cells().stream().map(CellProfile::id).toList(),
                cell -> Rows.asDoubles(recording.allCounts()[cell]),
                Optional.empty()),
            Optional.of(Tiling.pixels(MixedRetina.SIDE, MixedRetina.SIDE)),
            Recording.HERTZ,
            1);
    Atlas withStandIn = probe.measure(List.of(ridge, network), Optional.empty());
    Atlas withGraphs = probe.measure(List.of(ridge), Optional.of(network));
    for (Atlas atlas : List.of(withStandIn, withGraphs)) {
      assertThat(atlas.display().orElseThrow().lagEdges())
          .isEqualTo(ATLAS.display().orElseThrow().lagEdges());
      assertThat(peak(atlas, 0).biphasicIndex()).isEmpty();
    }
    assertThat(peak(ATLAS, 0).biphasicIndex()).isPresent();
    assertThat(peak(withStandIn, MixedRetina.SLOW).biphasicIndex()).isPresent();
  }

  private static CellField.Peak peak(Atlas atlas, int cell) {
    return atlas.cells().get(cell).field().flatMap(CellField::peak).orElseThrow();
  }

  @Test
  void aTimeCourseThatIsCutOffHasNoBiphasicIndex() {
    float[] course = {0, 0.2f, 0.7f, 1, 0.6f, 0.05f, -0.4f, -0.5f, -0.3f, -0.1f, 0};
    IntFunction<Optional<Double>> upTo =
        count ->
            TimeCourse.peak(Arrays.copyOf(course, count), Rows.asDoubles(Rows.all(count)))
                .orElseThrow()
                .biphasicIndex();
    assertThat(upTo.apply(11)).contains(0.5);
    assertThat(IntStream.of(5, 6, 7, 9).mapToObj(upTo)).allMatch(Optional::isEmpty);
    assertThat(field(MixedRetina.SLOW).peak().flatMap(CellField.Peak::biphasicIndex).orElseThrow())
        .isGreaterThan(0.7);
  }
}
