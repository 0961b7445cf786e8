package org.retigraph.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.spark.plugin.Gate;

/** The time limit only ends a hang. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class SparkClusterTest {
  private static final String EXTRACT =
      "extract recording/stimulus.mp4 --loop --extractor dog+gated";
  private static final String SWEEP =
      "sweep recording/experiment.yaml --transform gated --set protocol.folds=2 --set"
          + " protocol.train=60 --set pixels.size=2 --set pixels.window=2 --extractor pixels --vary"
          + " model=bglr";

  /** These bring the libraries that clash with Spark's: protobuf and Kryo; and PyTorch. */
  private static final String NATIVE_MODELS =
      " --vary model=glmnn-gdpa --vary model=xgboost --vary model=mlp";

  @TempDir static Path temporary;
  private static Installation retigraph;
  private static Gate gate;
  private static Standalone spark;

  @BeforeAll
  static void start() throws Exception {
    gate = new Gate(temporary.resolve("gate"));
    spark = new Standalone(temporary.resolve("cluster"), gate);
    retigraph = Installation.in(temporary.resolve("with a space"));
    local("simulate --frames 1600 --width 32 --height 32 --cells 2 --repeats 2 --out recording");
  }

  @BeforeEach
  void replaceLostWorker() throws Exception {
    gate.open();
    spark.ensureTwoWorkers();
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @ParameterizedTest(name = "a worker is killed: {0}")
  @ValueSource(booleans = {false, true})
  void extractGivesTheFeaturesOfALocalRun(boolean kill) throws Exception {
    String name = "extract-" + kill;
    local(EXTRACT + " --cache local-" + name + " --out local-" + name + ".npy");
    String output = onBothWorkers(EXTRACT + " --cache " + name + " --out " + name + ".npy", kill);

    assertThat(file(name + ".npy")).hasSameBinaryContentAs(file("local-" + name + ".npy"));
    // The driver makes the thumbnails itself; a second local run says how many chunks those are.
    String again = local(EXTRACT + " --cache local-" + name + " --out local-" + name + ".npy");
    assertThat(reused(output, "chunks of features"))
        .isEqualTo(entries("local-" + name) - reused(again, "thumbnail chunks"));
  }

  @ParameterizedTest(name = "a worker is killed: {0}")
  @ValueSource(booleans = {false, true})
  void sweepGivesTheScoresOfALocalRun(boolean kill) throws Exception {
    String name = "sweep-" + kill;
    String sweep = SWEEP + (kill ? " --vary model=knn" : NATIVE_MODELS);
    local(sweep + " --cache local-" + name + " --out local-" + name + ".out");
    String output = onBothWorkers(sweep + " --cache " + name + " --out " + name + ".out", kill);

    assertThat(file(name + ".out/predictions.csv"))
        .hasSameBinaryContentAs(file("local-" + name + ".out/predictions.csv"));
    assertThat(scores(name + ".out"))
        .hasSizeGreaterThan(2)
        .isEqualTo(scores("local-" + name + ".out"));
    assertThat(reused(output, "fits")).as("two folds of each model").isEqualTo(kill ? 4 : 8);
  }

  @Test
  void ratesAreThoseOfALocalRun() throws Exception {
    String run = "run recording/experiment.yaml --target rates --model glm --set protocol.folds=2";
    local(run + " --no-cache --out local-rates.out");
    try (Child driver =
        retigraph.submit(spark, spark.address(), run + " --cache rates --out rates.out")) {
      assertThat(reused(driver.exitsWith(0), "fits")).isEqualTo(2);
    }
    assertThat(file("rates.out/rates/main_pixels_glm.npy"))
        .hasSameBinaryContentAs(file("local-rates.out/rates/main_pixels_glm.npy"));
  }

  @Test
  void spikeTrainsScoreAsInALocalRun() throws Exception {
    String run =
        "run recording/experiment.yaml --target spike-trains --model linear --set pixels.size=2"
            + " --set protocol.folds=2";
    local(run + " --no-cache --out local-trains.out");
    try (Child driver =
        retigraph.submit(spark, spark.address(), run + " --cache trains --out trains.out")) {
      assertThat(reused(driver.exitsWith(0), "fits")).isEqualTo(2);
    }
    assertThat(scores("trains.out")).isEqualTo(scores("local-trains.out"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        EXTRACT
            + " --set gated.refuse=true --cache refused --out refused.npy | dislikes this movie",
        "run recording/experiment.yaml --transform gated:1 --cache refused --out refused.out |"
            + " dislikes these features",
        // This path leads each process to another folder.
        EXTRACT
            + " --cache /proc/self/cwd/unshared --out refused.npy | does not see the driver's"
            + " cache",
        EXTRACT + " --no-cache --out refused.npy | Leave out --no-cache"
      })
  void mistakesEndWithStatusTwoAndOneMessage(String line, String message) throws Exception {
    assertRefused(spark.address(), line, message);
  }

  @Test
  void theLocalMasterIsRefused() throws Exception {
    assertRefused("local[2]", EXTRACT + " --cache refused --out refused.npy", "plain retigraph");
  }

  private static void assertRefused(String master, String line, String message) throws Exception {
    try (Child driver = retigraph.submit(spark, master, line)) {
      String output = driver.exitsWith(2);
      assertThat(output).doesNotContain("\tat org.retigraph");
      assertThat(output.lines().filter(text -> text.startsWith("retigraph: ")))
          .singleElement()
          .asString()
          .contains(message)
          .doesNotContain("Exception");
    }
  }

  private static String local(String line) throws Exception {
    try (Child run = retigraph.local(line)) {
      return run.exitsWith(0);
    }
  }

  /** Holds the run until each worker's executor is in the middle of a task. */
  private static String onBothWorkers(String line, boolean killOne) throws Exception {
    gate.shut();
    try (Child driver = retigraph.submit(spark, spark.address(), line)) {
      driver.await(() -> gate.visitors().size() == 2);
      assertThat(spark.executors()).containsAll(gate.visitors());
      if (killOne) {
        spark.killWorker();
      }
      gate.open();
      String output = driver.exitsWith(0);
      assertThat(output.contains("Lost executor")).as(output).isEqualTo(killOne);
      return output;
    }
  }

  /** The cache starts empty, so whatever the driver reuses was made by an executor. */
  private static int reused(String output, String kind) {
    Matcher note =
        Pattern.compile("Reused from the cache:(?:.*;)? " + kind + ", (\\d+)").matcher(output);
    assertThat(note.find()).as(output).isTrue();
    return Integer.parseInt(note.group(1));
  }

  private static long entries(String cache) throws IOException {
    try (Stream<Path> files = Files.walk(file(cache))) {
      return files.filter(Files::isRegularFile).count();
    }
  }

  /** The rows of scores.csv without their times. */
  private static List<List<String>> scores(String results) throws IOException {
    List<List<String>> rows =
        Files.readAllLines(file(results).resolve("scores.csv")).stream()
            .<List<String>>map(row -> new ArrayList<>(List.of(row.split(",", -1))))
            .toList();
    int seconds = rows.get(0).indexOf("seconds");
    rows.forEach(row -> row.remove(seconds));
    return rows;
  }

  private static Path file(String name) {
    return retigraph.folder().resolve(name);
  }
}
