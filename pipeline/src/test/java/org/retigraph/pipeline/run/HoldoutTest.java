package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.split.replay.Clips;
import org.retigraph.pipeline.stage.split.replay.Designs;

/** How each kind of stimulus is held out. */
class HoldoutTest extends DesignExperiments {
  @ParameterizedTest
  @CsvSource({
    "checkerboard,STIMULUS",
    "frozen-noise,STIMULUS",
    "short-clips,STIMULUS",
    "stills,STIMULUS",
    "faded-stills,STIMULUS",
    "grainy-stills,STIMULUS",
    "jittered,STIMULUS",
    "faint-noise-and-steps,STIMULUS",
    "binary-flicker,ORDER",
    "slow-flicker-and-frozen,ORDER",
    "sparse-noise,ORDER",
    "flashed-gratings,ORDER",
    "wandering-bar,ORDER",
    "drifting-gratings,TRIALS",
    "sweeping-bars,TRIALS",
    "steps,TRIALS",
    "chirp,TRIALS"
  })
  void theStrictestWayThatLeavesEnoughIsChosen(String design, HeldOutBy expected) {
    for (int seed = 0; seed < 2; seed++) {
      DMatrixRMaj movie = new Designs(new SplittableRandom(seed)).named(design);
      for (String target : List.of("rates", "any")) {
        Plan plan = plan(rates(movie, 1).with("target", target));

        assertThat(heldOut(plan)).containsExactly(expected);
        assertThat(target(plan).folds()).allMatch(fold -> fold.train().length > movie.numRows / 4);
      }
    }
  }

  @Test
  void repeatsAreHeldOutOnlyWhereTheStimulusIsTooPoorOrTheUserAsks() {
    Experiment noise = rates(designs.noise(900), 3);

    assertThat(heldOut(plan(noise))).containsExactly(HeldOutBy.STIMULUS);
    assertThat(heldOut(plan(noise.with("protocol", "trials")))).containsExactly(HeldOutBy.TRIALS);
    assertThat(heldOut(plan(rates(Designs.chirp(), 3)))).containsExactly(HeldOutBy.TRIALS);
    assertThat(heldOut(plan(rates(designs.noise(900), 1).with("protocol", "trials"))))
        .containsExactly(HeldOutBy.STIMULUS);
  }

  @ParameterizedTest
  @CsvSource({"rates,linear", "rates,glm", "top:1,ridge", "count,ridge"})
  void aHeldOutRepeatChangesNothingThatItsFoldPredicts(String target, String model) {
    DMatrixRMaj movie = Designs.chirp();
    short[][][] counts = counts(drive(movie), 3);
    IntFunction<List<List<Double>>> predicted =
        fold ->
            Pipeline.run(
                    rates(movie, counts)
                        .with("target", target)
                        .with("model", model)
                        .with("extractor", "pixels")
                        .with("pixels.size", "2")
                        .with("population.components", "1"))
                .overview()
                .stream()
                .map(own -> own.best().fits())
                .map(fits -> fits.folds().get(fold).predictions().of(0, 0))
                .map(own -> Arrays.stream(own).boxed().toList())
                .toList();
    List<List<Double>> own = predicted.apply(1);
    List<List<Double>> other = predicted.apply(2);

    Arrays.stream(counts[1]).forEach(cell -> Arrays.fill(cell, 100, 300, (short) 2));

    assertThat(predicted.apply(1)).isEqualTo(own);
    assertThat(predicted.apply(2)).isNotEqualTo(other);
  }

  @Test
  void eachFoldIsScoredOnItsOwnRepeatsAlone() {
    DMatrixRMaj movie = Designs.chirp();
    short[][][] counts = counts(drive(movie), 3);

    SplitTarget target = target(plan(rates(movie, counts).with("target", "cells:0")));

    assertThat(target.folds()).hasSize(3);
    for (int fold : Rows.all(3)) {
      short[] own = counts[fold][0];
      assertThat(((Label) target.scored().get(fold)).values())
          .isEqualTo(
              IntStream.range(0, own.length).mapToDouble(t -> Math.min(1, own[t])).toArray());
    }
  }

  @Test
  void showingsAreDealtWholeSoThatEachFoldTrainsOnWhatItScores() {
    int length = 200;
    DMatrixRMaj movie =
        Clips.joined(
            IntStream.range(0, 4)
                .mapToObj(clip -> Designs.times(5, designs.noise(length)))
                .toList());

    List<Fold> folds = target(plan(rates(movie, 1).with("protocol", "trials"))).folds();

    assertThat(folds).hasSize(5);
    for (Fold fold : folds) {
      int[] test = fold.tests().get(0);
      int[] showings = Arrays.stream(test).map(t -> t / length).distinct().toArray();
      assertThat(Arrays.stream(showings).map(showing -> showing / 5)).containsExactly(0, 1, 2, 3);
      assertThat(Arrays.stream(fold.train()).map(t -> t / length).toArray())
          .doesNotContain(showings);
    }
  }

  @Test
  void eachStimulusOfASessionIsHeldOutInItsOwnWay() {
    DMatrixRMaj chirp = Designs.chirp();
    Experiment session =
        rates(designs.noise(1500), 1)
            .with("stimuli.chirp.movie", movie("chirp", chirp).toString())
            .with("stimuli.chirp.spikes", spikes("chirp", counts(drive(chirp), 3)).toString())
            .with("model", "linear");

    Results results = Pipeline.run(session);

    assertThat(results.byStimulus().stream().map(own -> own.evaluations().get(0).verdict()))
        .containsExactly(Verdict.BEATS_CONTROLS, Verdict.REPEATS_ONLY);
  }

  @Test
  void aClipWhoseRepeatsAreHeldOutIsNotTrainedOnWhereAnotherStimulusScoresIt() {
    DMatrixRMaj clip = designs.noise(150);
    Experiment session =
        rates(Clips.joined(List.of(designs.noise(700), clip, designs.noise(700))), 1)
            .with("stimuli.clip.movie", movie("clip", clip).toString())
            .with("stimuli.clip.spikes", spikes("clip", counts(drive(clip), 6)).toString());

    Plan plan = plan(session);

    assertThat(heldOut(plan)).containsExactly(HeldOutBy.STIMULUS, HeldOutBy.TRIALS);
    for (Fold fold : target(plan).folds()) {
      boolean scoresIt = Arrays.binarySearch(fold.tests().get(0), 800) >= 0;
      assertThat(Arrays.binarySearch(fold.train(), 1550 + 100) >= 0).isEqualTo(!scoresIt);
    }
  }

  @Test
  void aRepeatThatIsWhollyMissingIsNoTrialToHoldOut() {
    DMatrixRMaj chirp = Designs.chirp();
    double[] counts = random.ints(2L * chirp.numRows, 0, 2).asDoubleStream().toArray();
    Arrays.fill(counts, 0, chirp.numRows, Double.NaN);

    Plan plan =
        plan(
            rates(chirp, 1)
                .with(
                    "spikes",
                    Recordings.npy(folder.resolve("half.npy"), counts, 2, 1, chirp.numRows)
                        .toString()));

    assertThat(plan.crossValidation().frameSet().holdout(0).byRepeats()).isFalse();
  }

  @Test
  void stepsWithinNoiseAreTrainedOnButNotScored() {
    DMatrixRMaj movie = designs.named("faint-noise-and-steps");

    for (Fold fold : target(plan(rates(movie, 1))).folds()) {
      assertThat(Arrays.stream(fold.tests().get(0)).max().orElseThrow()).isLessThan(2400);
      assertThat(fold.train()).contains(movie.numRows - 1);
    }
  }

  @Test
  void aTestStimulusTakesOutOfTrainingOnlyWhatItRepeats() {
    for (DMatrixRMaj movie : List.of(designs.wanderingBar(5000, 3), designs.sparseNoise(1500))) {
      int trained = movie.numRows - 400;
      DMatrixRMaj rest = Dense.rows(movie, IntStream.range(trained, movie.numRows).toArray());
      Experiment experiment = rates(Dense.rows(movie, Rows.all(trained)), 1);
      int all = plan(experiment).crossValidation().frames().length;

      Plan fresh = plan(withTest(experiment, rest));
      Plan repeating =
          plan(withTest(experiment, Dense.rows(movie, IntStream.range(900, 1300).toArray())));

      assertThat(heldOut(fresh)).containsExactly(HeldOutBy.ORDER, HeldOutBy.ORDER);
      assertThat(fresh.crossValidation().frames()).hasSize(all);
      assertThat(all - repeating.crossValidation().frames().length)
          .isBetween(400, 400 + 3 * Clips.GAP);
    }
  }

  @Test
  void aTestStimulusThatRepeatsAllOfTrainingIsHeldOutByTrials() {
    DMatrixRMaj movie = designs.noise(600);

    Plan plan = plan(withTest(rates(movie, 1), movie));

    assertThat(heldOut(plan)).containsExactly(HeldOutBy.STIMULUS, HeldOutBy.TRIALS);
    assertThat(plan.crossValidation().frames()).hasSize(582);
  }

  @Test
  void aFeaturesFileIsHeldOutAsItsMovieIs() {
    for (String design : List.of("sparse-noise", "sweeping-bars")) {
      Experiment fromMovie =
          rates(designs.named(design), 1).with("target", "any").with("extractor", "dog");
      Path file = folder.resolve(design + ".npy");
      FeatureExport.write(fromMovie, file, fromMovie.workspace().resources());

      Plan fromFile = plan(fromMovie.with("features", file.toString()));

      assertThat(heldOut(fromFile)).isEqualTo(heldOut(plan(fromMovie)));
      assertThat(target(fromFile).folds()).isEqualTo(target(plan(fromMovie)).folds());
    }
  }

  private Experiment grouped(String table) throws IOException {
    return rates(designs.noise(3000), 1)
        .with("protocol.groups", Files.writeString(folder.resolve("groups.csv"), table).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"blocked", "trials"})
  void theStretchesOfAGroupShareAFold(String protocol) throws IOException {
    String rows =
        IntStream.range(0, 20)
            .mapToObj(
                k ->
                    150 * k
                        + ";"
                        + 150 * (k + 1)
                        + (k < 10 ? ";scene " : ";Scene_")
                        + k % 10
                        + "\n")
            .collect(Collectors.joining());

    List<Fold> folds =
        target(plan(grouped("Start;STOP;Group\n\n" + rows).with("protocol", protocol))).folds();

    assertThat(folds).hasSize(5);
    for (Fold fold : folds) {
      int[] scored = Arrays.stream(fold.tests().get(0)).map(t -> t / 150 % 10).distinct().toArray();
      assertThat(scored).hasSize(2);
      assertThat(Arrays.stream(fold.train()).map(t -> t / 150 % 10).toArray())
          .hasSizeGreaterThan(2400 - 18 - 4 * Clips.GAP - 1)
          .doesNotContain(scored);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from,stop,group/0,9,a|no column named start",
        "start,stop,group/0,3001,a|whole numbers from 0 to 3000",
        "start,stop,group/0.5,9,a|whole numbers",
        "start,stop,group/9,9,a|after its start",
        "start,stop,group/0,9,a/8,20,b|frame 8 in a second group",
        "start,stop,group,stimulus/0,9,a,other|other",
        "start,stop,group/0,3000,a|Give more groups"
      })
  void groupsThatCannotBeUsedAreRefused(String table, String message) throws IOException {
    Experiment experiment = grouped(table.replace('/', '\n'));

    assertThatThrownBy(() -> plan(experiment))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
