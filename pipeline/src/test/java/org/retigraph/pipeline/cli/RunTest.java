package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.io.Source;

class RunTest {
  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out");
  }

  private Cli run(Object... more) {
    return Cli.run("run", Recordings.QUICK, "--no-cache", "--out", out(), List.of(more));
  }

  @Test
  void writesTheContractsColumnsAndAnExperimentThatGivesTheSameScores() throws IOException {
    assertThat(run(Recordings.movie(folder), "--seed", "5").succeeded().out())
        .contains("bglr on pixels for 'any' beats clock and majority");
    assertThat(Files.readAllLines(out().resolve("scores.csv")).get(0))
        .startsWith(
            "target,features,model,balanced_accuracy,ci_low,ci_high,accuracy,missed,false_alarm,auc,seconds,");
    assertThat(Files.readAllLines(out().resolve("importance.csv")).get(0))
        .startsWith("target,features,model,feature,name,importance,lag,row,column");
    assertThat(Recordings.rows(out().resolve("scores.csv")).stream().map(row -> row.get("model")))
        .containsExactly("bglr", "clock", "majority", "ceiling");
    assertThat(Recordings.column(out().resolve("predictions.csv"), "frame"))
        .isEqualTo(IntStream.range(1, Recordings.FRAMES).asDoubleStream().toArray());
    assertThat(out().resolve("provenance.json"))
        .content()
        .contains(
            Digest.ofFile(folder.resolve("movie.npy"), Digest.algorithm("SHA-256")),
            "\"seed\" : 5");
    assertThat(out().resolve("experiment.yaml"))
        .content()
        .containsPattern("movie.range: \"-\\d")
        .contains("bglr.mu: \"auto\"");
    Cli.run(
            "run",
            out().resolve("experiment.yaml"),
            "--no-cache",
            "--threads",
            "1",
            "--out",
            folder.resolve("again"))
        .succeeded();
    assertThat(folder.resolve("again/predictions.csv"))
        .hasSameBinaryContentAs(out().resolve("predictions.csv"));
    assertThat(folder.resolve("again/models/any_pixels_bglr.model"))
        .hasSameBinaryContentAs(out().resolve("models/any_pixels_bglr.model"));
  }

  @Test
  void extractedFeaturesGiveTheSameScoresAsTheirMovie() {
    List<Object> movie = Recordings.movie(folder);
    run(movie, "--model", "ridge").succeeded();
    double[] direct = Recordings.column(out().resolve("predictions.csv"), "score");
    Cli.run("extract", movie.get(1), movie.subList(4, 8), "--out", folder.resolve("f.npy"))
        .succeeded();
    run("--features", folder.resolve("f.npy"), movie.subList(2, 4), "--model", "ridge").succeeded();
    assertThat(Recordings.column(out().resolve("predictions.csv"), "score")).isEqualTo(direct);
    assertThat(Recordings.rows(out().resolve("importance.csv")).get(7))
        .containsEntry("name", "lag1_y0_x1")
        .containsEntry("lag", "1")
        .containsEntry("column", "1");
  }

  @Test
  void transposedFeaturesAreSettledByTheirLength() {
    DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, 4, 2, 0);
    SpikeCounts spikes = Recordings.driven(features, 1, 1, 0);
    run(
            Recordings.features(folder, CommonOps_DDRM.transpose(features, null), spikes),
            "--model",
            "ridge")
        .succeeded();
    assertThat(Recordings.score(out(), "ridge", "balanced_accuracy")).isGreaterThan(0.8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--extractor dgo|Did you mean 'dog'",
        "--model bgrl|Did you mean 'bglr'",
        "--transform standardize|Did you mean 'standardise'",
        "--transform stride|stride:2",
        "--set pixels.windw=3|Did you mean 'pixels.window'",
        "--set pixels.window=1.7|whole number",
        "--set pixels.window=0|at least 1",
        "--set bglr.mu=0,5|decimal point",
        "--set bglr.mu|KEY=VALUE",
        "--set pixels.window=601|600 frames, but the extractor's window needs 601",
        "--target cells:9|no cell '9'",
        "--target best|any, cells, each, top",
        "--target top|as in top:5",
        "--protocol random|blocked, thesis",
        "--set protocol.gap=400|leave only",
        "--set protocol.repeat=3|no repeat 3",
        "--protocol thesis --set protocol.train=590|Lower them",
        "--features x.npy|only one of",
        "--threads 0|--threads",
        "--extracter dog|--extractor"
      })
  void aMistakeGetsOneMessageAndLeavesNothing(String options, String message) {
    List<Object> movie = new ArrayList<>(Recordings.movie(folder));
    if (options.startsWith("--extractor")) {
      movie.subList(4, 6).clear();
    }
    run(movie, List.of(options.split(" "))).refused(message);
    assertThat(out()).doesNotExist();
  }

  @Test
  void badFilesAreNamedWithTheCause() throws IOException {
    List<Object> movie = Recordings.movie(folder);
    Path file = folder.resolve("movie.npy");
    double[] values = Recordings.smoothNoise(Recordings.FRAMES, 6, 2, 1).data;
    Recordings.npy(file, Arrays.copyOf(values, 6 * 590), 590, 2, 3);
    run(movie).refused("590", "600");
    values[6 * 17 + 4] = Double.NaN;
    Recordings.npy(file, values, Recordings.FRAMES, 2, 3);
    run(movie).refused("movie.npy", "NaN", "time 17, y 1, x 1");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 900));
    run(movie).refused("movie.npy", "cut off");
    Files.write(file, new byte[0]);
    run(movie).refused("movie.npy", "empty");
    Files.delete(file);
    run(movie).refused("movie.npy", "does not exist");
  }

  @ParameterizedTest
  @CsvSource({"0,never fires", "1,always fires"})
  void aTargetThatNeverChangesIsRefused(double count, String message) {
    List<Object> movie = Recordings.movie(folder);
    Path spikes =
        Recordings.npy(
            folder.resolve("flat.npy"),
            DoubleStream.generate(() -> count).limit(Recordings.FRAMES).toArray(),
            Recordings.FRAMES);
    run(movie.subList(0, 2), "--spikes", spikes).refused(message, "--target");
  }

  @Test
  void aFailedRunLeavesTheEarlierResultAndOtherPeoplesFilesAreNeverCleared() throws IOException {
    List<Object> movie = Recordings.movie(folder);
    run(movie, "--model", "ridge").succeeded();
    String scores = Files.readString(out().resolve("scores.csv"));
    run(movie, "--target", "cells:5").refused("no cell");
    Files.writeString(out().resolve("figures/notes.txt"), "mine");
    run(movie).refused("figures/notes.txt", "not known to be Retigraph's");
    assertThat(out().resolve("scores.csv")).hasContent(scores);
    assertThat(out().resolve("figures/notes.txt")).hasContent("mine");
    Files.writeString(folder.resolve("mine.json"), "{}");
    Cli.run("extract", movie.get(1), "--out", folder.resolve("mine.npy"))
        .refused("mine.json", "overwritten");
    Cli.run("extract", movie.get(1), "--out", movie.get(1)).refused("is an input");
  }

  @Test
  void aSweepGivesEveryModelTheSameDrawsAndCanBeRunAgain() {
    Cli.run(
            "sweep",
            Recordings.movie(folder),
            Recordings.QUICK,
            "--no-cache",
            "--protocol",
            "thesis",
            "--set",
            "protocol.draws=3",
            "--set",
            "protocol.validation=40",
            "--set",
            "protocol.validation-sets=2",
            "--set",
            "bglr.preset=thesis",
            "--save-metrics",
            "--vary",
            "protocol.train=40",
            "--vary",
            "protocol.train=80",
            "--vary",
            "model=bglr",
            "--vary",
            "model=knn",
            "--vary",
            "transform=standardise",
            "--vary",
            "transform=lags:3,standardise",
            "--out",
            out())
        .succeeded();
    List<Map<String, String>> draws = Recordings.rows(out().resolve("draws.csv"));
    assertThat(draws)
        .hasSize(8 * 6)
        .allMatch(
            row ->
                row.get("train_frames").equals(row.get("protocol.train"))
                    && row.get("accuracy").equals(row.get("balanced_accuracy")));
    Map<String, List<String>> frames =
        Recordings.rows(out().resolve("predictions.csv")).stream()
            .filter(row -> row.get("protocol.train").equals("80"))
            .collect(
                Collectors.groupingBy(
                    row -> row.get("model") + row.get("transform"),
                    Collectors.mapping(row -> row.get("frame"), Collectors.toList())));
    assertThat(frames).hasSize(4);
    assertThat(new HashSet<>(frames.values())).hasSize(1);
    assertThat(Recordings.rows(out().resolve("metrics/index.csv"))).hasSize(4 * 3);
    assertThat(ArrayFiles.open(Source.of(out().resolve("metrics/0.npy"))).shape())
        .containsExactly(12, 12);
    assertThat(out().resolve("figures"))
        .isDirectoryContaining("glob:**/accuracy.png")
        .isDirectoryContaining("glob:**/time.svg");
    Cli.run(
            "sweep",
            out().resolve("experiment.yaml"),
            "--no-cache",
            "--quiet",
            "--out",
            folder.resolve("again"))
        .succeeded();
    assertThat(folder.resolve("again/predictions.csv"))
        .hasSameBinaryContentAs(out().resolve("predictions.csv"));
  }

  @Test
  void imagesOfTwoClassesAreToldApartInStratifiedFolds() {
    DMatrixRMaj images = Dense.gaussian(150, 16, new SplittableRandom(0));
    double[] labels = IntStream.range(0, 150).mapToDouble(i -> i % 3).toArray();
    IntStream.range(0, 150).forEach(i -> images.add(i, 5, 3 * labels[i]));
    Cli cli =
        run(
                "--images",
                Recordings.npy(folder.resolve("images.npy"), images.data, 150, 4, 4),
                "--labels",
                Recordings.npy(folder.resolve("labels.npy"), labels, 150),
                "--classes",
                "2,0",
                "--extractor",
                "pixels")
            .succeeded();
    assertThat(cli.err()).contains("0 of 50 in class 2, 0 of 50 in class 0");
    assertThat(Recordings.rows(out().resolve("predictions.csv")))
        .hasSize(100)
        .filteredOn(
            row ->
                row.get("score").startsWith("-") == (Integer.parseInt(row.get("frame")) % 3 == 2))
        .hasSizeGreaterThan(95);
    Cli.run(
            "predict",
            out().resolve("models/classes-2-0_pixels_bglr.model"),
            folder.resolve("images.npy"),
            "--out",
            folder.resolve("p.csv"))
        .succeeded();
    double[] scores = Recordings.column(folder.resolve("p.csv"), "score");
    assertThat(scores).hasSize(150);
    assertThat(
            IntStream.range(0, 50).filter(k -> scores[3 * k] >= 0 && scores[3 * k + 2] < 0).count())
        .isGreaterThan(45);
    Cli.run("run", out().resolve("experiment.yaml"), "--set", "graph.dv=5", "--out", out())
        .refused("no time");
    Cli.run("sweep", out().resolve("experiment.yaml"), "--vary", "seed=1", "--out", out())
        .refused("another kind");
  }

  @Test
  void listShowsNamesAndDefaults() {
    assertThat(Cli.run("list").succeeded().out())
        .contains("dog", "stride:N", "glmnn-sdp")
        .containsPattern("protocol.folds +10");
  }

  @Test
  void smallTrainingSetsKeepTheirScoresWhereAllFramesPassALimit() {
    DMatrixRMaj drive = Recordings.smoothNoise(6400, 2, 2, 1);
    Cli run =
        run(
                Recordings.features(folder, drive, Recordings.driven(drive, 1, 2, 2)),
                "--set=protocol.train=100",
                "--set=graph.edges=complete",
                "--set=bglr.mu=1")
            .succeeded();
    assertThat(run.err()).contains("could not be trained on all frames", "the limit is");
    assertThat(Recordings.column(out().resolve("scores.csv"), "balanced_accuracy")[0])
        .isGreaterThan(0.7);
    assertThat(out().resolve("report.html")).exists();
  }

  @Test
  void nothingToTuneIsNotReportedAsTooLittleData() {
    assertThat(run(Recordings.movie(folder), "--set=graph.bandwidth=1").succeeded().err())
        .doesNotContain("too few frames");
    assertThat(out().resolve("provenance.json")).content().contains("\"ejml\"", "\"pytorch\"");
  }

  @Test
  void aRecordThatSeveralModelsShareCannotBeSetByItsType() {
    Experiment defaults = Experiment.defaults();
    assertThatThrownBy(() -> defaults.with(defaults.settings().group("ridge").values()))
        .hasMessageContainingAll("ridge", "logistic", "by their keys");
  }

  @Test
  void aUnitThatRanksFirstByFiringSeldomAtRandomIsNamed() {
    DMatrixRMaj drive = Recordings.smoothNoise(Recordings.FRAMES, 2, 2, 1);
    SpikeCounts spikes = Recordings.driven(drive, 2, 4, 2);
    SplittableRandom random = new SplittableRandom(0);
    for (short[][] repeat : spikes.counts()) {
      Arrays.fill(repeat[1], (short) 0);
      random.ints(3, 0, Recordings.FRAMES).forEach(frame -> repeat[1][frame] = 1);
    }
    List<Object> files = Recordings.features(folder, drive, spikes);
    assertThat(run(files, "--target=top:2", "--model=ridge").succeeded().err())
        .contains("unreliable across trials: cell 1.");
    assertThat(
            Cli.run("cells", files.subList(2, 4), "--out", folder.resolve("cells"))
                .succeeded()
                .err())
        .contains("unreliable across trials: cell 1.");
  }

  @Test
  void aFileThatIsNoEarlierResultIsNeverReplaced() throws IOException {
    List<Object> movie = Recordings.movie(folder);
    Path table = Files.writeString(folder.resolve("t.csv"), "label,frame\n0,1\n0,2\n1,3\n1,4\n");
    Path model = folder.resolve("t.model");
    assertThat(Cli.run("fit", table, "--out", model).succeeded().err())
        .contains("'frame' was used as a feature");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("fit", table),
            List.of("predict", model, table),
            List.of("extract", movie.get(1), movie.subList(4, 8), "--no-cache"),
            List.of("bin", movie.get(3)))) {
      Path precious = Files.writeString(folder.resolve(command.get(0) + ".npy"), "a recording");
      Cli.run(command, "--out", precious).refused("would be overwritten");
      assertThat(precious).hasContent("a recording");
      Files.writeString(precious, "");
      Cli.run(command, "--out", precious).succeeded();
      Cli.run(command, "--out", precious).succeeded();
      Path namesake = Files.writeString(folder.resolve(command.get(0) + ".txt"), "notes");
      Cli.run(command, "--out", namesake).refused("would be overwritten");
    }
  }

  @Test
  void predictingAtAnotherFrameRateResamples() {
    List<Object> movie = Recordings.movie(folder);
    run(movie, "--model=ridge", "--rate=60").succeeded();
    List<Object> predict =
        List.of(
            "predict",
            out().resolve("models/any_pixels_ridge.model"),
            movie.get(1),
            "--no-cache",
            "--out",
            folder.resolve("p.csv"));
    assertThat(Cli.run(predict, "--rate=30").succeeded().err())
        .contains("resampled from 30 to 60 Hz");
    assertThat(Cli.run(predict, "--rate=59.94").succeeded().err()).doesNotContain("Hz");
  }
}
