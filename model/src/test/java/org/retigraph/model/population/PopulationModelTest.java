package org.retigraph.model.population;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.retigraph.model.population.ArrayRecording.NOT_OBSERVED;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.DataException;
import org.retigraph.model.population.PopulationScores.Score;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Polarity;
import org.retigraph.model.rate.fit.LinearProvider;
import org.retigraph.model.rate.fit.RateSettings;

class PopulationModelTest {
  private static final int HEIGHT = 6;
  private static final int WIDTH = 8;

  /** The row, column and sign of each cell that sees the movie. */
  private static final double[][] CELLS = {{1.5, 2, -1}, {3.5, 5, 1}};

  /** Two further cells fire at random, and never. */
  private static final ArrayRecording ALL = simulated();

  private static final ArrayRecording TRAINING = ALL.slice(0, 5000);
  private static final ArrayRecording HELD_OUT = ALL.slice(5000, 6000);
  private static final PopulationModel LINEAR = PopulationModel.fit(TRAINING, "linear");

  private static ArrayRecording simulated() {
    SplittableRandom random = new SplittableRandom(1);
    float[][] flat = Recording.noise(6000, HEIGHT * WIDTH, random);
    float[][][] movie = new float[flat.length][HEIGHT][];
    for (int t = 0; t < flat.length; t++) {
      float[] frame = flat[t];
      Arrays.setAll(movie[t], row -> Arrays.copyOfRange(frame, row * WIDTH, (row + 1) * WIDTH));
    }
    int[][][] counts = new int[2][4][flat.length];
    for (int[][] trial : counts) {
      for (int cell = 0; cell < CELLS.length; cell++) {
        double[] own = CELLS[cell];
        double[] field = Recording.field(HEIGHT, WIDTH, own[0], own[1], 0.9);
        double[] drive = Recording.drive(flat, Arrays.stream(field).map(w -> own[2] * w).toArray());
        double[] rates = Recording.rectified(drive);
        Arrays.setAll(trial[cell], t -> Recording.poisson(rates[t], random));
      }
      Arrays.setAll(trial[2], t -> Recording.poisson(0.2, random));
    }
    Arrays.fill(counts[1][0], 1000, 5500, NOT_OBSERVED);
    return new ArrayRecording(movie, counts, 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"anchor", "cnn", "glm", "linear"})
  void everyModelFindsTheCellsWhereTheyAreAndPredictsThem(String name) {
    PopulationModel model = PopulationModel.fit(TRAINING, name);
    List<Optional<CellField>> fields = model.fields(HELD_OUT);
    List<Score> scores = model.score(HELD_OUT).cells();
    for (int cell = 0; cell < CELLS.length; cell++) {
      CellField field = fields.get(cell).orElseThrow();
      Centre centre = field.centre().orElseThrow();
      assertThat(centre.row().orElseThrow()).isCloseTo(CELLS[cell][0], within(0.2));
      assertThat(centre.column().orElseThrow()).isCloseTo(CELLS[cell][1], within(0.2));
      assertThat(field.polarity()).isEqualTo(CELLS[cell][2] > 0 ? Polarity.ON : Polarity.OFF);
      assertThat(scores.get(cell).bitsPerSpike()).isGreaterThan(0.9);
      assertThat(scores.get(cell).correlation()).isGreaterThan(0.6);
    }
    assertThat(scores.get(2).bitsPerSpike()).isLessThan(0.01);
    assertThat(scores.get(3)).isEqualTo(new Score(Double.NaN, Double.NaN));
    assertThat(fields.subList(2, 4)).allMatch(Optional::isEmpty);
  }

  @Test
  void theDefaultIsAnchorAndAFitCanBeRepeated() {
    ArrayRecording few = ALL.slice(0, 1500);
    PopulationModel model = PopulationModel.fit(few);
    assertThat(model.result().model().state().matrices()).containsKey("anchor_places");
    assertThat(model.score(HELD_OUT)).isEqualTo(PopulationModel.fit(few, "anchor").score(HELD_OUT));
  }

  @Test
  void framesWithoutAPastGetNoRateAndTheOthersDependOnTheirPastAlone() {
    float[][] whole = LINEAR.rates(ALL.movie());
    float[][] part = LINEAR.rates(HELD_OUT.movie());
    assertThat(LINEAR.lookback()).isEqualTo(6);
    for (int cell = 0; cell < ALL.cells(); cell++) {
      float[] own = part[cell];
      assertThat(IntStream.range(0, own.length).filter(t -> Float.isNaN(own[t])))
          .containsExactly(0, 1, 2, 3, 4, 5);
      assertThat(Arrays.copyOfRange(own, 6, 1000))
          .containsExactly(Arrays.copyOfRange(whole[cell], 5006, 6000), within(1e-5f));
    }
    assertThat(LINEAR.rates(ALL.slice(0, 7).movie())[0][6]).isPositive();
  }

  @Test
  void spikesWithoutAPastAndTrialsThatWereNotObservedChangeNothing() {
    assertThat(PopulationModel.fit(spoilt(TRAINING), "linear").score(spoilt(HELD_OUT)))
        .isEqualTo(LINEAR.score(HELD_OUT));
  }

  private static ArrayRecording spoilt(ArrayRecording recording) {
    int[][][] counts = Arrays.copyOf(recording.slice(0, recording.frames()).counts(), 3);
    counts[2] = new int[recording.cells()][recording.frames()];
    Arrays.stream(counts[2]).forEach(cell -> Arrays.fill(cell, NOT_OBSERVED));
    Arrays.stream(counts[0]).forEach(cell -> Arrays.fill(cell, 0, 6, 99));
    return new ArrayRecording(recording.movie(), counts, recording.frameRate());
  }

  @Test
  void scoresFollowTheirDefinitions() {
    int[][][] counts = {{{0, 2, NOT_OBSERVED}, {0, 1, 1}, {NOT_OBSERVED, NOT_OBSERVED, -1}}};
    PopulationScores scores =
        PopulationScores.of(
            new float[][] {{0.5f, 1.5f, 9}, {1, 1, 1}, {1, 2, 3}},
            new double[] {1, 1, 1},
            new ArrayRecording(new float[3][1][1], counts, 0).spikes(),
            new int[] {0, 1, 2},
            false);
    double bits = Math.log(1.5) / Math.log(2);
    assertThat(scores.cells().get(0).bitsPerSpike()).isCloseTo(bits, within(1e-6));
    assertThat(scores.cells().subList(1, 3))
        .containsExactly(new Score(0, 0), new Score(Double.NaN, Double.NaN));
    assertThat(scores.all().bitsPerSpike()).isCloseTo(bits / 2, within(1e-6));
    assertThat(scores.all().correlation()).isCloseTo(0.5, within(1e-12));
  }

  @Test
  void cellsThatOnlyDriftAreNotPredictedButWeakOnesAre() {
    SplittableRandom random = new SplittableRandom(2);
    float[][] rates = new float[220][2000];
    int[][] counts = new int[220][2000];
    for (int cell = 0; cell < rates.length; cell++) {
      for (int t = 0; t < 2000; t++) {
        rates[cell][t] = (float) (0.4 + 0.3 * random.nextDouble(-1, 1) * (cell < 20 ? 1 : 0.1));
        counts[cell][t] = Recording.poisson(cell < 20 ? rates[cell][t] : t / 2000.0, random);
      }
    }
    double[] means = new double[rates.length];
    Arrays.fill(means, 0.3);
    PopulationScores scores =
        PopulationScores.of(
            rates,
            means,
            new ArrayRecording(new float[2000][1][1], new int[][][] {counts}, 0).spikes(),
            IntStream.range(0, 2000).toArray(),
            false);
    assertThat(scores.cells()).allMatch(score -> score.bitsPerSpike() > 0);
    assertThat(scores.predicted())
        .containsAll(IntStream.range(0, 20).boxed().toList())
        .hasSizeLessThan(24);
  }

  @Test
  void stillImagesAndSettingsChangeTheLookBack() {
    ArrayRecording stills = new ArrayRecording(HELD_OUT.movie(), HELD_OUT.counts(), 0);
    assertThat(PopulationModel.fit(stills, "linear").rates(stills.movie())[0][0]).isPositive();
    var trainer = new LinearProvider().create(new RateSettings(0.2, Optional.empty(), 1));
    assertThat(PopulationModel.fit(HELD_OUT, trainer, 1).lookback()).isEqualTo(2);
  }

  private static float[][][] scaled(float[][][] movie, float factor) {
    float[][][] scaled = new float[movie.length][HEIGHT][WIDTH];
    for (int t = 0; t < movie.length; t++) {
      for (int at = 0; at < HEIGHT * WIDTH; at++) {
        scaled[t][at / WIDTH][at % WIDTH] = factor * movie[t][at / WIDTH][at % WIDTH];
      }
    }
    return scaled;
  }

  @Test
  void aMovieOnAnotherScaleIsRefusedButAStrongerOneIsNot() {
    assertRefused(() -> LINEAR.rates(scaled(HELD_OUT.movie(), 255)), "one scale");
    assertThat(LINEAR.rates(scaled(HELD_OUT.movie(), 3))[0][500]).isPositive();
  }

  @Test
  void whatIsTooLittleToFitOrToJudgeIsRefused() {
    assertRefused(
        () ->
            PopulationModel.fit(
                new ArrayRecording(HELD_OUT.movie(), new int[1][2][1000], 10), "linear"),
        "nothing to fit");
    assertRefused(() -> LINEAR.fields(HELD_OUT.slice(0, 60)), "held-out frames, but there are 60");
    assertThat(LINEAR.fields(HELD_OUT.slice(0, 300)).get(1)).isPresent();
  }

  @Test
  void aCellWithoutTrainingSpikesIsNotScored() {
    int[][][] counts = HELD_OUT.slice(0, 1000).counts();
    Arrays.stream(counts).forEach(trial -> Arrays.fill(trial[3], 1));

    PopulationScores scores = LINEAR.score(new ArrayRecording(HELD_OUT.movie(), counts, 10));

    assertThat(scores.cells().get(3).bitsPerSpike()).isNaN();
    assertThat(scores.all()).isEqualTo(LINEAR.score(HELD_OUT).all());
  }

  @Test
  void thirtyImagesAreEnoughToShowAStrongCell() {
    int[][][] counts = new int[1][2][530];
    float[][][] images = Arrays.copyOf(ALL.movie(), 530);
    SplittableRandom random = new SplittableRandom(0);
    Arrays.setAll(counts[0][0], t -> Recording.poisson(images[t][2][2] > 0 ? 6 : 1, random));
    Arrays.setAll(counts[0][1], t -> Recording.poisson(3, random));
    ArrayRecording stills = new ArrayRecording(images, counts, 0);

    assertThat(
            PopulationModel.fit(stills.slice(0, 500), "linear")
                .score(stills.slice(500, 530))
                .predicted())
        .containsExactly(0);
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatThrownBy(call).isInstanceOf(DataException.class).hasMessageContaining(message);
  }

  @Test
  void arraysThatDoNotFitTogetherAreRefusedWithBothSizes() {
    float[][][] movie = new float[5][2][3];
    int[][][] counts = new int[1][4][5];
    assertRefused(
        () -> new ArrayRecording(movie, new int[1][5][4], 30),
        "The movie has 5 frames, but cell 0 in trial 0 has 4 counts");
    assertRefused(
        () -> new ArrayRecording(movie, new int[][][] {new int[4][5], new int[3][5]}, 30),
        "Trial 0 has 4 cells, but trial 1 has 3");
    assertRefused(() -> new ArrayRecording(movie, new int[0][][], 30), "at least one trial");
    assertRefused(() -> new ArrayRecording(new float[0][][], counts, 30), "is empty");
    assertRefused(() -> new ArrayRecording(movie, counts, Double.NaN), "frame rate is NaN");
    assertRefused(
        () -> new ArrayRecording(movie, counts, 30).slice(2, 6), "up to 6 of a movie of 5");
    counts[0][2][1] = -2;
    assertRefused(() -> new ArrayRecording(movie, counts, 30), "cell 2 in trial 0 has -2");
    movie[4][1][2] = Float.NaN;
    assertRefused(() -> new ArrayRecording(movie, counts, 30), "Frame 4 holds NaN");
    movie[3] = new float[0][];
    assertRefused(() -> new ArrayRecording(movie, counts, 30), "frame 3 has 0 x");
    movie[2][1] = new float[4];
    assertRefused(() -> new ArrayRecording(movie, counts, 30), "frame 2 has 2 x 4");
  }

  @Test
  void whatDoesNotSuitTheModelIsRefusedWithBothSizes() {
    assertRefused(
        () -> LINEAR.rates(new float[20][WIDTH][HEIGHT]),
        "Expected frames of 6 x 8 pixels (rows x columns), but frame 0 has 8 x 6");
    assertRefused(() -> LINEAR.rates(ALL.slice(0, 6).movie()), "needs at least 7, but it has 6");
    assertRefused(() -> PopulationModel.fit(ALL.slice(0, 3)), "needs at least 7, but it has 3");
    assertRefused(
        () -> LINEAR.score(new ArrayRecording(HELD_OUT.movie(), new int[1][3][1000], 10)),
        "The model has 4 cells, but the recording has 3");
    assertRefused(
        () -> LINEAR.score(new ArrayRecording(HELD_OUT.movie(), HELD_OUT.counts(), 20)),
        "fitted at 10.0 Hz, but the recording has 20.0 Hz");
    assertThat(LINEAR.score(new ArrayRecording(HELD_OUT.movie(), HELD_OUT.counts(), 10.02)))
        .isEqualTo(LINEAR.score(HELD_OUT));
    assertRefused(() -> PopulationModel.fit(ALL, "bglr"), "Choose from anchor, cnn, glm, linear.");
  }

  @Test
  void samplesAreSeededCountsThatTheModelPredicts() {
    int[][][] counts = LINEAR.sample(HELD_OUT.movie(), 3, 1);
    assertThat(Arrays.deepEquals(counts, LINEAR.sample(HELD_OUT.movie(), 3, 1))).isTrue();
    assertThat(counts[0][0]).startsWith(NOT_OBSERVED).isNotEqualTo(counts[1][0]);
    assertThat(LINEAR.score(new ArrayRecording(HELD_OUT.movie(), counts, 10)).predicted())
        .contains(0, 1);
    assertThatThrownBy(() -> LINEAR.sample(HELD_OUT.movie(), 0, 1))
        .hasMessageContaining("one trial");
  }
}
