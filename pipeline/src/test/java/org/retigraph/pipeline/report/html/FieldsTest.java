package org.retigraph.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Overwrite;

/** What the report says of simulated cells whose fields are known, under white noise at 50 Hz. */
class FieldsTest {
  private static final int FRAMES = 2400;

  @TempDir Path folder;

  /**
   * A cell that follows a Gaussian patch of the screen after a delay, with a weight for each plane.
   */
  private record Cell(double row, double column, double sigma, int latency, double... planes) {}

  /** Runs ridge on the cells, and returns the report's text. */
  private String report(int height, int width, List<Cell> cells, String... settings) {
    int planes = cells.get(0).planes().length;
    SplittableRandom random = new SplittableRandom(1);
    DMatrixRMaj movie = Dense.gaussian(FRAMES, height * width * planes, random);
    short[][][] counts = new short[1][cells.size()][FRAMES];
    for (int k = 0; k < cells.size(); k++) {
      Cell cell = cells.get(k);
      double[] field = new double[movie.numCols];
      for (int at = 0; at < field.length; at++) {
        int place = at / planes;
        double distance =
            Math.hypot(Math.floorDiv(place, width) - cell.row(), place % width - cell.column())
                / cell.sigma();
        field[at] = cell.planes()[at % planes] * Math.exp(-distance * distance / 2);
      }
      double length = Math.sqrt(Dense.dot(field, field));
      for (int t = cell.latency(); t < FRAMES; t++) {
        double drive = Dense.dot(field, Dense.row(movie, t - cell.latency())) / length;
        counts[0][k][t] =
            (short) Math.max(0, Math.ceil(2 * drive - 1 + 0.3 * random.nextGaussian()));
      }
    }
    Path file = folder.resolve("movie.npy");
    Experiment experiment =
        Recordings.experiment(
                List.of(
                    "--movie",
                    planes > 1
                        ? Recordings.npy(file, movie.data, FRAMES, height, width, planes)
                        : Recordings.npy(file, movie.data, FRAMES, height, width),
                    "--movie-axes",
                    planes > 1 ? "time,y,x,colour" : "time,y,x",
                    "--spikes",
                    Recordings.spikes(folder, SpikeCounts.numbered(counts)),
                    "--rate",
                    50,
                    "--model",
                    "ridge",
                    "--extractor",
                    "pixels",
                    "--target",
                    "each"))
            .with("protocol.folds", "2")
            .with("pixels.window", "3");
    for (int k = 0; k < settings.length; k += 2) {
      experiment = experiment.with(settings[k], settings[k + 1]);
    }
    Run.into(folder.resolve("out"), experiment);
    return text(folder.resolve("out"));
  }

  private static String text(Path result) {
    return Recordings.text(result.resolve("report.html"))
        .replace("&#39;", "'")
        .replace('\u00a0', ' ');
  }

  private Path figure(String name) {
    return folder.resolve("out/figures").resolve(name + ".csv");
  }

  private double valueAt(String figure, String map, int lag) {
    return Recordings.rows(figure(figure)).stream()
        .filter(row -> row.get("map").equals(map) && row.get("lag").equals(Integer.toString(lag)))
        .mapToDouble(row -> Double.parseDouble(row.get("value")))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aSlowOffCellIsOffAlsoWhereDogWeighsItsOnFeatures() {
    String report =
        report(
            5,
            6,
            List.of(new Cell(2, 3, 1, 5, -1)),
            "extractor",
            "dog",
            "dog.lags",
            "2",
            "dog.lag-step",
            "1");
    assertThat(valueAt("cells-0_dog_ridge_time-course", "leading direction: on", 1)).isPositive();
    assertThat(valueAt("cells-0_dog_ridge_triggered-time-course", "triggered average", 5))
        .isEqualTo(-1);
    assertThat(report)
        .contains(
            "peaks with darkening (OFF) at row 2, column 3, 100 ms before the spikes",
            "whose oldest lag is 20 ms",
            "are not the cell's polarity and latency")
        .doesNotContain("brightening");
  }

  @Test
  void opensPlainlyCountsSecondsAndGivesALinearModelOnlyItsWeights() {
    String report = report(5, 6, List.of(new Cell(2, 3, 1, 1, 1)));
    String percent =
        Math.round(100 * Recordings.score(folder.resolve("out"), "ridge", "balanced_accuracy"))
            + " %";
    assertThat(report)
        .contains(
            "class=\"answer\">In a test on new pictures, the stimulus predicts whether"
                + " the cell fires. The model (ridge on pixels) is right in "
                + percent)
        .contains("time (s)", "time before the response (ms)", "A frame lasts 20 ms", "The weights")
        .doesNotContain("(frames)", "Equation", "metric", "edge of");
    assertThat(figure("cells-0_pixels_ridge_importance")).exists();
    assertThat(Stream.of("metric", "pairs", "spectrum"))
        .noneMatch(name -> Files.exists(figure("cells-0_pixels_ridge_" + name)));
    // A map is one image, with no frame of the movie under it.
    assertThat(
            Recordings.text(folder.resolve("out/figures/cells-0_pixels_ridge_fields.svg"))
                .split("<image", -1))
        .hasSize(1 + 2 * (3 + 1));
  }

  @Test
  void everySpikeCountsInTheAverages() {
    report(1, 1, List.of(new Cell(0, 0, 1, 1, 1)));
    double[] level = Dense.gaussian(FRAMES, 1, new SplittableRandom(1)).data;
    short[] spikes =
        SpikeFiles.count(
                Experiment.defaults()
                    .with("spikes", folder.resolve("spikes.npy").toString())
                    .openSpikes(new RunLog()),
                OptionalInt.empty(),
                Optional.empty())
            .counts()[0][0];
    double[] before = Arrays.copyOfRange(level, 1, FRAMES - 1);
    double[] counts = IntStream.range(2, FRAMES).mapToDouble(t -> spikes[t]).toArray();
    Moments moments = Moments.of(Vectors.of(DMatrixRMaj.wrap(before.length, 1, before)));
    double expected =
        (Dense.dot(before, counts) / Arrays.stream(counts).sum() - moments.mean()[0])
            / moments.deviation()[0];
    // Frames with any spike average 1.1 deviations.
    assertThat(expected).isGreaterThan(1.3);
    assertThat(Recordings.column(folder.resolve("out/importance.csv"), "triggered_average")[1])
        .isCloseTo(expected, within(0.005));
    SavedModel saved = ModelFile.read(folder.resolve("out/models/cells-0_pixels_ridge.model"));
    assertThat((double) saved.explanation().triggeredAverage().orElseThrow().values()[1])
        .isCloseTo(expected, within(0.005));
  }

  @Test
  void aColourOpponentCellKeepsBothSigns() {
    String report = report(3, 3, List.of(new Cell(1, 1, 0.8, 1, 0, -1, 1)), "movie.colour", "keep");
    assertThat(report).contains("darkening (OFF) of green and brightening (ON) of blue");
    String course = "cells-0_pixels_ridge_time-course";
    assertThat(valueAt(course, "leading direction: green", 1)).isLessThan(-0.8);
    assertThat(valueAt(course, "leading direction: blue", 1)).isGreaterThan(0.8);
  }

  @Test
  void theMosaicHasEachCellsPlaceSizeAndSign() {
    List<Cell> cells =
        IntStream.range(0, 5)
            .mapToObj(
                k -> new Cell(3.2 + 0.4 * k, 2.5 + 1.1 * k, 0.9 + 0.15 * k, 1, k % 2 == 0 ? 1 : -1))
            .toList();
    assertThat(report(9, 10, cells))
        .contains("the stimulus predicts the firing of 5 of the 5 cells.");
    Path mosaic = figure("mosaic");
    for (int k = 0; k < cells.size(); k++) {
      Cell cell = cells.get(k);
      assertThat(Recordings.column(mosaic, "row")[k]).isCloseTo(cell.row(), within(0.2));
      assertThat(Recordings.column(mosaic, "column")[k]).isCloseTo(cell.column(), within(0.2));
      double area =
          Recordings.column(mosaic, "sigma_major")[k] * Recordings.column(mosaic, "sigma_minor")[k];
      assertThat(Math.sqrt(area) / cell.sigma()).isCloseTo(1, within(0.084));
      assertThat(Recordings.column(mosaic, "sign")[k]).isEqualTo(cell.planes()[0]);
    }
  }

  @Test
  void aFieldSmallerThanTheModelsGridKeepsItsSign() {
    List<Cell> cells =
        IntStream.range(0, 5)
            .mapToObj(k -> new Cell(2 * k + 1, 9 - 2 * k, 0.2, 1, k % 2 == 0 ? -1 : 1))
            .toList();
    report(12, 12, cells, "pixels.size", "3", "pixels.window", "2");
    for (int k = 0; k < cells.size(); k++) {
      String target = "cells:" + k;
      assertThat(Recordings.rows(figure("time-courses")))
          .filteredOn(row -> row.get("target").equals(target) && row.get("lag").equals("1"))
          .extracting(row -> Double.parseDouble(row.get("value")))
          .containsExactly(cells.get(k).planes()[0]);
    }
  }

  @Test
  void fullFieldFlickerGetsTimeCoursesAndNoMosaic() {
    String report =
        report(
            1,
            1,
            IntStream.range(0, 5).mapToObj(k -> new Cell(0, 0, 1, k < 2 ? 2 : 1, -1)).toList());
    assertThat(report)
        .contains("For 2 of the 5 targets that are predicted, the model's field peaks at the edge")
        .doesNotContain("row (pixels)");
    assertThat(figure("mosaic")).doesNotExist();
    assertThat(Recordings.rows(figure("time-courses")))
        .filteredOn(row -> row.get("value").equals("-1.0"))
        .extracting(row -> row.get("lag"))
        .containsExactly("2", "2", "1", "1", "1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "2;2;peaks at the edge of its window, at the oldest lag",
        "2;6;peaks 120 ms before the spikes, past the edge of the model's window, whose oldest lag"
            + " is 40 ms",
        "2;0;in the frame of the spikes themselves",
        "0;1;peaks at the edge of the screen"
      })
  void saysWhenAFieldPeaksAtAnEdge(int column, int latency, String note) {
    assertThat(report(1, 5, List.of(new Cell(0, column, 0.8, latency, 1)))).contains(note);
  }

  @Test
  void aReleasedModelsAverageOfFilteredFeaturesIsCalledThat() {
    Path model = Recordings.root().resolve("pipeline/src/test/resources/formats/dog-1.model");
    Run.explain(model, folder.resolve("out"), Overwrite.UNCHANGED, new RunLog());
    assertThat(text(folder.resolve("out")))
        .contains(
            "features' average: on",
            "features' average: off",
            "are not the cell's polarity and latency",
            "(ms)")
        .doesNotContain("bright", "spike-triggered");
  }

  @Test
  void theSurveyOfCellsCountsSecondsIfItHasARate() {
    short[][][] counts = new short[1][2][100];
    IntStream.range(0, 10).forEach(k -> counts[0][0][10 * k] = 1);
    IntStream.range(0, 10).forEach(k -> counts[0][1][10 * k + 3] = 3);
    Path out = folder.resolve("out");
    Cli.run(
            "cells",
            "--spikes",
            Recordings.spikes(folder, SpikeCounts.numbered(counts)),
            "--rate",
            50,
            "--out",
            out)
        .succeeded();
    assertThat(text(out))
        .contains(
            "The median of the 2 cells fires 10 spikes a second.", ">5.00<", ">15.00<", "time (s)")
        .doesNotContain("Equation", "spikes a bin");
  }
}
