package org.retigraph.model.rate.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainerContract;
import org.retigraph.model.rate.Recording;

class NetworkTrainerTest {
  private static final RateSettings BRIEF = new RateSettings(0.6, Optional.of(3), 1);

  private final SplittableRandom random = new SplittableRandom(3);

  private abstract static class Contract extends RateTrainerContract<RateSettings> {
    private final NetworkProvider provider;

    Contract(NetworkProvider provider) {
      this.provider = provider;
    }

    @Override
    protected NetworkProvider provider() {
      return provider;
    }

    @Override
    protected RateSettings brief() {
      return BRIEF;
    }
  }

  @Nested
  class Anchor extends Contract {
    Anchor() {
      super(new NetworkProvider.Anchor());
    }
  }

  @Nested
  class Cnn extends Contract {
    Cnn() {
      super(new NetworkProvider.Cnn());
    }
  }

  @Nested
  class Glm extends Contract {
    Glm() {
      super(new NetworkProvider.Glm());
    }
  }

  private static RateModel train(Kind kind, Recording recording) {
    return new NetworkTrainer(kind, RateSettings.DEFAULT)
        .train(recording.examples(), 1, share -> {})
        .model();
  }

  @Test
  void findsAComplexCellThatNoLinearFilterCan() {
    float[][] movie = Recording.noise(8000, 8, random);
    double[] even = Recording.drive(movie, new double[] {0, 0, 0.7, 0, -0.7, 0, 0, 0});
    double[] odd = Recording.drive(movie, new double[] {0, 0, 0, 0.7, 0, -0.7, 0, 0});
    double[] rates = new double[movie.length];
    Arrays.setAll(rates, t -> 0.4 * (even[t] * even[t] + odd[t] * odd[t]));
    Recording recording = Recording.of(movie, FeatureLayout.pixels(1, 1, 8), random, rates);
    assertThat(recording.correlation(train(Kind.ANCHOR, recording), 0)).isGreaterThan(0.9);
    assertThat(recording.correlation(train(Kind.CNN, recording), 0)).isGreaterThan(0.9);
    float[] linear = train(Kind.GLM, recording).rates(recording.stimuli(), recording.testRows())[0];
    assertThat(IntStream.range(0, linear.length).mapToDouble(i -> linear[i]).max().orElseThrow())
        .isLessThan(Arrays.stream(rates).max().orElseThrow() / 3);
  }

  @Test
  void findsOnOffCellsThatHaveNoTriggeredAverage() {
    float[][] movie = Recording.noise(10_000, 144, random);
    double[][] rates = new double[14][];
    for (int cell = 0; cell < rates.length; cell++) {
      double[] field = Recording.field(12, 12, random.nextDouble(2, 9), random.nextDouble(2, 9), 1);
      double[] drive = Recording.drive(movie, field);
      rates[cell] =
          Recording.rectified(cell < 3 ? Arrays.stream(drive).map(Math::abs).toArray() : drive);
    }
    Recording recording = Recording.of(movie, FeatureLayout.pixels(1, 12, 12), random, rates);
    RateModel model = train(Kind.ANCHOR, recording);
    for (int cell = 0; cell < 4; cell++) {
      assertThat(recording.correlation(model, cell)).isGreaterThan(0.85);
    }
  }

  @Test
  void manyCellsEachFindTheirOwnColumnsOfAWideTable() {
    float[][] table = Recording.noise(4000, 400, random);
    double[][] rates = new double[14][];
    for (int cell = 0; cell < rates.length; cell++) {
      double[] weights = new double[400];
      random.ints(4, 0, 400).forEach(column -> weights[column] = column % 2 - 0.5);
      rates[cell] = Recording.rectified(Recording.drive(table, weights));
    }
    Recording recording = Recording.of(table, FeatureLayout.none(400), random, rates);
    RateModel model = train(Kind.GLM, recording);
    for (int cell = 0; cell < rates.length; cell++) {
      assertThat(recording.correlation(model, cell)).isGreaterThan(0.9);
    }
  }

  @Test
  void learnsTheWeightsOfColourPlanes() {
    float[][] movie = Recording.noise(5000, 2 * 36, random);
    double[] field = Recording.field(6, 6, 2, 3, 1);
    double[] opponent = new double[72];
    Arrays.setAll(opponent, i -> (i < 36 ? 0.7 : -0.7) * field[i % 36]);
    double[] rates = Recording.rectified(Recording.drive(movie, opponent));
    Recording recording = Recording.of(movie, FeatureLayout.pixels(2, 6, 6), random, rates);
    assertThat(recording.correlation(train(Kind.ANCHOR, recording), 0)).isGreaterThan(0.9);
  }

  @Test
  void cellsThatRunDownKeepTheirFields() {
    Recording steady = Recording.checkerboard(3, 4000);
    for (double[] rates : steady.truth()) {
      Arrays.fill(rates, 2300, 3000, 0);
    }
    Recording recording = Recording.of(steady.movie(), steady.layout(), random, steady.truth());
    assertThat(recording.correlation(train(Kind.ANCHOR, recording), 0)).isGreaterThan(0.9);
  }

  @Test
  void aUnitThatFiresInBoutsDoesNotChooseForTheOthers() {
    Recording good = Recording.checkerboard(3, 4000);
    double[] levels = random.doubles(40).map(u -> 8 * u * u * u).toArray();
    double[][] rates = Arrays.copyOf(good.truth(), 4);
    rates[3] = IntStream.range(0, 4000).mapToDouble(t -> levels[t / 100]).toArray();
    Recording recording = Recording.of(good.movie(), good.layout(), random, rates);
    RateModel model = train(Kind.ANCHOR, recording);
    for (int cell = 0; cell < 3; cell++) {
      assertThat(recording.correlation(model, cell)).isGreaterThan(0.9);
    }
  }

  @Test
  void refusesTheStateOfAnotherKind() {
    State state =
        new NetworkTrainer(Kind.GLM, BRIEF)
            .train(Recording.checkerboard(1, 1000).examples(), 1, share -> {})
            .model()
            .state();
    assertThatThrownBy(() -> new NetworkTrainer(Kind.ANCHOR, BRIEF).restore(state))
        .isInstanceOf(DataException.class);
  }

  @Test
  void settingsCheckThemselves() {
    assertThatThrownBy(() -> new RateSettings(Double.NaN, Optional.empty(), 1))
        .hasMessageContaining("lookback");
    assertThatThrownBy(() -> new RateSettings(1, Optional.of(0), 1)).hasMessageContaining("epochs");
    assertThatThrownBy(() -> new RateSettings(1, Optional.empty(), -1))
        .hasMessageContaining("penalty");
  }
}
