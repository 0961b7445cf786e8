package org.retigraph.model.rate.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;

class InputSelectorTest {
  private final SplittableRandom random = new SplittableRandom(5);

  private InputFields select(float[][] movie, FeatureLayout layout, double[] field, int budget) {
    return select(
        Recording.of(movie, layout, random, Recording.rectified(Recording.drive(movie, field))),
        budget);
  }

  private static InputFields select(Recording recording, int budget) {
    int[] rows = Rows.all(recording.movie().length);
    FrameSequence sequence =
        new FrameSequence(recording.stimuli(), rows, Past.of(Recording.LOOKBACK));
    Responses responses = Responses.read(recording, Rows.all(recording.cells()), rows, sequence);
    LagBins lags = LagBins.upTo(Recording.LOOKBACK);
    return new InputSelector(
            new TrainingFrames(sequence, lags, responses, sequence.positions()), budget)
        .select(recording.layout());
  }

  private static void assertPeaksNear(InputFields selected, double row, double column) {
    int peak = selected.fields().get(0).places()[0];
    DMatrixRMaj centres = selected.places().centres().orElseThrow();
    assertThat(centres.get(peak, 0)).isCloseTo(row, within(1.0 * selected.places().binSize()));
    assertThat(centres.get(peak, 1)).isCloseTo(column, within(1.0 * selected.places().binSize()));
  }

  @Test
  void aSmallFieldOnALargeScreenIsCroppedAtFullResolution() {
    InputFields selected =
        select(
            Recording.noise(3000, 30 * 41, random),
            FeatureLayout.pixels(1, 30, 41),
            Recording.field(30, 41, 22, 9, 1),
            400);
    assertThat(selected.places().binSize()).isEqualTo(1);
    assertThat(selected.series().length).isLessThan(400);
    assertPeaksNear(selected, 22, 9);
  }

  @ParameterizedTest
  @CsvSource({"6000,4", "1500,5"})
  void aLargeFieldIsBinnedEvenIfSinglePixelsDoNotShowIt(int frames, double sigma) {
    InputFields selected =
        select(
            Recording.noise(frames, 36 * 36, random),
            FeatureLayout.pixels(1, 36, 36),
            Recording.field(36, 36, 12, 22, sigma),
            2048);
    assertThat(selected.places().binSize()).isBetween(2, 6);
    assertPeaksNear(selected, 12, 22);
  }

  /** Lets each pixel keep 0.8 of the one before it along an axis, at a variance of 1. */
  private static void correlate(float[] frame, int stride, int length) {
    for (int at = 0; at < frame.length; at++) {
      if (at / stride % length > 0) {
        frame[at] = 0.8f * frame[at - stride] + 0.6f * frame[at];
      }
    }
  }

  @Test
  void largeFieldsAreBinnedToSuitTheirSizeUnderACorrelatedMovie() {
    int side = 28;
    float[][] movie = Recording.noise(8000, side * side, random);
    for (float[] frame : movie) {
      correlate(frame, 1, side);
      correlate(frame, side, side);
    }
    double[][] rates = new double[4][];
    for (int cell = 0; cell < rates.length; cell++) {
      double[] field = Recording.field(side, side, cell < 2 ? 9 : 18, cell % 2 == 0 ? 9 : 18, 3.8);
      double[] drive = Dense.standardised(Recording.drive(movie, field));
      rates[cell] =
          Recording.rectified(Arrays.stream(drive).map(x -> x * Math.sqrt(movie.length)).toArray());
    }
    InputFields selected =
        select(Recording.of(movie, FeatureLayout.pixels(1, side, side), random, rates), 2048);
    // A field of 2 pi 3.8^2 pixels covers 12 squares that are 2.7 pixels wide.
    assertThat(selected.places().binSize()).isEqualTo(3);
    assertPeaksNear(selected, 9, 9);
  }

  @Test
  void aWideTableKeepsTheColumnsThatMatter() {
    double[] field = new double[500];
    field[17] = 0.7;
    field[433] = -0.7;
    InputFields selected =
        select(Recording.noise(2000, 500, random), FeatureLayout.none(500), field, 64);
    int[] inputOf = selected.binning().inputOf();
    assertThat(selected.places().onGrid()).isFalse();
    assertThat(selected.series()).hasNumberOfRows(64);
    assertThat(selected.window(4).inputs()).containsOnly(inputOf[17], inputOf[433]);
  }

  @Test
  void aGridIsFoundInAnyOrderButNotWithAFeatureOutOfPlace() {
    List<FeatureLayout.Entry> entries = new ArrayList<>(FeatureLayout.pixels(2, 2, 3).entries());
    Collections.reverse(entries);
    assertThat(Grid.of(new FeatureLayout(entries)).orElseThrow().squares(2, f -> true).inputOf())
        .containsExactly(3, 1, 1, 3, 1, 1, 2, 0, 0, 2, 0, 0);
    entries.set(0, entries.get(1));
    assertThat(Grid.of(new FeatureLayout(entries))).isEmpty();
    entries.set(0, new FeatureLayout.Entry(1, Optional.empty()));
    assertThat(Grid.of(new FeatureLayout(entries))).isEmpty();
  }
}
