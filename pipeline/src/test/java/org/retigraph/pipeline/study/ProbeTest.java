package org.retigraph.pipeline.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.array.NpyHeader;

/** Probes for models of simulated cells, trained on 6 x 8 checks at a contrast of 20 levels. */
class ProbeTest {
  private static final String OUTSIDE = "far outside";
  private static final int FRAMES = 60;

  @TempDir static Path folder;
  private static Path rates;
  private static Path label;

  /** In grey levels from the mean. */
  private interface Pattern {
    double at(int frame, int row, int column);
  }

  private static Path movie(Pattern pattern, int... shape) throws IOException {
    int width = shape.length > 1 ? shape[shape.length - 1] : 1;
    int height = shape.length > 2 ? shape[1] : 1;
    byte[] levels = new byte[shape[0] * height * width];
    for (int at = 0; at < levels.length; at++) {
      levels[at] =
          (byte) Math.round(128 + pattern.at(at / width / height, at / width % height, at % width));
    }
    Path file = Files.write(folder.resolve("movie.npy"), NpyHeader.encode("|u1", shape));
    return Files.write(file, levels, StandardOpenOption.APPEND);
  }

  @BeforeAll
  static void train() throws IOException {
    int frames = 500;
    int[] checks =
        new SplittableRandom(1).ints(frames * 48L, 0, 2).map(bit -> 2 * bit - 1).toArray();
    Path noise = movie((t, y, x) -> 20 * checks[48 * t + 8 * y + x], frames, 6, 8);
    DMatrixRMaj drive = new DMatrixRMaj(frames, 2);
    Arrays.setAll(drive.data, at -> checks[48 * Math.max(0, at / 2 - 1) + 19 + at % 2]);
    Path spikes = Recordings.spikes(folder, Recordings.driven(drive, 2, 4, 1));
    List<Object> inputs =
        List.of("--movie", noise, "--spikes", spikes, "--rate", 30, "--extractor", "pixels");
    rates = model("rates", inputs, "--target", "rates", "--model", "linear");
    label = model("label", inputs, "--target", "cells:0", "--model", "ridge");
  }

  private static Path model(String name, Object... options) throws IOException {
    Path out = folder.resolve(name);
    Cli.run(
            "run",
            List.of(options),
            "--set",
            "protocol.folds=2",
            "--quiet",
            "--no-cache",
            "--out",
            out)
        .succeeded();
    try (Stream<Path> files = Files.list(out.resolve("models"))) {
      return files.sorted().findFirst().orElseThrow();
    }
  }

  private static Cli predict(Path model, Path probe, Object... options) {
    return Cli.run(
        "predict", model, probe, List.of(options), "--no-cache", "--out", folder.resolve("p.csv"));
  }

  private static String predicted(Path probe, Object... options) {
    assertThat(predict(rates, probe, options).succeeded().err()).doesNotContain(OUTSIDE);
    return Recordings.text(folder.resolve("p.csv"));
  }

  private static double chirp(int frame) {
    return 20 * Math.sin(frame * frame / 50.0);
  }

  @Test
  void aFullFieldIsTheSameInAnyShapeAndAtAnyRate() throws IOException {
    Pattern field = (t, y, x) -> chirp(t);
    String expected = predicted(movie(field, FRAMES, 6, 8));
    assertThat(expected).isNotEqualTo(predicted(movie((t, y, x) -> 0, FRAMES, 6, 8)));
    for (int[] shape : new int[][] {{FRAMES}, {FRAMES, 1}, {FRAMES, 1, 1}, {FRAMES, 4, 2}}) {
      assertThat(predicted(movie(field, shape))).isEqualTo(expected);
    }
    assertThat(predicted(movie((t, y, x) -> chirp(t / 2), 2 * FRAMES), "--rate", 60))
        .isEqualTo(expected);
  }

  @Test
  void aGratingIsTheSameAsBarsAndOnAFinerOrCoarserGrid() throws IOException {
    Pattern coarse = (t, y, x) -> 20 * Math.sin(x + t / 2.0);
    String expected = predicted(movie((t, y, x) -> coarse.at(t, y, x / 2), FRAMES, 6, 8));
    assertThat(predicted(movie(coarse, FRAMES, 3, 4))).isEqualTo(expected);
    assertThat(predicted(movie((t, y, x) -> coarse.at(t, y, x / 4), FRAMES, 12, 16)))
        .isEqualTo(expected);
    assertThat(predicted(movie(coarse, FRAMES, 4), "--movie-axes", "time,x")).isEqualTo(expected);
  }

  @Test
  void whatMayNotCoverTheScreenIsRefused() throws IOException {
    Pattern plaid = (t, y, x) -> 20 * Math.sin(x + y + t);
    predict(rates, movie(plaid, FRAMES, 8, 6)).refused("another shape");
    predict(rates, movie(plaid, FRAMES, 48), "--movie-axes", "time,x")
        .refused("movie.frame-shape=6,8");
    predict(rates, movie(plaid, FRAMES, 5)).refused("--movie-axes time,x");
  }

  @Test
  void onlyProbesFarBeyondTheTrainingContrastAreNoted() throws IOException {
    Pattern spot = (t, y, x) -> y == 2 && x == 3 && t > 40 ? 20 : 0;
    for (Path model : List.of(rates, label)) {
      for (Pattern probe :
          List.<Pattern>of(spot, (t, y, x) -> chirp(t), (t, y, x) -> chirp(t + x))) {
        assertThat(predict(model, movie(probe, FRAMES, 6, 8)).succeeded().err())
            .doesNotContain(OUTSIDE);
      }
      assertThat(predict(model, movie((t, y, x) -> 6 * chirp(t), FRAMES)).succeeded().err())
          .contains(OUTSIDE, "standard deviations");
      assertThat(
              predict(model, movie((t, y, x) -> 6 * spot.at(t, y, x), FRAMES, 6, 8))
                  .succeeded()
                  .err())
          .contains(OUTSIDE, "from 128 to 248", "from 108 to 148")
          .doesNotContain("standard deviations");
    }
  }
}
