package org.retigraph.pipeline.stage.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.CellCounts;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Timeline;

class RateControlsTest {
  private static CellCounts counts(double[] rates, int repeats, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    short[][][] counts = new short[repeats][1][rates.length];
    for (short[][] repeat : counts) {
      for (int t = 0; t < rates.length; t++) {
        for (double wait = random.nextExponential();
            wait < rates[t];
            wait += random.nextExponential()) {
          repeat[0][t]++;
        }
      }
    }
    return SpikeRaster.of(SpikeCounts.numbered(counts)).rates(0).output(0);
  }

  @Property(seed = "1")
  void theClockEqualsASumOverAllPairs(@ForAll long seed, @ForAll boolean loop) {
    SplittableRandom random = new SplittableRandom(seed);
    CellCounts cell = counts(random.doubles(200, 0.5, 2).toArray(), 2, seed);
    int[] train = random.ints(0, 200).distinct().limit(60).sorted().toArray();
    double[] slow = new double[200];
    for (int t : Rows.all(200)) {
      double spikes = 5;
      double trials = 5 / cell.mean(train);
      for (int s : train) {
        for (int lap : loop ? new int[] {-200, 0, 200} : new int[1]) {
          double weight = Math.exp(-Math.abs(t - s + lap) / 7.0);
          spikes += weight * cell.used().spikes()[s];
          trials += weight * 2;
        }
      }
      slow[t] = spikes / trials;
    }
    Clock clock =
        new Clock(
            new PoissonCounts(),
            Optional.of(new TimeKernel(Recordings.timeline(200, loop), 7, false)),
            Optional.empty());
    assertThat(clock.predict(cell, train, Rows.all(200))).containsExactly(slow, within(1e-9));
  }

  @Test
  void theClockFollowsADriftAndOtherwiseStaysNearTheMean() {
    Timeline timeline = Recordings.timeline(20_000, false);
    CrossValidation design = Recordings.blocks(20_000);
    Function<IntToDoubleFunction, Double> lateOverEarly =
        rate -> {
          CellCounts cell = counts(IntStream.range(0, 20_000).mapToDouble(rate).toArray(), 1, 0);
          int[] train = IntStream.range(1000, 19_000).toArray();
          double[] ends =
              Clock.tuned(new PoissonCounts(), timeline, design, train, List.of(cell))
                  .predict(cell, train, new int[] {900, 19_100});
          return ends[1] / ends[0];
        };
    assertThat(lateOverEarly.apply(t -> 0.1 + t / 50_000.0))
        .isCloseTo(0.482 / 0.118, withinPercentage(15));
    assertThat(lateOverEarly.apply(t -> 0.3)).isCloseTo(1, within(0.1));
  }

  private static Score score(CellCounts cell, double[] rates, boolean asCeiling) {
    Bootstrap bootstrap = Recordings.bootstrap(rates.length);
    int[] frames = Rows.all(rates.length);
    List<HeldOut> sets =
        List.of(new HeldOut(ScoreTest.set(0, frames, bootstrap), cell, cell.mean(frames), rates));
    Likelihood poisson = new PoissonCounts();
    return (asCeiling ? poisson.ceiling(sets, bootstrap) : poisson.tally(sets, bootstrap)).score();
  }

  @Test
  void aCellWithoutATrainingSpikeAddsNothingToTheScoreOfAllCells() {
    double[] truth =
        Arrays.stream(Recordings.smoothNoise(1000, 1, 2, 0).data).map(Math::exp).toArray();
    CellCounts cell = counts(truth, 2, 1);
    Bootstrap bootstrap = Recordings.bootstrap(1000);
    TestSet set = ScoreTest.set(0, Rows.all(1000), bootstrap);
    Likelihood poisson = new PoissonCounts();
    Likelihood.Tally trained =
        poisson.tally(List.of(new HeldOut(set, cell, 1.5, truth)), bootstrap);
    List<HeldOut> unknown = List.of(new HeldOut(set, cell, 0, new double[1000]));

    assertThat(trained.plus(poisson.tally(unknown, bootstrap)).score().headline().value())
        .isEqualTo(trained.score().headline().value())
        .isPositive();
    assertThat(poisson.ceiling(unknown, bootstrap).score().headline().value()).isNaN();
  }

  @ParameterizedTest
  @CsvSource({"3,0.3", "100,0.9"})
  void theTrueRateExplainsAllThatIsExplainableAndTheCeilingApproachesIt(
      int repeats, double leastShare) {
    double[] truth =
        Arrays.stream(Recordings.smoothNoise(10_000, 1, 2, 0).data)
            .map(x -> 0.2 * Math.exp(x))
            .toArray();
    CellCounts cell = counts(truth, repeats, 1);
    Score best = score(cell, truth, false);
    Score ceiling = score(cell, truth, true);
    assertThat(best.value(Measure.EXPLAINABLE_VARIANCE)).isCloseTo(1, within(0.05));
    assertThat(ceiling.value(Measure.CORRELATION))
        .isCloseTo(best.value(Measure.CORRELATION), within(0.02));
    assertThat(ceiling.headline().value() / best.headline().value()).isBetween(leastShare, 1.0);
  }
}
