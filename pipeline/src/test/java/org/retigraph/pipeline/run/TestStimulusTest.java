package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.Movie;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.input.spikes.CountsFile;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.replay.Clips;

/** Training on one stimulus and testing on another, as a user asks for it. */
class TestStimulusTest extends NoiseExperiments {
  @Test
  void aTestStimulusIsScoredByTheSavedModelAndItsExperimentFileRunsAgain() {
    DMatrixRMaj frozen = noise(400);
    Path test = movie("test", frozen, SIDE);
    Path spikes = spikes("test", frozen, 2, 4);
    assertThat(
            run(training(noise(600)), "--test-movie", test, "--test-spikes", spikes)
                .succeeded()
                .out())
        .contains("Stimulus 'test': 399 frames, never trained on");
    double accuracy = accuracy("test");
    assertThat(accuracy).isGreaterThan(0.8);
    assertThat(scores("test", "ceiling")).hasSize(1);
    assertThat(scores("main", "ceiling")).isEmpty();
    assertThat(
            Recordings.rows(folder.resolve("out/predictions.csv")).stream()
                .filter(row -> row.get("stimulus").equals("test"))
                .map(row -> row.get("frame")))
        .hasSize(399)
        .startsWith("1");

    Path table = folder.resolve("predicted-scores.csv");
    Cli.run(
            "predict",
            folder.resolve("out/models/cells-0_pixels_ridge.model"),
            test,
            "--spikes",
            spikes,
            "--out",
            folder.resolve("p.csv"),
            "--scores",
            table,
            "--no-cache")
        .succeeded();
    assertThat(Recordings.rows(table).get(0))
        .containsEntry("balanced_accuracy", scores("test", "ridge").get(0).get("balanced_accuracy"))
        .containsEntry("ci_low", scores("test", "ridge").get(0).get("ci_low"));

    Experiment again =
        ExperimentFile.read(folder.resolve("out/experiment.yaml"))
            .applyTo(Recordings.experiment(List.of()));
    assertThat(Pipeline.run(again).on("test").headline().value()).isCloseTo(accuracy, within(1e-6));
  }

  @Test
  void ratesAreScoredAlikeByARunAndByPredictAndSweptByStimulus() {
    DMatrixRMaj frames = noise(900);
    DMatrixRMaj frozen = noise(300);
    Path test = movie("test", frozen, SIDE);
    Path spikes = spikes("test", frozen, 2, 4);
    List<Object> options =
        List.of(
            "--movie",
            movie("train", frames, SIDE),
            "--spikes",
            spikes("train", frames, 2, 1),
            "--rate",
            "10",
            "--target",
            "rates",
            "--model",
            "glm",
            "--test-movie",
            test,
            "--test-spikes",
            spikes,
            "--set",
            "stimuli.test.loop=false",
            "--set",
            "protocol.folds=2",
            "--cache",
            folder.resolve("cache"),
            "--quiet");
    run(options, "--out", folder.resolve("out")).succeeded();
    Map<String, String> all = scores("test", "glm").get(0);
    assertThat(Double.parseDouble(all.get("explainable_variance"))).isGreaterThan(0.7);
    assertThat(folder.resolve("out/rates/test_pixels_glm.npy")).exists();
    checkTheCellsTestScores();

    Path table = folder.resolve("predicted-scores.csv");
    Cli.run(
            "predict",
            folder.resolve("out/models/rates_pixels_glm.model"),
            test,
            "--spikes",
            spikes,
            "--out",
            folder.resolve("p.npy"),
            "--scores",
            table,
            "--no-cache")
        .succeeded();
    assertThat(Recordings.rows(table).get(0))
        .containsEntry("bits_per_spike", all.get("bits_per_spike"))
        .containsEntry("explainable_variance", all.get("explainable_variance"));

    Cli.run(
            "sweep",
            options,
            "--vary",
            "test-loop=false",
            "--vary",
            "test-loop=true",
            "--out",
            folder.resolve("sweep"))
        .succeeded();
    assertThat(
            Recordings.rows(folder.resolve("sweep/scores.csv")).stream()
                .filter(row -> row.get("target").equals("rates") && row.get("model").equals("glm"))
                .map(row -> row.get("stimulus")))
        .containsExactly("main", "test", "main", "test");
  }

  private void checkTheCellsTestScores() {
    assertThat(Recordings.rows(folder.resolve("out/cells.csv")).get(0))
        .containsEntry(
            "explainable_variance_test", scores("test", "glm").get(1).get("explainable_variance"));
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains("explainable variance (test)", "Its explainable variance is");
  }

  @Test
  void whatTheTestShowsIsTakenOutOfTrainingAndItsSpikesChangeNothing() {
    DMatrixRMaj frozen = noise(200);
    DMatrixRMaj frames = Clips.joined(List.of(noise(300), frozen, noise(300)));
    Function<DMatrixRMaj, Results> run =
        drive ->
            Pipeline.run(
                Recordings.experiment(
                    List.of(
                        "--movie",
                        movie("train", frames, SIDE),
                        "--spikes",
                        spikes("train", frames, 3, 2),
                        "--model",
                        "ridge",
                        "--target",
                        "top:1",
                        "--test-movie",
                        movie("test", frozen, SIDE),
                        "--test-spikes",
                        spikes("test", drive, 3, 2))));
    Results results = run.apply(frozen);
    for (Fold fold : results.targets().get(0).target().folds()) {
      assertThat(Arrays.stream(fold.train()))
          .noneMatch(t -> t >= 800 || (t >= 300 - 42 && t < 500 + 42));
    }
    assertThat(results.resources().log().notes())
        .anyMatch(note -> note.startsWith("284 training frames were left out"));
    assertThat(run.apply(noise(200)).on("test").evaluations().get(0).heldOut().get(4).predictions())
        .hasSize(186)
        .isEqualTo(results.on("test").evaluations().get(0).heldOut().get(4).predictions());
  }

  @Test
  void aTestMovieOfAnotherSizeAndRateIsResampled() {
    DMatrixRMaj frozen = noise(400);
    DMatrixRMaj larger = new DMatrixRMaj(400, 4 * SIDE * SIDE);
    Arrays.setAll(larger.data, at -> frozen.get(at / 64, at % 64 / 16 * SIDE + at % 8 / 2));
    SpikeCounts slow =
        Recordings.driven(
            Dense.rows(frozen, IntStream.range(0, 400).map(t -> Math.max(0, t - 1)).toArray()),
            2,
            1,
            0);
    short[][][] fast = new short[1][2][800];
    IntStream.range(0, 800)
        .forEach(i -> fast[0][i / 400][2 * (i % 400) + i % 2] = slow.counts()[0][i / 400][i % 400]);
    Path spikes = folder.resolve("fast.npy");
    CountsFile.write(SpikeCounts.numbered(fast), spikes);
    assertThat(
            run(
                    training(noise(600)),
                    "--test-movie",
                    movie("test", Clips.held(larger, 2), 2 * SIDE),
                    "--test-rate",
                    "20",
                    "--test-spikes",
                    spikes)
                .succeeded()
                .err())
        .contains("resampled from 8 x 8 to 4 x 4 pixels", "from 20 to 10 Hz");
    assertThat(accuracy("test")).isGreaterThan(0.8);
  }

  @Test
  void theTrainingMoviesGreyMappingAppliesAndAnotherScaleIsRefused() {
    DMatrixRMaj frames = noise(600);
    DMatrixRMaj faint = Dense.scaleRows(noise(300), t -> 0.5);
    Path spikes = spikes("test", faint, 2, 1);
    Results results =
        Pipeline.run(
            trainedOn(
                frames,
                List.of(
                    "--model",
                    "ridge",
                    "--test-movie",
                    movie("test", faint, SIDE),
                    "--test-spikes",
                    spikes)));
    try (FrameReader reader = results.recording().movies().get(1).open()) {
      assertThat(reader.next().pixels()).containsOnly(63.75f, 191.25f);
    }

    Arrays.setAll(faint.data, at -> faint.data[at] + 0.5);
    Path shifted = movie("shifted", faint, SIDE);
    run(training(frames), "--test-movie", shifted, "--test-spikes", spikes)
        .refused("In the stimulus 'test'", "from 0.0 to 1.0", "black at -1.0", "test-movie.range");
    run(
            training(frames),
            "--test-movie",
            shifted,
            "--test-spikes",
            spikes,
            "--set",
            "test-movie.range=0,1")
        .succeeded();
    Path model = folder.resolve("out/models/cells-0_pixels_ridge.model");
    Cli.run("predict", model, shifted, "--out", folder.resolve("p.csv"), "--no-cache")
        .refused("from 0.0 to 1.0", "movie.range");
    Cli.run(
            "predict",
            model,
            shifted,
            "--out",
            folder.resolve("p.csv"),
            "--no-cache",
            "--set",
            "movie.range=0,1")
        .succeeded();
  }

  @Test
  void mismatchesAreRefusedWithBothSides() throws IOException {
    DMatrixRMaj frozen = noise(600);
    List<Object> options = training(noise(600));
    Path test = movie("test", frozen, SIDE);
    Path spikes = spikes("test", frozen, 2, 1);
    run(options, "--test-movie", movie("wide", frozen, 8), "--test-spikes", spikes)
        .refused("'test'", "8 x 2", "4 x 4");
    run(options, "--test-movie", test, "--test-spikes", spikes("more", frozen, 3, 1))
        .refused("'test'", "3 cells, against 2");
    Path coloured =
        Recordings.npy(
            folder.resolve("two.npy"), Clips.noise(600, 32, random).data, 600, SIDE, SIDE, 2);
    run(options, "--test-movie", coloured, "--test-spikes", spikes)
        .refused("'test' has the colour planes", "has grey");
    run(options, "--test-movie", test).refused("the same spikes", "--test-spikes");
    run(options, "--test-spikes", spikes).refused("--test-movie");
    Path others = Files.writeString(folder.resolve("others.csv"), "cell,time_s\na,1\nb,59\n");
    run(options, "--test-movie", test, "--test-spikes", others)
        .refused("no cell in common", "a, b", "0, 1");
  }

  @Test
  void eachTestMovieOfASweepIsTakenOutOfItsOwnTraining() {
    DMatrixRMaj frames = noise(900);
    Experiment experiment =
        trainedOn(
            frames, List.of("--model", "ridge", "--test-spikes", spikes("test", noise(200), 2, 1)));
    List<Experiment> both =
        IntStream.of(100, 600)
            .mapToObj(
                from ->
                    experiment.with(
                        "test-movie",
                        movie(
                                "from" + from,
                                Dense.rows(frames, IntStream.range(from, from + 200).toArray()),
                                SIDE)
                            .toString()))
            .toList();
    List<Plan> plans = Pipeline.plan(both, experiment.workspace().resources());
    assertThat(plans.get(0).crossValidation().frames()).contains(700).doesNotContain(200);
    assertThat(plans.get(1).crossValidation().frames()).contains(200).doesNotContain(700);
  }

  private Experiment trainedOn(DMatrixRMaj frames, List<Object> options) {
    return Recordings.experiment(options)
        .with("movie", movie("train", frames, SIDE).toString())
        .with("spikes", spikes("train", frames, 2, 1).toString());
  }

  private static float[] firstTestFrame(Experiment experiment) {
    Movie test =
        Pipeline.plan(List.of(experiment), experiment.workspace().resources())
            .get(0)
            .recording()
            .movies()
            .get(1);
    try (FrameReader reader = test.open()) {
      return reader.next().pixels();
    }
  }

  @Test
  void greyLevelsAreTheSameAsBytesAndAsNumbers() throws IOException {
    DMatrixRMaj frames = noise(600);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(NpyHeader.encode("|u1", 600, SIDE, SIDE));
    Arrays.stream(frames.data).forEach(value -> bytes.write(128 + 64 * (int) value));
    DMatrixRMaj test = noise(200);
    Arrays.setAll(test.data, at -> 128 + 64 * test.data[at]);
    assertThat(
            firstTestFrame(
                Recordings.experiment(
                    List.of(
                        "--movie",
                        Files.write(folder.resolve("bytes.npy"), bytes.toByteArray()),
                        "--spikes",
                        spikes("train", frames, 2, 1),
                        "--test-movie",
                        movie("test", test, SIDE),
                        "--test-spikes",
                        spikes("test", test, 2, 1)))))
        .containsOnly(64, 192);
  }

  @Test
  void aGreyTestMovieKeepsItsPlanesBesideAColourOne() {
    DMatrixRMaj frames = Clips.noise(600, 48, random);
    DMatrixRMaj grey = noise(200);
    double[] planes =
        IntStream.range(0, 3 * grey.data.length).mapToDouble(at -> grey.data[at / 3]).toArray();
    assertThat(
            firstTestFrame(
                Recordings.experiment(
                    List.of(
                        "--movie",
                        Recordings.npy(folder.resolve("rgb.npy"), frames.data, 600, SIDE, SIDE, 3),
                        "--spikes",
                        spikes("train", frames, 2, 1),
                        "--target",
                        "rates",
                        "--test-movie",
                        Recordings.npy(folder.resolve("grey.npy"), planes, 200, SIDE, SIDE, 3),
                        "--test-spikes",
                        spikes("test", grey, 2, 1)))))
        .hasSize(SIDE * SIDE);
  }

  @Test
  void aCellThatTheTestLacksIsLeftOutOfAnyAndCannotBeScoredAlone() {
    DMatrixRMaj frozen = noise(300);
    SpikeCounts counts = Recordings.driven(frozen, 2, 1, 0);
    Arrays.fill(counts.counts()[0][0], SpikeCounts.MISSING);
    List<Object> test =
        List.of(
            "--test-movie",
            movie("test", frozen, SIDE),
            "--test-spikes",
            Recordings.spikes(folder, counts));
    List<Object> options = training(noise(600));
    run(options, test).refused("'cells:0' cannot be scored on 'test'");
    assertThat(
            run(options.stream().map(word -> word.equals("cells:0") ? "any" : word).toList(), test)
                .succeeded()
                .err())
        .contains("'any' leaves out", "1 of 2");
    assertThat(accuracy("test")).isBetween(0.0, 1.0);
  }
}
