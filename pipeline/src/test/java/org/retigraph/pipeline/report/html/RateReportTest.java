package org.retigraph.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Overwrite;

/** The atlas of stimuli that show only some of a cell's properties, and its page in a browser. */
class RateReportTest {
  private static final String ODD_NAME = "=</script><img src=x onerror=alert(1)>";
  private static final int FRAMES = 3000;

  @TempDir Path folder;
  private final SplittableRandom random = new SplittableRandom(0);

  /** Poisson counts whose rate is exponential in a drive. */
  private short[] counts(int frames, IntToDoubleFunction drive) {
    short[] counts = new short[frames];
    for (int t = 0; t < frames; t++) {
      double rate = 0.3 * Math.exp(drive.applyAsDouble(t));
      for (double wait = random.nextExponential(); wait < rate; wait += random.nextExponential()) {
        counts[t]++;
      }
    }
    return counts;
  }

  private Experiment rates(String key, Path stimulus, SpikeCounts spikes) {
    return Recordings.experiment(
            List.of("--" + key, stimulus, "--spikes", Recordings.spikes(folder, spikes)))
        .with("target", "rates")
        .with("model", "linear")
        .with("protocol.folds", "2");
  }

  private List<Map<String, String>> run(Experiment experiment) {
    Run.into(folder.resolve("out"), experiment);
    return Recordings.rows(folder.resolve("out/cells.csv"));
  }

  private String page() {
    return Recordings.text(folder.resolve("out/report.html"));
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  /** Upright bars in two colours, stored as a picture; a cell, its duplicate, and a blind one. */
  private Experiment colouredBars() {
    DMatrixRMaj bars = Dense.gaussian(FRAMES, 14, random);
    double[] movie = new double[FRAMES * 3 * 14];
    Arrays.setAll(movie, at -> bars.get(at / 42, at % 14));
    IntToDoubleFunction drive =
        t ->
            IntStream.rangeClosed(1, 5)
                .mapToDouble(
                    x ->
                        Math.exp(-(x - 3) * (x - 3) / 2.0)
                            * (0.6 * bars.get(Math.max(0, t - 2), 2 * x)
                                - 0.3 * bars.get(Math.max(0, t - 2), 2 * x + 1)))
                .sum();
    short[] cell = counts(FRAMES, drive);
    short[] copy = cell.clone();
    Arrays.fill(copy, 0, 100, (short) 0);
    SpikeCounts spikes =
        new SpikeCounts(
            List.of("a", "blind", ODD_NAME),
            new short[][][] {{cell, counts(FRAMES, t -> 0), copy}});
    return rates(
            "movie", Recordings.npy(folder.resolve("bars.npy"), movie, FRAMES, 3, 7, 2), spikes)
        .with("movie-axes", "time,y,x,colour")
        .with("movie.colour", "blue,yellow")
        .with("rate", "10")
        .with("model", "anchor")
        .with("rates.epochs", "20");
  }

  @Test
  void barsGiveOneCoordinateAndTheBrowserSortsTheTableAndOpensACard() throws Exception {
    List<Map<String, String>> cells = run(colouredBars());
    Map<String, String> cell = cells.get(0);
    assertThat(cell)
        .containsEntry("polarity", "ON")
        .containsEntry("row", "")
        .containsEntry("angle", "");
    assertThat(number(cell, "column")).isCloseTo(3, within(0.3));
    assertThat(number(cell, "sigma_major")).isCloseTo(1, within(0.2));
    assertThat(number(cell, "latency_ms")).isCloseTo(200, within(20.0));
    assertThat(number(cell, "weight_blue")).isCloseTo(2 / 3.0, within(0.1));
    assertThat(number(cell, "weight_yellow")).isCloseTo(-1 / 3.0, within(0.1));
    assertThat(Stream.of("column", "polarity", "latency_ms", "type").map(cells.get(1)::get))
        .containsOnly("");
    assertThat(cells).map(row -> row.get("duplicate_of")).containsExactly("", "", "a");
    assertThat(page())
        .contains("predicts the firing of 2 of 3 cells", "--model anchor,glm")
        .doesNotContainPattern("(src|href)=\"(?!data:|#)");
    assertThat(Stream.of("predictions.csv", "importance.csv").map(folder.resolve("out")::resolve))
        .noneMatch(Files::exists);
    checkTheBrowser();
    checkTheFiguresAndTheSavedModel(cells);
  }

  /** Moves about the page, saves a figure, and then narrows the page to a phone's width. */
  private void checkTheBrowser() throws Exception {
    String script = Recordings.text(Path.of(getClass().getResource("atlas.js").toURI()));
    String csv;
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("out/figures/cells.zip"))) {
      csv = Recordings.text(zip.getPath("cell_a/nonlinearity.csv"));
    }
    String sorted = "blind," + ODD_NAME + ",a";
    assertThat(Browser.run(folder, folder.resolve("out/report.html"), script))
        .containsExactly(
            "sorted " + sorted,
            "link opens Cell " + ODD_NAME + " 2 of 3 figures 12",
            "address holds " + ODD_NAME,
            "escape leads to " + ODD_NAME,
            "reloaded " + sorted + " Cell " + ODD_NAME,
            "next Cell a 3 of 3 #cell-a",
            "marked in its mosaic a",
            "the link's own address opens Cell " + ODD_NAME,
            "pointer names cell a",
            "outline opens Cell a",
            "cell_a_nonlinearity.svg 306 250",
            "cell_a_nonlinearity.png 918 750",
            "cell_a_nonlinearity.csv " + csv.strip().replaceAll("\\s+", " "),
            "by unrounded values blind,a," + ODD_NAME,
            "hidden under the headings false",
            "enlarged true",
            "phone: sideways 0 cut off 0 unnamed 0",
            "phone: scrolls true and says so true");
  }

  private void checkTheFiguresAndTheSavedModel(List<Map<String, String>> cells) throws Exception {
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("out/figures/cells.zip"))) {
      // The first of two folds holds out the first half.
      assertThat(Recordings.rows(zip.getPath("cell_a/anchor-graph.csv")))
          .filteredOn(row -> row.get("kind").equals("frame"))
          .hasSize(300)
          .allMatch(row -> number(row, "number") < FRAMES / 2.0 + 6);
      assertThat(zip.getPath("cell_blind/prediction.svg")).exists();
    }
    Path explained = folder.resolve("explained");
    Run.explain(
        folder.resolve("out/models/rates_pixels_anchor.model"),
        explained,
        Overwrite.UNCHANGED,
        new RunLog());
    List<Map<String, String>> again = Recordings.rows(explained.resolve("cells.csv"));
    IntStream.range(0, 3).forEach(k -> assertThat(cells.get(k)).containsAllEntriesOf(again.get(k)));
    assertThat(explained.resolve("report.html")).content().contains("anchor graph");
  }

  @Test
  void aFlickerThatFillsAPictureGivesNoPlaceAndWithoutARateNoMilliseconds() {
    double[] flicker = Dense.gaussian(FRAMES, 1, random).data;
    double[] movie = IntStream.range(0, 9 * FRAMES).mapToDouble(at -> flicker[at / 9]).toArray();
    SpikeCounts spikes =
        SpikeCounts.numbered(new short[][][] {{counts(FRAMES, t -> -flicker[Math.max(0, t - 3)])}});
    Path file = Recordings.npy(folder.resolve("flicker.npy"), movie, FRAMES, 3, 3);
    Experiment experiment =
        rates("movie", file, spikes).with("movie-axes", "time,y,x").with("rates.lookback", "0.1");
    Map<String, String> cell = run(experiment.with("model", "linear,glm")).get(0);
    assertThat(Stream.of("row", "column", "sigma_major", "latency_ms").map(cell::get))
        .containsOnly("");
    assertThat(cell).containsEntry("polarity", "OFF").containsEntry("type", "1");
    assertThat(number(cell, "latency_frames")).isCloseTo(3, within(0.2));
    // The baseline scores better here, and yet the other model describes the cell.
    assertThat(number(cell, "gain_over_glm")).isNegative();
    assertThat(page()).contains("alike all over the screen", "Give --rate");
    assertThat(page()).contains("The look-back is at most 6 frames. Set rates.lookback");

    Map<String, String> mixed = run(experiment.with("transform", "pca:1")).get(0);
    assertThat(mixed).containsEntry("verdict", "beats-controls").containsEntry("polarity", "");
    assertThat(page()).contains("other features than");
  }

  @Test
  void stillImagesGiveAPlaceButNoLatency() throws Exception {
    int images = 1200;
    DMatrixRMaj pixels = Dense.gaussian(images, 42, random);
    IntToDoubleFunction drive =
        i ->
            IntStream.range(0, 42)
                .mapToDouble(
                    at ->
                        -0.5
                            * pixels.get(i, at)
                            * Math.exp(
                                -Math.pow(Math.hypot(Math.floorDiv(at, 7) - 2, at % 7 - 4), 2) / 2))
                .sum();
    SpikeCounts spikes =
        SpikeCounts.numbered(new short[][][] {{counts(images, drive)}, {counts(images, drive)}});
    Path file = Recordings.npy(folder.resolve("images.npy"), pixels.data, images, 6, 7);
    Map<String, String> cell =
        run(rates("images", file, spikes).with("spike-axes", "repeat,cell,image")).get(0);
    assertThat(cell).containsEntry("polarity", "OFF").containsEntry("latency_frames", "");
    assertThat(Math.hypot(number(cell, "row") - 2, number(cell, "column") - 4)).isLessThan(0.3);
    assertThat(page()).contains("Still images have no time");
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("out/figures/cells.zip"))) {
      assertThat(Recordings.rows(zip.getPath("cell_0/field.csv")))
          .anyMatch(row -> number(row, "value") == -1);
    }
  }

  @Test
  void aStimulusMayHaveItsOwnPixelSizeAndAPeakWithNoDelayIsQueried() {
    DMatrixRMaj pixels = Dense.gaussian(1200, 12, random);
    SpikeCounts spikes =
        SpikeCounts.numbered(new short[][][] {{counts(1200, t -> pixels.get(t, 5))}});
    Path movie = Recordings.npy(folder.resolve("noise.npy"), pixels.data, 1200, 3, 4);
    Experiment experiment =
        rates("movie", movie, spikes)
            .with("movie", "auto")
            .with("stimuli.noise.movie", movie.toString())
            .with("stimuli.noise.rate", "5")
            .with("stimuli.noise.movie.pixel-size", "40");
    Map<String, String> cell = run(experiment).get(0);
    assertThat(number(cell, "sigma_major_um"))
        .isCloseTo(40 * number(cell, "sigma_major"), within(1e-3));
    assertThat(page()).contains("check that the spikes are aligned");
  }
}
