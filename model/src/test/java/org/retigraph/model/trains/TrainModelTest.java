package org.retigraph.model.trains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Floats;

/** On simulated networks. */
class TrainModelTest {
  private static final Bins BINS = SimulatedNetwork.BINS;
  private static final SimulatedNetwork SMALL = SimulatedNetwork.of(4, 1, 120, 5);
  private static final TrainModel MODEL = SMALL.fit();

  private static List<List<Integer>> pairs(TrainModel model) {
    return model.edges().stream().map(edge -> List.of(edge.from(), edge.to())).toList();
  }

  private static TrainModel fit(Stretch stretch, double... means) {
    return TrainFitter.fit(BINS, List.of(stretch), means, 0, done -> {});
  }

  @Test
  void aSparseGraphOfThirtyCellsIsFound() {
    SimulatedNetwork network = SimulatedNetwork.of(30, 2, 400, 11);
    List<List<Integer>> found = pairs(network.fit());
    long right = found.stream().filter(network.edges()::contains).count();
    assertThat(right).isGreaterThanOrEqualTo(54);
    assertThat(found.size() - right).isLessThan(found.size() / 10);
  }

  @Test
  void cellsThatOnlyShareAStimulusAreNotCoupled() {
    assertThat(SimulatedNetwork.of(30, 0, 400, 12).fit().edges()).hasSizeLessThan(30 * 29 / 200);
  }

  @Test
  void theFiltersShowRefractorinessBurstsAndTheCouplingsDelay() {
    assertThat(MODEL.history(0)[0]).isLessThan(-1.5);
    assertThat(MODEL.history(0)[2]).isGreaterThan(0.5);
    assertThat(MODEL.edges())
        .filteredOn(edge -> edge.weight() > 0)
        .isNotEmpty()
        .allMatch(edge -> edge.peak() <= 4 && edge.weight() < 1.5);
  }

  @Test
  void aSpikeChangesOnlyLaterBins() {
    TrainModel.Edge edge = MODEL.edges().get(0);
    int[][] spikes = SMALL.stretch().spikes().clone();
    int[] own = spikes[edge.from()];
    int bin = own[100];
    spikes[edge.from()] = Arrays.stream(own).filter(at -> at != bin).toArray();
    for (Rung rung : Rung.values()) {
      float[][] before = MODEL.intensities(SMALL.stretch(), rung);
      float[][] after = MODEL.intensities(SMALL.stretch().with(spikes, BINS), rung);
      for (int cell = 0; cell < before.length; cell++) {
        boolean reads =
            cell == edge.from()
                ? rung != Rung.STIMULUS
                : rung == Rung.COUPLING && pairs(MODEL).contains(List.of(edge.from(), cell));
        assertThat(Arrays.mismatch(before[cell], after[cell])).isEqualTo(reads ? bin + 1 : -1);
      }
    }
  }

  @Test
  void gainsAreThePoissonLikelihoodOfTheIntensitiesAndRiseUpTheLadder() {
    Stretch stretch = SMALL.stretch();
    float[][][] gains = MODEL.gains(stretch);
    List<Rung> rungs = List.of(Rung.values());
    double[] totals = new double[gains.length];
    for (Rung rung : Rung.values()) {
      float[][] intensities = MODEL.intensities(stretch, rung);
      for (int cell = 0; cell < intensities.length; cell++) {
        double nats =
            Arrays.stream(Floats.widen(stretch.rates()[cell])).sum()
                - Arrays.stream(Floats.widen(intensities[cell])).sum();
        for (int bin : stretch.spikes()[cell]) {
          nats +=
              Math.log(
                  intensities[cell][bin]
                      * BINS.perFrame()
                      / stretch.rates()[cell][bin / BINS.perFrame()]);
        }
        double bits = Arrays.stream(Floats.widen(gains[rungs.indexOf(rung)][cell])).sum();
        assertThat(bits).isCloseTo(nats / Math.log(2), within(0.1));
        totals[rungs.indexOf(rung)] += bits;
      }
    }
    assertThat(totals[rungs.indexOf(Rung.HISTORY)])
        .isGreaterThan(totals[rungs.indexOf(Rung.STIMULUS)] + 500)
        .isGreaterThan(totals[rungs.indexOf(Rung.HISTORY_ALONE)] + 200)
        .isLessThan(totals[rungs.indexOf(Rung.COUPLING)] - 50);
  }

  @Test
  void aUnitThatWasSortedTwiceIsNotCoupledWithItself() {
    float[] rates = SMALL.stretch().rates()[0];
    int[] spikes = SMALL.stretch().spikes()[0];
    int[] late = Arrays.stream(spikes, 0, spikes.length - 1).map(bin -> bin + 1).toArray();
    double mean = SMALL.means()[0];
    TrainModel model =
        fit(Stretch.observed(new float[][] {rates, rates}, new int[][] {spikes, late}), mean, mean);
    assertThat(model.edges()).isEmpty();
    assertThat(TrainModel.restore(model.state()).barred())
        .containsExactly(new TrainModel.Pair(0, 1));
    assertThat(MODEL.barred()).isEmpty();
  }

  @Test
  void aCellCanTakeItsFiltersFromAnotherFit() {
    TrainModel blank = TrainFitter.fit(BINS, List.of(), SMALL.means(), 0, done -> {});
    int cell = MODEL.edges().get(0).to();
    TrainModel joined = blank.with(new int[] {cell}, MODEL);
    assertThat(joined.edges()).isNotEmpty().allMatch(edge -> edge.to() == cell);
    assertThat(joined.intensities(SMALL.stretch(), Rung.COUPLING)[cell])
        .isEqualTo(MODEL.intensities(SMALL.stretch(), Rung.COUPLING)[cell]);
  }

  @Test
  void theControlSeesNoRateAfterMissingFrames() {
    BitSet[] missing = {new BitSet()};
    IntStream.range(0, SMALL.stretch().frames()).filter(t -> t % 20 > 14).forEach(missing[0]::set);
    int[][] spikes = {SMALL.stretch().spikes()[0]};
    List<float[]> controls = new ArrayList<>();
    List<Stretch> stretches = new ArrayList<>();
    for (int cell = 0; cell < 2; cell++) {
      stretches.add(
          new Stretch(new float[][] {SMALL.stretch().rates()[cell]}, spikes, missing)
              .with(spikes, BINS));
    }
    TrainModel model = fit(stretches.get(0), SMALL.means()[0]);
    stretches.forEach(own -> controls.add(model.intensities(own, Rung.HISTORY_ALONE)[0]));
    assertThat(controls.get(0)).isEqualTo(controls.get(1));
  }

  @Test
  void withNothingToLearnFromTheRateIsKept() {
    TrainModel model = TrainFitter.fit(BINS, List.of(), new double[] {0.1, 0}, 0, done -> {});
    float[][] intensities =
        model.intensities(
            Stretch.observed(new float[][] {{0.2f, 0.2f}, {0, 0}}, new int[2][0]), Rung.COUPLING);
    assertThat(intensities[0][5] * BINS.perFrame()).isCloseTo(0.2f, within(0.01f));
    assertThat(intensities[1][5]).isBetween(0f, 1e-6f);
  }

  @Test
  void theSameSeedGivesTheSameModelAndItsArraysRestoreIt() {
    TrainModel restored = TrainModel.restore(SMALL.fit().state());
    assertThat(restored.bins()).isEqualTo(BINS);
    assertThat(Arrays.deepEquals(restored.gains(SMALL.stretch()), MODEL.gains(SMALL.stretch())))
        .isTrue();
  }

  @Test
  void arraysThatDoNotFitAreRefused() {
    for (String name : MODEL.state().matrices().keySet()) {
      assertThatThrownBy(() -> TrainModel.restore(MODEL.state().with(name, 9, 9, 9)))
          .as(name)
          .isInstanceOf(DataException.class);
    }
    float[][] rates = {{0.1f}};
    assertThatThrownBy(() -> fit(Stretch.observed(rates, new int[][] {{8}}), 0.1))
        .hasMessageContaining("bin 8");
    assertThatThrownBy(() -> fit(Stretch.observed(rates, new int[][] {{3, 2}}), 0.1))
        .hasMessageContaining("ascend");
    assertThatThrownBy(() -> MODEL.gains(Stretch.observed(rates, new int[1][0])))
        .hasMessageContaining("4 cells");
    assertThatThrownBy(() -> Stretch.observed(new float[][] {{Float.NaN}}, new int[1][0]))
        .hasMessageContaining("NaN");
  }

  @Test
  void binsComeNearTheWantedLengthAndJoinKnownCountsEvenly() {
    assertThat(Bins.near(2, 60, Integer.MAX_VALUE).perFrame()).isEqualTo(8);
    assertThat(Bins.near(2, 60, 10).perFrame()).isEqualTo(10);
    assertThat(Bins.near(4, 60, 10).perFrame()).isEqualTo(5);
    assertThat(Bins.near(2, 50, 1)).isEqualTo(new Bins(1, 20));
    assertThat(Bins.near(100, 50, Integer.MAX_VALUE)).isEqualTo(new Bins(1, 20));
  }
}
