package org.retigraph.model.trains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;

class SamplerTest {
  private static final Bins BINS = SimulatedNetwork.BINS;
  private static final SimulatedNetwork NETWORK = SimulatedNetwork.of(4, 1, 200, 7);
  private static final TrainModel MODEL = NETWORK.fit();
  private static final float[][] RATES = NETWORK.stretch().rates();

  static Stream<LongFunction<Sampler>> samplers() {
    return Stream.of(seed -> Sampler.poisson(RATES, seed), seed -> Sampler.of(MODEL, RATES, seed));
  }

  private static void assertKeepsTheRates(int[][] spikes) {
    for (int cell = 0; cell < RATES.length; cell++) {
      assertThat((float) spikes[cell].length / FloatLoops.sum(RATES[cell])).isBetween(0.85f, 1.15f);
    }
  }

  @ParameterizedTest
  @MethodSource("samplers")
  void trialsKeepTheRatesAndDependOnlyOnTheSeedAndTheirNumber(LongFunction<Sampler> seeded) {
    Sampler sampler = seeded.apply(1);
    int[][] first = sampler.spikes(0);
    int[][] second = sampler.spikes(1);
    assertKeepsTheRates(first);
    assertThat(seeded.apply(1).spikes(1)).isDeepEqualTo(second);
    assertThat(first[0])
        .isSorted()
        .isNotEqualTo(second[0])
        .isNotEqualTo(seeded.apply(2).spikes(0)[0]);
    assertThat(
            Arrays.stream(sampler.times(0)[2])
                .mapToInt(time -> (int) (time * sampler.binsPerFrame()))
                .toArray())
        .isEqualTo(first[2]);
    assertThat(sampler.spikes(0, 100)[0])
        .isNotEmpty()
        .isEqualTo(
            Arrays.stream(first[0]).filter(bin -> bin < 100 * sampler.binsPerFrame()).toArray());
  }

  @Test
  void samplesHaveTheSimulatedIntervalsAndSynchrony() {
    Stretch recorded = NETWORK.stretch();
    TrainStatistics truth = new TrainStatistics(BINS, List.of(recorded));
    TrainStatistics drawn =
        new TrainStatistics(
            BINS, List.of(recorded.with(Sampler.of(MODEL, RATES, 0).spikes(0), BINS)));
    assertThat(drawn.intervals(20)).containsExactly(truth.intervals(20), within(0.03));
    TrainModel.Edge edge =
        Collections.max(MODEL.edges(), Comparator.comparingDouble(TrainModel.Edge::weight));
    assertThat(drawn.correlation(edge.from(), edge.to()))
        .isGreaterThan(0.05)
        .isCloseTo(truth.correlation(edge.from(), edge.to()), within(0.1));
  }

  @Test
  void aModelThatFeedsOnItsOwnSpikesDoesNotRunAway() {
    State state = MODEL.state();
    DMatrixRMaj own = state.matrix("trains/coupling_weights").copy();
    DMatrixRMaj others = state.matrix("trains/neighbour_weights").copy();
    for (int cell = 0; cell < own.numRows; cell++) {
      own.add(cell, Past.OWN + 3, 15);
    }
    others.fill(4);
    TrainModel wild =
        TrainModel.restore(
            state.with("trains/coupling_weights", own).with("trains/neighbour_weights", others));
    int[][] spikes = Sampler.of(wild, RATES, 0).spikes(0);
    for (int cell = 0; cell < RATES.length; cell++) {
      assertThat((float) spikes[cell].length / FloatLoops.sum(RATES[cell])).isLessThan(1.3f);
    }
  }

  @Test
  void countsByFrameAreModelledAndDrawnByFrame() {
    Bins frames = new Bins(1, 30);
    float[][] rates = {Floats.of(6000, t -> t % 5)};
    Stretch counts = Stretch.observed(rates, Sampler.poisson(rates, 0).spikes(0));
    TrainModel model = TrainFitter.fit(frames, List.of(counts), new double[] {2}, 0, done -> {});
    TrainStatistics drawn =
        new TrainStatistics(
            frames, List.of(counts.with(Sampler.of(model, rates, 1).spikes(0), frames)));
    assertThat(drawn.spikes(0)).isBetween(11_500L, 12_500L);
    assertThat(drawn.fano(0)).isBetween(0.75, 1.1);
  }

  @Test
  void ratesThatAreNoRatesAreRefused() {
    assertThatThrownBy(() -> Sampler.poisson(new float[][] {{-1}}, 0)).hasMessageContaining("-1");
    assertThatThrownBy(() -> Sampler.of(MODEL, new float[][] {{1}}, 0))
        .hasMessageContaining("4 cells");
  }
}
