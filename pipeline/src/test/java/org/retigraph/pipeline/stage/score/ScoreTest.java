package org.retigraph.pipeline.stage.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.WeightedCount;

class ScoreTest {

  static TestSet set(int fold, int[] frames, Bootstrap bootstrap) {
    int[] stretches =
        Arrays.stream(frames).map(frame -> bootstrap.stretchOf(frame, fold)).toArray();
    return new TestSet(fold, fold, 0, Rows.all(frames.length), frames, stretches);
  }

  private static List<HeldOut> heldOut(Label response, double[] scores) {
    TestSet all = set(0, Rows.all(scores.length), Recordings.bootstrap(scores.length));
    return List.of(new HeldOut(all, response, Double.NaN, scores));
  }

  private static Likelihood likelihood(List<HeldOut> sets) {
    return Likelihood.of((Label) sets.get(0).output(), Recordings.blocks(300));
  }

  private static Score score(List<HeldOut> sets, Bootstrap bootstrap) {
    return likelihood(sets).tally(sets, bootstrap).score();
  }

  private static Score ceiling(List<HeldOut> sets, Bootstrap bootstrap) {
    return likelihood(sets).ceiling(sets, bootstrap).score();
  }

  private static SpikeCounts spikes(int repeats) {
    return Recordings.driven(Recordings.smoothNoise(300, 3, 3, 0), 3, repeats, 1);
  }

  @Test
  void ratesAndTheCeilingEqualACountOverEveryRepeatAndFrame() {
    SpikeCounts spikes = spikes(5);
    Label response = SpikeRaster.of(spikes).anyOf(1);
    double[] scores = Recordings.smoothNoise(300, 1, 3, 9).data;
    // Indexed (fired, predicted).
    double[][] model = new double[2][2];
    double[][] ceiling = new double[2][2];
    for (short[][] repeat : spikes.counts()) {
      double[] others =
          IntStream.range(0, 300)
              .mapToDouble(t -> (5 * response.values()[t] - repeat[1][t]) / 4)
              .toArray();
      double mean = Arrays.stream(others).average().orElseThrow();
      for (int t = 0; t < 300; t++) {
        model[repeat[1][t]][scores[t] >= 0 ? 1 : 0]++;
        ceiling[repeat[1][t]][others[t] > mean ? 1 : 0]++;
      }
    }
    assertCounts(score(heldOut(response, scores), Recordings.bootstrap(300)), model);
    assertCounts(ceiling(heldOut(response, scores), Recordings.bootstrap(300)), ceiling);
  }

  private static void assertCounts(Score found, double[][] counts) {
    double missed = counts[1][0] / (counts[1][0] + counts[1][1]);
    double falseAlarm = counts[0][1] / (counts[0][0] + counts[0][1]);
    assertThat(
            new double[] {
              found.interval(Measure.MISSED).value(),
              found.interval(Measure.FALSE_ALARM).value(),
              found.value(Measure.ACCURACY),
              found.headline().value()
            })
        .containsExactly(
            new double[] {
              missed,
              falseAlarm,
              (counts[0][0] + counts[1][1]) / 1500,
              1 - (missed + falseAlarm) / 2
            },
            within(1e-12));
  }

  @Test
  void aSingleBurstIsUndecidableHoweverWellItIsPredicted() {
    short[] burst = new short[1000];
    Arrays.fill(burst, 500, 530, (short) 1);
    Label response = SpikeRaster.of(SpikeCounts.numbered(new short[][][] {{burst}})).anyOf(0);
    Score perfect =
        score(
            heldOut(response, Arrays.stream(response.values()).map(p -> p - 0.5).toArray()),
            Recordings.bootstrap(1000));
    assertThat(perfect.headline().value()).isEqualTo(1);
    assertThat(Judgement.of(perfect, Map.of(), Optional.empty()).verdict())
        .isEqualTo(Verdict.UNDECIDABLE);
  }

  @Test
  void aMarginalWinDoesNotSurviveAHundredTests() {
    Stream<Judgement> others =
        Stream.generate(() -> new Judgement(Verdict.NO_BETTER, 0.5)).limit(98);
    List<Judgement> all =
        Stream.concat(
                Stream.of(
                    new Judgement(Verdict.BEATS_CONTROLS, 1e-5),
                    new Judgement(Verdict.BEATS_CONTROLS, 0.01)),
                others)
            .toList();
    assertThat(Judgement.benjaminiHochberg(all).stream().limit(2).map(Judgement::verdict))
        .containsExactly(Verdict.BEATS_CONTROLS, Verdict.NO_BETTER);
  }

  @Test
  void aCountsScoresAreTheTextbookOnes() {
    WeightedCount count = SpikeRaster.of(spikes(4)).weighted(new double[] {1, 1, 1});
    double[] noise = Recordings.smoothNoise(300, 1, 1, 3).data;
    double[] guess =
        IntStream.range(0, 300)
            .mapToDouble(t -> 0.1 + 0.7 * count.values()[t] + 0.05 * noise[t])
            .toArray();
    Score found =
        score(
            heldOut(count, Arrays.stream(guess).map(share -> 2 * share - 1).toArray()),
            Recordings.bootstrap(300));
    double mean = Arrays.stream(count.values()).average().orElseThrow();
    double error =
        IntStream.range(0, 300).mapToDouble(t -> Math.pow(count.values()[t] - guess[t], 2)).sum();
    assertThat(found.headline().value())
        .isCloseTo(
            1 - error / Arrays.stream(count.values()).map(p -> (p - mean) * (p - mean)).sum(),
            within(1e-9));
    assertThat(found.value(Measure.CORRELATION))
        .isCloseTo(
            Dense.dot(Dense.standardised(guess), Dense.standardised(count.values())), within(1e-9));
  }

  @Test
  void theNoiseCeilingIsWhatTheTrueMeanScores() {
    DMatrixRMaj drive = Recordings.smoothNoise(3000, 3, 3, 0);
    double[] ones = {1, 1, 1};
    Label few = SpikeRaster.of(Recordings.driven(drive, 3, 3, 1)).weighted(ones);
    double[] truth =
        Arrays.stream(SpikeRaster.of(Recordings.driven(drive, 3, 400, 2)).weighted(ones).values())
            .map(share -> 2 * share - 1)
            .toArray();
    assertThat(ceiling(heldOut(few, truth), Recordings.bootstrap(3000)).headline().value())
        .isCloseTo(
            score(heldOut(few, truth), Recordings.bootstrap(3000)).headline().value(),
            within(0.015));
  }

  @Test
  void knowingWhichFoldChoseTheBusierCellIsWorthNothing() {
    short[][] cells = new short[2][1000];
    IntStream.range(0, 1000)
        .forEach(t -> cells[t % 50 == 0 ? 0 : 1][t] = (short) (t % 2 == 0 ? 1 : 0));
    SpikeRaster population = SpikeRaster.of(SpikeCounts.numbered(new short[][][] {cells}));
    List<HeldOut> sets =
        IntStream.range(0, 2)
            .mapToObj(
                k ->
                    new HeldOut(
                        set(
                            k,
                            IntStream.range(500 * k, 500 * k + 500).toArray(),
                            Recordings.bootstrap(1000)),
                        population.anyOf(k),
                        Double.NaN,
                        DoubleStream.generate(() -> k - 0.5).limit(500).toArray()))
            .toList();
    Score found = score(sets, Recordings.bootstrap(1000));
    assertThat(new double[] {found.headline().value(), found.value(Measure.AUC)})
        .containsExactly(new double[] {0.5, 0.5}, within(1e-12));
  }

  @Test
  void eachFoldMayScoreOnAScaleOfItsOwn() {
    Label response = SpikeRaster.of(spikes(5)).anyOf(1);
    SplittableRandom random = new SplittableRandom(0);
    // Rounding makes ties, through which the curve must run straight.
    double[] scores =
        Arrays.stream(response.values())
            .map(p -> Math.rint(8 * (p + 0.3 * random.nextGaussian())) / 20)
            .toArray();
    Function<Double, List<HeldOut>> shifted =
        shift ->
            IntStream.range(0, 3)
                .mapToObj(
                    k -> {
                      int[] frames = IntStream.range(100 * k, 100 * k + 100).toArray();
                      return new HeldOut(
                          set(k, frames, Recordings.bootstrap(300)),
                          response,
                          Double.NaN,
                          Arrays.stream(frames)
                              .mapToDouble(t -> k * shift + scores[t] / (1 + k * shift))
                              .toArray());
                    })
                .toList();
    double auc = score(shifted.apply(0.0), Recordings.bootstrap(300)).value(Measure.AUC);
    assertThat(auc).isGreaterThan(0.7);
    assertThat(score(shifted.apply(0.4), Recordings.bootstrap(300)).value(Measure.AUC))
        .isEqualTo(auc);
    double[] hits = RocCurve.of(shifted.apply(0.4)).hits();
    double area = (Arrays.stream(hits).sum() - (hits[0] + 1) / 2) / (hits.length - 1);
    assertThat(area).isCloseTo(auc, within(0.003));
  }
}
