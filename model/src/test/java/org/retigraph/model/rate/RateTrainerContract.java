package org.retigraph.model.rate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.probe.CellModel;
import org.retigraph.model.rate.probe.ProbeableModel;
import org.retigraph.model.tuning.Splitter;

/** What every rate model promises. */
public abstract class RateTrainerContract<S extends Record> {
  private static final int FRAMES = 4000;

  /** Enough cells for shared filters to be chosen. */
  private static final int MANY = 14;

  private final SplittableRandom random = new SplittableRandom(2);

  protected abstract RateTrainerProvider<S> provider();

  /** Settings that train only briefly, for promises that do not depend on a good fit. */
  protected abstract S brief();

  private RateTrainer trainer() {
    return provider().create(provider().defaults());
  }

  protected RateModel train(RateExamples examples) {
    return trainer().train(examples, 7, share -> {}).model();
  }

  private RateModel trainBriefly(RateExamples examples) {
    return provider().create(brief()).train(examples, 7, share -> {}).model();
  }

  private static float[][] testRates(RateModel model, Recording recording) {
    return model.rates(recording.stimuli(), recording.testRows());
  }

  /** Full-field flicker, which has no grid. */
  private Recording flicker(int cells) {
    float[][] movie = Recording.noise(FRAMES, 1, random);
    double[][] rates = new double[cells][];
    Arrays.setAll(
        rates, c -> Recording.rectified(Recording.drive(movie, new double[] {1 - c % 2 * 2})));
    return Recording.of(movie, FeatureLayout.pixels(1, 1, 1), random, rates);
  }

  @Test
  void isFoundAsAService() {
    assertThat(ServiceLoader.load(RateTrainerProvider.class).stream().map(p -> p.get().name()))
        .containsOnlyOnce(provider().name());
  }

  @Test
  void looksBackInSeconds() {
    assertThat(trainer().lookback(OptionalDouble.of(30))).isEqualTo(18);
    assertThat(trainer().lookback(OptionalDouble.of(100))).isEqualTo(60);
    assertThat(trainer().lookback(OptionalDouble.of(0))).isZero();
    assertThat(trainer().lookback(OptionalDouble.empty())).isEqualTo(36);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, MANY})
  void findsSimulatedCellsAndReportsItsProgress(int cells) {
    Recording recording = Recording.checkerboard(cells, FRAMES);
    List<Double> shares = new ArrayList<>();
    RateFit fit = trainer().train(recording.examples(), 7, shares::add);
    for (int cell = 0; cell < cells; cell++) {
      assertThat(recording.correlation(fit.model(), cell)).isGreaterThan(0.9);
    }
    assertThat(fit.innerBitsPerSpike().orElseThrow()).isGreaterThan(0.5);
    assertThatOneCellCanBeProbed(fit.model(), recording);
    assertThat(fit.epochs()).isPositive();
    assertThat(shares).isSorted().hasSizeGreaterThan(5).endsWith(1.0);
  }

  /** A cell's own model gives the population's rates, and its slopes are those of small steps. */
  private static void assertThatOneCellCanBeProbed(RateModel model, Recording recording) {
    ProbeableModel.Parts parts = ((ProbeableModel) model).parts().orElseThrow();
    int cell = model.cells() - 1;
    int[] row = {recording.testRows()[20]};
    FrameSequence sequence = new FrameSequence(recording.stimuli(), row, parts.past());
    float[][] series = parts.binning().read(sequence);
    Batch batch = Batch.inOrder(sequence.positions()).get(0);
    CellModel own = parts.cells().apply(cell).orElseThrow();
    float[][] slopes = new float[own.window().size()][Batch.SIZE];
    float[][] unused = new float[own.window().size()][Batch.SIZE];
    assertThat(own.respond(series, batch, slopes)[0])
        .isCloseTo(model.rates(recording.stimuli(), row)[cell][0], within(1e-5f));
    double[] sizes = Arrays.stream(slopes).mapToDouble(slope -> Math.abs(slope[0])).toArray();
    for (int pair : Rows.largest(sizes, 5)) {
      float[] input = series[own.window().inputs()[pair]];
      // Every lag bin of this recording is one frame wide.
      int at = sequence.positions()[0] - own.window().bins()[pair];
      input[at] += 0.02f;
      float above = own.respond(series, batch, unused)[0];
      input[at] -= 0.04f;
      float below = own.respond(series, batch, unused)[0];
      input[at] += 0.02f;
      assertThat((above - below) / 0.04f / slopes[pair][0]).isCloseTo(1, within(0.02f));
    }
  }

  @Test
  void takesFeaturesOfAnyScaleWithNoLayout() {
    Recording plain = Recording.checkerboard(1, FRAMES);
    for (float[] frame : plain.movie()) {
      for (int i = 0; i < frame.length; i++) {
        frame[i] = i == 0 ? 5 : (frame[i] + 100) * (i % 2 == 0 ? 1e20f : 1e-20f);
      }
    }
    Recording table = Recording.of(plain.movie(), FeatureLayout.none(30), random, plain.truth());
    assertThat(table.correlation(train(table.examples()), 0)).isGreaterThan(0.9);
  }

  @Test
  void learnsFromStillImages() {
    float[][] images = Recording.noise(FRAMES, 16, random);
    double[] drive = IntStream.range(0, FRAMES).mapToDouble(i -> images[i][5]).toArray();
    FeatureLayout layout = FeatureLayout.pixels(1, 4, 4);
    Recording shown = Recording.of(images, layout, random, Recording.rectified(drive));
    int[] rows = shown.trainingRows();
    RateModel model =
        train(
            new RateExamples(
                shown.stimuli(),
                layout,
                OptionalDouble.of(0),
                rows,
                shown,
                new double[rows.length],
                Splitter.stratified(1)));
    assertThat(model.lookback()).isZero();
    assertThat(shown.correlation(model, 0)).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void isRepeatableAndIsRestoredFromItsState(boolean onGrid) {
    Recording recording = onGrid ? Recording.checkerboard(MANY, FRAMES) : flicker(MANY);
    RateModel model = trainBriefly(recording.examples());
    float[][] rates = testRates(model, recording);
    assertThat(recording.correlation(model, 0)).isGreaterThan(0.5);
    assertThat(testRates(trainBriefly(recording.examples()), recording)).isDeepEqualTo(rates);
    assertThat(testRates(trainer().restore(model.state()), recording)).isDeepEqualTo(rates);
    for (String name : model.state().matrices().keySet()) {
      Map<String, DMatrixRMaj> damaged = new HashMap<>(model.state().matrices());
      damaged.put(name, new DMatrixRMaj(3, 1001));
      assertThatThrownBy(() -> trainer().restore(new State(damaged)), "with a wrong %s", name)
          .isInstanceOf(DataException.class);
    }
  }

  @Test
  void neverReadsHeldOutRowsOrSpikes() {
    Recording recording = Recording.checkerboard(2, FRAMES);
    int[] rows =
        Arrays.stream(recording.trainingRows()).filter(row -> row < 1000 || row >= 1500).toArray();
    Vectors guarded =
        Vectors.view(
            FRAMES,
            30,
            wanted -> {
              assertThat(wanted[wanted.length - 1]).isLessThanOrEqualTo(rows[rows.length - 1]);
              assertThat(Arrays.stream(wanted).filter(row -> row >= 1000 && row < 1494)).isEmpty();
              return recording.stimuli().get(0).read(wanted);
            });
    float[][] before =
        testRates(trainBriefly(recording.examples(List.of(guarded), rows)), recording);
    Arrays.fill(recording.allCounts()[0], 1000, 1500, 9);
    Arrays.fill(recording.allCounts()[1], rows[rows.length - 1] + 1, FRAMES, 9);
    assertThat(testRates(trainBriefly(recording.examples(List.of(guarded), rows)), recording))
        .isDeepEqualTo(before);
  }

  @Test
  void ratesReadOnlyTheirRowsAndTheLookbackOfThose() {
    Recording recording = Recording.checkerboard(MANY, FRAMES);
    RateModel model = trainBriefly(recording.examples());
    int[] rows = IntStream.concat(IntStream.of(900), IntStream.range(400, 501)).toArray();
    float[] inLongRun = model.rates(recording.stimuli(), Rows.all(FRAMES))[0];
    float[] before = model.rates(recording.stimuli(), rows)[0];
    for (int t = 0; t < FRAMES; t++) {
      if (t > 500 || t < 400 - Recording.LOOKBACK) {
        Arrays.fill(recording.movie()[t], 3);
      }
    }
    float[] after = model.rates(recording.stimuli(), rows)[0];

    assertThat(Arrays.copyOfRange(after, 1, rows.length))
        .isEqualTo(Arrays.copyOfRange(before, 1, rows.length));
    assertThat((double) after[rows.length - 1]).isCloseTo(inLongRun[500], withinPercentage(0.001));
  }

  @Test
  void weighsRepeatsAndLeavesOutMissingCounts() {
    Recording recording = flicker(2);
    for (int t = 0; t < FRAMES; t++) {
      boolean lost = t / 250 % 2 == 0;
      recording.allTrials()[0][t] = lost ? 0 : 4;
      recording.allCounts()[0][t] =
          lost ? 50 : Recording.poisson(4 * recording.truth()[0][t], random);
    }
    RateModel model = train(recording.examples());
    for (int cell = 0; cell < 2; cell++) {
      float[] rates = testRates(model, recording)[cell];
      double expected =
          Arrays.stream(Rows.pick(recording.truth()[cell], recording.testRows())).sum();
      assertThat(IntStream.range(0, rates.length).mapToDouble(i -> rates[i]).sum())
          .isCloseTo(expected, withinPercentage(8));
      assertThat(recording.correlation(model, cell)).isGreaterThan(0.95);
    }
  }

  @Test
  void silentCellsGetTheirMeanRatesAndHarmNoOther() {
    Recording alone = Recording.checkerboard(1, FRAMES);
    Recording among = Recording.checkerboard(4, FRAMES);
    among.allCounts()[1] = alone.allCounts()[0];
    among.allCounts()[0] = new int[FRAMES];
    among.allCounts()[2] = new int[FRAMES];
    among.allCounts()[2][100] = 3;
    among.allTrials()[3] = new int[FRAMES];
    RateModel model = trainBriefly(among.examples());
    float[][] rates = testRates(model, among);
    assertThat(model.silentCells()).containsExactly(0, 2, 3);
    assertThat(rates[0]).containsOnly(0);
    assertThat(rates[2]).containsOnly((float) (3.0 / among.trainingRows().length));
    assertThat(rates[3]).containsOnly(0);
    assertThat(rates[1]).isEqualTo(testRates(trainBriefly(alone.examples()), alone)[0]);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 8})
  void tooFewFramesGiveTheMeanRates(int count) {
    Recording recording = flicker(1);
    Arrays.fill(recording.allCounts()[0], 20);
    RateFit fit =
        trainer().train(recording.examples(recording.stimuli(), Rows.all(count)), 7, share -> {});
    RateModel restored = trainer().restore(fit.model().state());
    assertThat(testRates(restored, recording)[0]).containsOnly(count == 0 ? 0 : 20);
  }

  @Test
  void aBlankStimulusGivesTheMeanRates() {
    Recording recording = Recording.checkerboard(1, FRAMES);
    Arrays.stream(recording.movie()).forEach(frame -> Arrays.fill(frame, 128));
    RateModel model = trainBriefly(recording.examples());
    assertThat(testRates(model, recording)[0]).containsOnly((float) model.meanRates()[0]);
  }

  @Test
  void lookbackStaysInsideEachStimulus() {
    Recording first = flicker(1);
    Recording second = flicker(1);
    int[] counts =
        IntStream.concat(IntStream.of(first.allCounts()[0]), IntStream.of(second.allCounts()[0]))
            .toArray();
    int[][] trials = {IntStream.generate(() -> 1).limit(2 * FRAMES).toArray()};
    Recording both =
        new Recording(first.movie(), first.layout(), first.truth(), new int[][] {counts}, trials);
    List<Vectors> stimuli = List.of(Vectors.of(first.movie()), Vectors.of(second.movie()));
    RateModel model =
        train(both.examples(stimuli, IntStream.range(FRAMES - 500, FRAMES + 2900).toArray()));
    assertThat(second.correlation(model, 0)).isGreaterThan(0.95);
    assertThat(model.rates(stimuli, new int[] {FRAMES, FRAMES + 1}))
        .isDeepEqualTo(model.rates(second.stimuli(), new int[] {0, 1}));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, MANY})
  void spikesThatIgnoreTheStimulusScoreNothing(int cells) {
    Recording recording = Recording.checkerboard(cells, FRAMES);
    Recording shifted =
        new Recording(
            Recording.noise(FRAMES, 30, random),
            recording.layout(),
            recording.truth(),
            recording.allCounts(),
            recording.allTrials());
    RateModel model = train(shifted.examples());
    float[][] rates = testRates(model, shifted);
    double gain = 0;
    double spikes = 0;
    for (int cell = 0; cell < cells; cell++) {
      int[] counts = shifted.counts(cell, shifted.testRows());
      double mean = model.meanRates()[cell];
      for (int i = 0; i < counts.length; i++) {
        gain += counts[i] * Math.log(rates[cell][i] / mean) - rates[cell][i] + mean;
        spikes += counts[i];
      }
    }
    assertThat(gain / spikes / Math.log(2)).isBetween(-0.03, 0.03);
  }

  @Test
  void refusesFeaturesOfAnotherWidth() {
    RateModel model = trainBriefly(flicker(1).examples());
    assertThatThrownBy(() -> model.rates(List.of(Vectors.of(new float[9][2])), new int[] {8}))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("has 2 features");
  }

  @Test
  void stopsWithinAnEpochOfAnInterruption() {
    List<Double> shares = new ArrayList<>();
    try {
      assertThatThrownBy(
              () ->
                  trainer()
                      .train(
                          flicker(1).examples(),
                          7,
                          share -> {
                            shares.add(share);
                            if (shares.size() == 3) {
                              Thread.currentThread().interrupt();
                            }
                          }))
          .isInstanceOf(CancellationException.class);
    } finally {
      Thread.interrupted();
    }
    assertThat(shares).hasSize(3);
  }
}
