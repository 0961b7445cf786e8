package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.transform.Lags;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

class CompareTest {
  private static final int FRAMES = 1200;

  @TempDir Path folder;

  private List<Map<String, String>> compare(Object... options) {
    Cli.run(
            "compare",
            List.of(options),
            "--quiet",
            "--cache",
            folder.resolve("cache"),
            "--out",
            folder.resolve("out"))
        .succeeded();
    return Recordings.rows(folder.resolve("out/ranking.csv"));
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  /** A movie of 2 x 3 pixels, whose first two drive two cells three frames later. */
  private List<Object> lateCells() {
    DMatrixRMaj pixels = Dense.gaussian(FRAMES, 6, new SplittableRandom(1));
    return List.of(
        "--movie",
        Recordings.npy(folder.resolve("movie.npy"), pixels.data, FRAMES, 2, 3),
        "--spikes",
        Recordings.spikes(
            folder, Recordings.driven(Lags.delayed(Vectors.of(pixels), 3).toMatrix(), 2, 3, 2)));
  }

  @Test
  void ranksTheFeaturesThatSeeTheCauseFirstAndItsFileRunsAgain() {
    List<Map<String, String>> rows =
        compare(
            lateCells(),
            "--extractor",
            "dog,pixels",
            "--vary",
            "pixels.window=2",
            "--vary",
            "pixels.window=4");
    assertThat(rows.stream().map(row -> row.get("features") + row.get("pixels.window")))
        .containsExactlyInAnyOrder("pixels4", "pixels2", "dog")
        .endsWith("pixels2");
    assertThat(number(rows.get(0), "smoothness")).isGreaterThan(0.5);
    assertThat(number(rows.get(2), "smoothness")).isCloseTo(0, within(0.1));
    assertThat(rows)
        .allMatch(
            row -> Math.abs(number(row, "shifted")) < 0.04 && number(row, "cpu_ms_per_frame") >= 0);
    assertThat(folder.resolve("out/report.html"))
        .content()
        .contains("pixels, pixels.window=4", "That is above all its shifted copies");

    // The second time the features come from the cache, and so does their cost.
    Path again = folder.resolve("again");
    Cli.run(
            "compare",
            folder.resolve("out/experiment.yaml"),
            "--threads",
            1,
            "--cache",
            folder.resolve("cache"),
            "--out",
            again)
        .succeeded();
    assertThat(Recordings.rows(again.resolve("ranking.csv"))).isEqualTo(rows);
  }

  @Test
  void firingRatesAreMeasuredCellByCell() {
    List<Map<String, String>> rows =
        compare(lateCells(), "--target", "rates", "--extractor", "pixels");
    Path cells = folder.resolve("out/smoothness.csv");
    assertThat(Recordings.rows(cells).stream().map(row -> row.get("target")))
        .containsExactly("cells:0", "cells:1");
    assertThat(number(rows.get(0), "smoothness"))
        .isGreaterThan(0.4)
        .isCloseTo(
            Arrays.stream(Recordings.column(cells, "smoothness")).average().orElseThrow(),
            within(1e-5));
  }

  /** The features and the response are unrelated, but both change slowly. */
  @Test
  void neighboursInTimeDoNotCountEvenUnderTheThesisProtocol() {
    List<Object> unrelated =
        Recordings.features(
            folder,
            Recordings.smoothNoise(3000, 40, 8, 1),
            Recordings.driven(Recordings.smoothNoise(3000, 1, 8, 2), 1, 3, 3));
    Map<String, String> row = compare(unrelated, "--protocol", "thesis").get(0);
    assertThat(number(row, "smoothness")).isCloseTo(0, within(0.15));
    assertThat(row.get("cpu_ms_per_frame")).isEmpty();
  }

  /** The response belongs to the clip's frames, but cannot be told from their features. */
  @Test
  void replaysDoNotCount() {
    int[] shown = IntStream.range(0, 4000).map(t -> t % 500).toArray();
    List<Object> replayed =
        Recordings.features(
            folder,
            Dense.rows(Dense.gaussian(500, 40, new SplittableRandom(1)), shown),
            Recordings.driven(
                Dense.rows(Dense.gaussian(500, 1, new SplittableRandom(2)), shown), 1, 3, 3));
    assertThat(number(compare(replayed).get(0), "smoothness")).isCloseTo(0, within(0.12));
    assertThat(number(compare(replayed, "--set", "protocol.by-content=false").get(0), "smoothness"))
        .isGreaterThan(0.2);
  }

  @Test
  void missingCountsAreLeftOut() {
    DMatrixRMaj features = Dense.gaussian(FRAMES, 3, new SplittableRandom(1));
    SpikeCounts spikes = Recordings.driven(features, 2, 1, 2);
    Arrays.fill(spikes.counts()[0][0], 100, 700, SpikeCounts.MISSING);
    compare(Recordings.features(folder, features, spikes), "--target", "each");
    assertThat(Arrays.stream(Recordings.column(folder.resolve("out/smoothness.csv"), "smoothness")))
        .hasSize(2)
        .allMatch(value -> value > 0.6);
  }
}
