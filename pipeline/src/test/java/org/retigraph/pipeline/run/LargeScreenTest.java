package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.util.io.DiskSpace;

/** Crops, checks and the disk, through the command line. */
class LargeScreenTest {
  private static final int FRAMES = 900;

  @TempDir static Path inputs;
  @TempDir Path folder;

  private static List<Object> recording;

  /** 5 x 4 checks of 6 x 6 pixels, cut by the left edge. The cell follows the second of row 2. */
  @BeforeAll
  static void simulate() {
    DMatrixRMaj checks = Recordings.smoothNoise(FRAMES, 20, 1, 1);
    double[] screen = new double[FRAMES * 24 * 28];
    for (int at = 0; at < screen.length; at++) {
      int check = at / 28 % 24 / 6 * 5 + (at % 28 + 2) / 6;
      screen[at] = checks.get(at / (24 * 28), (check + 9) % 20);
    }
    recording =
        List.of(
            "--movie",
            Recordings.npy(inputs.resolve("screen.npy"), screen, FRAMES, 24, 28),
            "--rate",
            "30",
            "--quiet");
    Recordings.spikes(inputs, Recordings.driven(checks, 1, 3, 2));
  }

  private Cli run(Object... options) {
    return Cli.run(
        "run",
        recording,
        List.of("--spikes", inputs.resolve("spikes.npy"), "--target", "rates", "--model", "glm"),
        List.of("--set", "protocol.folds=2", "--no-cache", "--out", folder.resolve("out")),
        List.of(options));
  }

  private void assertFieldIsOnItsCheck() {
    Path cells = folder.resolve("out/cells.csv");
    assertThat(Recordings.column(cells, "column")[0]).isCloseTo(6.5, within(1.5));
    assertThat(Recordings.column(cells, "row")[0]).isCloseTo(14.5, within(1.5));
  }

  private Cli predict(Path input) {
    return Cli.run(
        "predict",
        folder.resolve("out/models/rates_pixels_glm.model"),
        input,
        List.of("--no-cache", "--out", folder.resolve("predicted.npy")));
  }

  @Test
  void aModelOfRatesGetsOneValueForEachCheck() {
    assertThat(run().succeeded().err()).contains("5 wide and 4 high (pixels.checks=6,6,0,4)");
    assertFieldIsOnItsCheck();
    assertThat(predict(inputs.resolve("screen.npy")).succeeded().err())
        .contains("5 wide and 4 high");
    List<Object> again =
        List.of(
            "extract",
            recording,
            List.of("--extractor", "pixels", "--set", "pixels.checks=6,6,0,4"),
            "--no-cache",
            "--out",
            folder.resolve("f.npy"));
    assertThat(
            Cli.run(again, "--set", "movie.crop=8:24,2:28", "--set", "movie.shrink=2")
                .succeeded()
                .err())
        .contains("5 wide and 3 high (pixels.checks=6,6,0,4)");
    Cli.run(again, "--set", "movie.shrink=4").refused("across the edges");
  }

  @Test
  void aCroppedModelGivesPlacesOnTheWholeScreenAndCropsNewMoviesItself() {
    run("--set", "movie.crop=6:24,4:22", "--set", "movie.shrink=3").succeeded();
    assertFieldIsOnItsCheck();
    predict(inputs.resolve("screen.npy")).succeeded();
    Path other = folder.resolve("other.npy");
    List<String> elsewhere = List.of("--set", "movie.crop=0:18,4:22", "--set", "movie.shrink=3");
    Cli.run("extract", recording, elsewhere, "--set", "target=rates", "--no-cache", "--out", other)
        .succeeded();
    predict(other).refused("movie.crop");
  }

  @Test
  void theCacheTellsCropsApart() {
    for (int top : new int[] {0, 12}) {
      Path file = folder.resolve(top + ".npy");
      Cli.run(
              "extract",
              recording,
              List.of("--set", "movie.crop=" + top + ":" + (top + 12) + ",4:16"),
              List.of("--set", "movie.shrink=12", "--extractor", "pixels"),
              List.of("--cache", folder.resolve("cache"), "--out", file))
          .succeeded();
      FeatureDescription description = FeatureDescription.beside(file).orElseThrow();
      assertThat(description.size()).contains(new FrameSize(28, 24));
      assertThat(description.info().layout().features().get(0).region())
          .isEqualTo(new Feature.Region(top + 5.5, 9.5, 12, 12));
    }
    assertThat(folder.resolve("0.npy")).binaryContent().isNotEqualTo(bytes("12.npy"));
  }

  private byte[] bytes(String name) {
    return assertThat(folder.resolve(name)).binaryContent().actual();
  }

  @Test
  void aCropThatCannotBeMeantIsRefused() {
    run("--set", "movie.crop=0:28,0:24").refused("24 rows and 28 columns");
    run("--set", "movie.crop=5:5,0:24").refused("BOTTOM");
    run("--set", "movie.crop=5,9").refused("TOP:BOTTOM,LEFT:RIGHT");
    run("--set", "movie.shrink=0").refused("at least 1");
    run("--set", "test-movie.crop=0:4,0:4").refused("movie.crop");
  }

  @Test
  void whatCannotFitOnTheDiskIsRefusedBeforeAnythingIsWritten() throws IOException {
    long free = Files.getFileStore(folder).getUsableSpace();
    DiskSpace disks = new DiskSpace();
    disks.require(folder.resolve("not/yet"), free / 3 * 2, "");
    assertThatThrownBy(() -> disks.require(folder, free / 3 * 2, "Do this."))
        .hasMessageContainingAll("MB free", "Do this.");
  }
}
