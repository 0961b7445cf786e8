package org.retigraph.model.rate.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.MixedRetina;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.probe.CellModel;
import org.retigraph.model.rate.probe.ProbeableModel;
import org.retigraph.model.tuning.Splitter;

/** A model that is fitted on noise must hold for each kind of cell under other stimuli. */
class CellFitTest {
  private static final int PIXELS = MixedRetina.SIDE * MixedRetina.SIDE;

  /** The model's rates of a cell and the true ones, each summed over some frames of a movie. */
  private static double[] sums(float[][] movie, int cell, int from, int to) {
    float[] found =
        MixedRetina.MODEL.rates(List.of(Vectors.of(movie)), Rows.all(movie.length))[cell];
    return new double[] {
      IntStream.range(from, to).mapToDouble(t -> found[t]).sum(),
      Arrays.stream(MixedRetina.rates(movie)[cell], from, to).sum()
    };
  }

  /** A bright spot on the middle of the screen, which appears in frame 50. */
  private static float[][] spot(double radius, float contrast) {
    float[][] movie = new float[60][PIXELS];
    for (int i = 0; i < PIXELS * 4; i++) {
      int row = i % PIXELS / MixedRetina.SIDE;
      double distance =
          Math.hypot(row - MixedRetina.CENTRE, i % MixedRetina.SIDE - MixedRetina.CENTRE);
      movie[50 + i / PIXELS][i % PIXELS] = distance <= radius ? contrast : 0;
    }
    return movie;
  }

  @Test
  void predictsEveryKindOfCell() {
    for (int cell = 0; cell <= MixedRetina.ADAPTING; cell++) {
      assertThat(MixedRetina.RECORDING.correlation(MixedRetina.MODEL, cell))
          .as("cell %d", cell)
          .isGreaterThan(cell == MixedRetina.MOTION ? 0.9 : 0.95);
    }
  }

  @Test
  void eachCellIsExpectedToFireAsOftenAsItDidInTraining() {
    int[] rows = MixedRetina.RECORDING.trainingRows();
    float[][] rates = MixedRetina.MODEL.rates(MixedRetina.RECORDING.stimuli(), rows);
    for (int cell = 0; cell < rates.length; cell++) {
      assertThat(FloatLoops.sum(rates[cell]) / rows.length / MixedRetina.MODEL.meanRates()[cell])
          .as("cell %d", cell)
          .isCloseTo(1, within(0.002));
    }
  }

  @Test
  void aSurroundWeakensTheAnswerToALargeSpot() {
    double[] small = sums(spot(2.5, 0.5f), MixedRetina.SURROUND, 51, 54);
    double[] large = sums(spot(12, 0.5f), MixedRetina.SURROUND, 51, 54);
    assertThat(large[0] / small[0]).isCloseTo(large[1] / small[1], within(0.12)).isLessThan(0.5);
  }

  @Test
  void theRateKeepsRisingBeyondTheStrongestTrainingStimulus() {
    double[] strong = sums(spot(12, 1.5f), 0, 52, 53);
    double[] stronger = sums(spot(12, 4), 0, 52, 53);
    assertThat(stronger[0]).isGreaterThan(2 * strong[0]);
    assertThat(stronger[0] / stronger[1]).isBetween(0.6, 1.6);
  }

  @Test
  void onlyTheCellsThatNeedThemGetAdaptationAndFiltersOfEitherSign() {
    ProbeableModel.Parts parts = ((ProbeableModel) MixedRetina.MODEL).parts().orElseThrow();
    List<OwnFilters> own =
        Population.restore(
                MixedRetina.MODEL.state(),
                Kind.ANCHOR,
                parts.binning().inputs(),
                MixedRetina.MODEL.cells())
            .own();
    assertThat(own.subList(0, MixedRetina.SURROUND))
        .allMatch(filters -> filters.terms().stream().allMatch(term -> term.filter() == 0));
    assertThat(own.get(MixedRetina.MOTION).terms())
        .extracting(OwnFilters.Term::filter)
        .contains(1, 2);
    assertThat(IntStream.range(0, own.size()).filter(cell -> own.get(cell).adapts()))
        .containsExactly(MixedRetina.ADAPTING);
  }

  @Test
  void anAdaptingCellFiresMoreJustAfterTheContrastRises() {
    float[][] movie = Recording.noise(6000, PIXELS, new SplittableRandom(8));
    IntStream.range(0, movie.length)
        .filter(t -> t % 100 < 50)
        .forEach(t -> FloatLoops.scale(movie[t], 0.3f));
    float[] rates =
        MixedRetina.MODEL
            .rates(List.of(Vectors.of(movie)), Rows.all(movie.length))[MixedRetina.ADAPTING];
    IntToDoubleFunction from =
        first ->
            IntStream.range(0, rates.length)
                .filter(t -> t % 100 / 6 == first / 6)
                .mapToDouble(t -> rates[t])
                .sum();
    assertThat(from.applyAsDouble(54)).isGreaterThan(1.2 * from.applyAsDouble(90));
  }

  @Test
  void aCellsOwnModelAgreesWithThePopulationsAndWithItsSlopes() {
    ProbeableModel.Parts parts = ((ProbeableModel) MixedRetina.MODEL).parts().orElseThrow();
    int[] rows = Arrays.copyOf(MixedRetina.RECORDING.testRows(), Batch.SIZE);
    FrameSequence sequence = new FrameSequence(MixedRetina.RECORDING.stimuli(), rows, parts.past());
    float[][] series = parts.binning().read(sequence);
    float[][] rates = MixedRetina.MODEL.rates(MixedRetina.RECORDING.stimuli(), rows);
    for (int cell = MixedRetina.SURROUND; cell < rates.length; cell++) {
      CellModel own = parts.cells().apply(cell).orElseThrow();
      Window window = own.window();
      float[][] slopes = new float[window.size()][Batch.SIZE];
      float[] found = own.respond(series, Batch.inOrder(sequence.positions()).get(0), slopes);
      assertThat(found).containsExactly(rates[cell], within(1e-3f));
      assertThat(own.rates(series, sequence.positions()))
          .containsExactly(rates[cell], within(1e-3f));
      float[][] sums = own.summedSlopes(series, new int[] {sequence.positions()[99]});
      for (int pair = 0; pair < window.size(); pair++) {
        assertThat(sums[window.bins()[pair]][window.inputs()[pair]])
            .isCloseTo(slopes[pair][99] / found[99], within(1e-3f));
      }
    }
  }

  @Test
  void aLookbackThatIsSetBoundsAllThatARateDependsOn() {
    Recording recording = Recording.checkerboard(2, 4000);
    RateModel model =
        new NetworkTrainer(Kind.ANCHOR, new RateSettings(0.6, Optional.of(3), 1))
            .train(recording.examples(), 1, share -> {})
            .model();
    assertThat(Past.restore(model.state())).isEqualTo(Past.of(Recording.LOOKBACK));
    assertThat(Past.restore(MixedRetina.MODEL.state())).isEqualTo(new Past(Recording.LOOKBACK, 40));
    assertThat(MixedRetina.MODEL.lookback()).isEqualTo(Recording.LOOKBACK);
  }

  @Test
  void ridgeRegressionStandsInWhereAFewHundredImagesShowNoNetworksGain() {
    SplittableRandom random = new SplittableRandom(9);
    float[][] images = Recording.noise(400, 40, random);
    double[][] rates = new double[40][];
    for (int cell = 0; cell < rates.length; cell++) {
      float[] weights = FloatLoops.normalise(Recording.noise(1, 40, random)[0]);
      rates[cell] =
          Arrays.stream(images)
              .mapToDouble(image -> Math.exp(0.2 * FloatLoops.dot(image, weights)))
              .toArray();
    }
    Recording shown = Recording.of(images, FeatureLayout.none(40), random, rates);
    int[] rows = shown.trainingRows();
    RateExamples examples =
        new RateExamples(
            shown.stimuli(),
            shown.layout(),
            OptionalDouble.of(0),
            rows,
            shown,
            Rows.asDoubles(rows),
            Splitter.blocked(0));
    NetworkTrainer trainer = new NetworkTrainer(Kind.ANCHOR, RateSettings.DEFAULT);
    RateFit fit = trainer.train(examples, 1, share -> {});
    RateFit ridge = new LinearTrainer(RateSettings.DEFAULT).train(examples, 1, share -> {});

    assertThat(fit.choice()).startsWith("ridge");
    assertThat(trainer.restore(fit.model().state()).rates(shown.stimuli(), shown.testRows()))
        .isDeepEqualTo(ridge.model().rates(shown.stimuli(), shown.testRows()));
  }
}
