package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.replay.Clips;
import org.retigraph.pipeline.study.Run;

/** Sessions, missing counts and responses to still images, as a user gives them. */
class WholeExperimentTest extends NoiseExperiments {
  /**
   * Rows of a table of spike times, in which cell {@code uK} fires one frame after pixel K was
   * bright.
   */
  private static String rows(String prefix, DMatrixRMaj frames, double start, int cells) {
    return IntStream.range(0, (frames.numRows - 1) * cells)
        .filter(i -> frames.get(i / cells, i % cells) > 0)
        .mapToObj(
            i ->
                prefix
                    + "u"
                    + i % cells
                    + ","
                    + (start + (Math.floorDiv(i, cells) + 1.5) / 10)
                    + "\n")
        .collect(Collectors.joining());
  }

  private Cli session(String table, String stimuli) throws IOException {
    Files.writeString(folder.resolve("times.csv"), table);
    Path file =
        Files.writeString(
            folder.resolve("session.yaml"),
            "spikes: times.csv\nextractor: pixels\nmodel: ridge\ntarget: each\nstimuli:\n"
                + stimuli);
    return Cli.run("run", file, "--no-cache", "--quiet", "--out", folder.resolve("out"));
  }

  @Test
  void aTableIsSplitByItsStimulusColumnAndAnAbsentCellIsNotSilent() throws IOException {
    List<DMatrixRMaj> shown = List.of(noise(500), noise(400), noise(300));
    IntStream.range(0, 3).forEach(k -> movie("m" + k, shown.get(k), SIDE));
    session(
            "stimulus,cell,time_s\n"
                + rows("a,", shown.get(0), 0, 2)
                + rows("b 0.5,", shown.get(1), 0, 1)
                + rows("c,", shown.get(2), 0, 3),
            """
            - {name: c, movie: m2.npy, rate: 10, use: Test}
            - {name: a, movie: m0.npy, rate: 10, use: train}
            - {name: b 0.5, movie: m1.npy, rate: 10}
            """)
        .succeeded();
    assertThat(scores("a", "ridge")).isEmpty();
    assertThat(scores("b 0.5", "ridge"))
        .map(row -> row.get("verdict"))
        .containsExactly("beats-controls", "undecidable");
    assertThat(scores("c", "ridge"))
        .hasSize(2)
        .allMatch(row -> Double.parseDouble(row.get("balanced_accuracy")) > 0.98);
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains("The stimuli", "were left out: cell u2");
  }

  @Test
  void stimuliShareOneSessionUnlessTheyOverlap() throws IOException {
    DMatrixRMaj first = noise(500);
    DMatrixRMaj second = noise(300);
    movie("m0", first, SIDE);
    movie("m1", second, SIDE);
    String table =
        "cell,time_s\n" + rows("", first, 5, 1) + rows("", second, 60, 1) + rows("", second, 95, 1);
    String stimuli =
        """
        - {name: noise, movie: m0.npy, rate: 10, offset: 5}
        - {name: frozen, movie: m1.npy, rate: 10, use: test, set: {spikes.triggers: starts.txt}}
        """;
    Files.writeString(folder.resolve("starts.txt"), "50\n95\n");
    session(table, stimuli).refused("'noise' and 'frozen' overlap", "55.000", "50.000");
    Files.writeString(folder.resolve("starts.txt"), "60\n95\n");
    session(table, stimuli).succeeded();
    assertThat(List.of(accuracy("noise"), accuracy("frozen"))).allMatch(found -> found > 0.98);
    session(table, stimuli.replace("offset", "ofset")).refused("'noise'", "Did you mean 'offset'");
    session(table, stimuli.replace("frozen", "noise")).refused("two stimuli called 'noise'");
  }

  @Test
  void frameTimesShowThatAStimulusRanAtAnotherRate() throws IOException {
    DMatrixRMaj first = noise(500);
    DMatrixRMaj second = noise(300);
    movie("m0", first, SIDE);
    movie("m1", Clips.held(second, 2), SIDE);
    Files.write(
        folder.resolve("pulses.txt"),
        IntStream.range(0, 600).mapToObj(t -> Double.toString(60 + t / 20.0)).toList());
    Cli cli =
        session(
            "cell,time_s\n" + rows("", first, 5, 1) + rows("", second, 60, 1),
            """
            - {name: noise, movie: m0.npy, rate: 10, offset: 5}
            - {name: fast, movie: m1.npy, use: test, frame-times: pulses.txt}
            """);
    assertThat(cli.succeeded().err()).contains("from 20 to 10 Hz");
    assertThat(accuracy("fast")).isGreaterThan(0.98);
  }

  @Test
  void withAQuarterOfItsCountsMissingACellsMeanRateIsStillRight() {
    DMatrixRMaj frames = noise(4000);
    double[] counts =
        IntStream.range(0, 4000)
            .mapToDouble(
                t ->
                    t % 400 < 100
                        ? Double.NaN
                        : frames.get(Math.max(0, t - 1), 5) > 0 ? random.nextInt(3) : 0)
            .toArray();
    Results results =
        Pipeline.run(
            Recordings.experiment(
                List.of(
                    "--movie",
                    movie("train", frames, SIDE),
                    "--spikes",
                    Recordings.npy(folder.resolve("counts.npy"), counts, 4000),
                    "--rate",
                    "10",
                    "--target",
                    "rates")));
    float[] rates = results.evaluations().get(0).fits().heldOut(0);
    assertThat(
            IntStream.range(0, 4000)
                .mapToDouble(t -> rates[t])
                .filter(Double::isFinite)
                .average()
                .orElseThrow())
        .isCloseTo(0.5, within(0.025));
  }

  @ParameterizedTest
  @CsvSource({"rates,glm", "cells:0,ridge"})
  void responsesToStillImagesAreHeldOutByGroup(String target, String model) throws IOException {
    DMatrixRMaj images = Dense.gaussian(600, SIDE * SIDE, random);
    Path groups =
        Files.writeString(
            folder.resolve("groups.csv"),
            Arrays.stream(Rows.shuffled(Rows.all(600), random))
                .mapToObj(
                    image -> String.format(Locale.ROOT, "%.4e", image + 1.0) + ";clip" + image % 20)
                .collect(Collectors.joining("\n", "Image;Group\n", "\n")));
    Results results =
        Run.into(
            folder.resolve("out"),
            Recordings.experiment(
                List.of(
                    "--images",
                    movie("images", images, SIDE),
                    "--spikes",
                    Recordings.spikes(folder, Recordings.driven(images, 2, 3, 0)),
                    "--spike-axes",
                    "repeat,cell,image",
                    "--extractor",
                    "pixels",
                    "--target",
                    target,
                    "--model",
                    model,
                    "--set",
                    "protocol.groups=" + groups)));
    assertThat(results.evaluations().get(0).verdict()).isEqualTo(Verdict.BEATS_CONTROLS);
    assertThat(results.targets().get(0).controls())
        .containsKey("ceiling")
        .doesNotContainKey("clock");
    for (Fold fold : results.targets().get(0).target().folds()) {
      assertThat(fold.train().length + fold.tests().get(0).length).isEqualTo(600);
      assertThat(Arrays.stream(fold.train()).map(image -> image % 20).toArray())
          .doesNotContain(Arrays.stream(fold.tests().get(0)).map(image -> image % 20).toArray());
    }
  }
}
