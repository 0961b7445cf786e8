package org.retigraph.model.rate.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.Recording;

class InputTest {
  /** Its one feature counts up from {@code first}. */
  private static Vectors counting(int first, int frames) {
    return Vectors.of(
        IntStream.range(first, first + frames)
            .mapToObj(t -> new float[] {t})
            .toArray(float[][]::new));
  }

  @Test
  void lookbackWrapsInsideItsStimulusAndSkipsTheFramesBetween() {
    FrameSequence sequence =
        new FrameSequence(
            List.of(counting(0, 10), counting(20, 2)), new int[] {1, 3, 9, 10, 11, 5}, Past.of(2));
    float[] series =
        new Binning(new int[] {0}, new double[] {0}, new double[] {1}).read(sequence)[0];
    assertThat(series).containsExactly(9, 0, 1, 2, 3, 7, 8, 9, 20, 21, 20, 21, 3, 4, 5);
    assertThat(sequence.positions()).containsExactly(2, 4, 7, 10, 11, 14);
  }

  private static float[] laid(int[] rows, Past past, int[] picked) {
    return new Binning(new int[] {0}, new double[] {0}, new double[] {1})
        .read(new FrameSequence(List.of(counting(0, 40)), rows, past, picked))[0];
  }

  @Test
  void theFarPastOfARunMirrorsItsFirstFramesAndNeverCrossesAGap() {
    int[] rows = {10, 11, 13, 16, 30};
    assertThat(laid(rows, new Past(2, 6), Rows.all(5)))
        .containsExactly(8, 9, 10, 9, 8, 9, 10, 11, 12, 13, 14, 15, 16, 28, 29, 30, 29, 28, 29, 30);
    assertThat(laid(rows, new Past(2, 6), new int[] {2})).containsExactly(9, 8, 9, 10, 11, 12, 13);
    assertThat(laid(rows, new Past(2, 6), new int[] {3}))
        .containsExactly(10, 11, 12, 13, 14, 15, 16);
  }

  @Test
  void shortRunsAffordOnlyAShortPast() {
    Past past = new Past(18, 120);
    List<Vectors> whole = List.of(counting(0, 30_000));
    assertThat(past.affordedBy(whole, Rows.all(30_000))).isEqualTo(past);
    assertThat(past.affordedBy(whole, Rows.all(400)).most()).isEqualTo(28);
    int[] brief = IntStream.range(0, 30_000).filter(t -> t % 100 < 30).toArray();
    assertThat(past.affordedBy(whole, brief).most()).isEqualTo(18);
    List<Vectors> clips = Collections.nCopies(200, counting(0, 60));
    assertThat(past.affordedBy(clips, Rows.all(12_000)).most()).isEqualTo(19);
    // A gap that holds the start of a stimulus is one break.
    int[] apart = IntStream.range(0, 900).filter(t -> t < 400 || t >= 500).toArray();
    assertThat(past.affordedBy(Collections.nCopies(2, counting(0, 450)), apart).most())
        .isEqualTo(28);
  }

  @Test
  void rowsThatAreThinnedInRunsKeepTheirNeighbours() {
    int[] rows = IntStream.range(1000, 101_000).toArray();
    int[] some = Rows.thinnedInRuns(rows, 4096);
    assertThat(some).hasSize(4096).isSorted();
    assertThat(IntStream.range(1, some.length).filter(i -> some[i] != some[i - 1] + 1)).hasSize(15);
    assertThat(Rows.thinnedInRuns(Rows.all(4000), 4096)).isEqualTo(Rows.all(4000));
  }

  @Test
  void runningSumsAgreeWithLagBins() {
    SplittableRandom random = new SplittableRandom(1);
    LagBins lags = LagBins.upTo(13).extendedTo(47);
    float[] series = Recording.noise(1, 90, random)[0];
    float[] course = Recording.noise(1, lags.count(), random)[0];
    int[] positions = {47, 48, 89};
    float[][] plain = new float[lags.count()][Batch.SIZE];
    float[][] quick = new float[lags.count()][Batch.SIZE];
    float[] filtered = new float[positions.length];
    new RunningSums(series).gather(positions, lags, quick);
    new RunningSums(series).addFiltered(positions, lags, course, filtered);

    for (int bin = 0; bin < plain.length; bin++) {
      lags.gather(series, Batch.inOrder(positions).get(0), bin, plain[bin], new float[Batch.SIZE]);
      assertThat(quick[bin]).containsExactly(plain[bin], within(1e-5f));
      FloatLoops.addScaled(filtered, -course[bin], plain[bin]);
    }
    assertThat(filtered).containsOnly(new float[] {0}, within(1e-4f));
  }

  @Test
  void manyProjectionsAgreeWithSingleOnes() {
    SplittableRandom random = new SplittableRandom(1);
    float[][] series = Recording.noise(7, 1301, random);
    float[][] maps = Recording.noise(11, 7, random);
    float[][] all = new Projection().of(maps, series);
    for (int k = 0; k < maps.length; k++) {
      assertThat(all[k])
          .containsExactly(new Projection().of(new float[][] {maps[k]}, series)[0], within(1e-4f));
    }
  }

  @Test
  void refusesRowsBeyondTheStimuli() {
    assertThatThrownBy(
            () -> new FrameSequence(List.of(counting(0, 10)), new int[] {10}, Past.of(2)))
        .hasMessage("there is no row 10 in stimuli of 10 frames");
  }

  @Test
  void inputsOfOneChannelAreCentredApartAndScaledTogether() {
    Vectors table = Vectors.of(new float[][] {{1, 2, 100, 7}, {5, 4, 108, -7}});
    FrameSequence sequence = new FrameSequence(List.of(table), Rows.all(2), Past.of(0));
    float[][] series = Binning.standardising(sequence, new int[] {0, 0, 1, -1}, 1).read(sequence);
    float unit = (float) Math.sqrt(2.0 / 25);
    assertThat(series[0]).containsExactly(new float[] {-3 * unit, 3 * unit}, within(1e-6f));
    assertThat(series[1]).containsExactly(new float[] {-4 * unit, 4 * unit}, within(1e-6f));
  }

  @Test
  void shuffledBatchesHoldEveryPositionOnce() {
    int[] positions = IntStream.range(1, 900).filter(at -> at % 100 > 10).toArray();
    float[] series = new float[900];
    IntStream.range(0, 900).forEach(at -> series[at] = at);
    IntStream.Builder seen = IntStream.builder();
    float[] gathered = new float[Batch.SIZE];
    for (Batch batch : Batch.shuffled(positions, 16, new SplittableRandom(1))) {
      batch.gather(series, 3, gathered);
      IntStream.range(0, batch.size()).forEach(i -> seen.add((int) gathered[i] + 3));
    }
    assertThat(seen.build().toArray()).containsExactlyInAnyOrder(positions).isNotEqualTo(positions);
  }

  @Test
  void lagBinsWidenAndEndAtTheLookback() {
    assertThat(LagBins.upTo(0).edges()).containsExactly(0, 1);
    assertThat(LagBins.upTo(22).edges()).startsWith(0, 1, 2).endsWith(11, 12, 14, 16, 18, 21, 23);
  }
}
