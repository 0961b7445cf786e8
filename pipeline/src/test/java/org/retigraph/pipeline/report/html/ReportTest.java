package org.retigraph.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.video.FfmpegMovie;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.simulate.GanglionCell;
import org.retigraph.pipeline.simulate.Simulation;
import org.retigraph.pipeline.simulate.SimulationSettings;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.util.io.Folders;
import org.retigraph.pipeline.util.io.Overwrite;

class ReportTest {
  private static final String ODD_NAME = "=<img src=x onerror=alert(1)>&\"";

  @TempDir Path folder;

  @Test
  void opensWithNoErrorsAndNoRequestsAndUsersTextStaysText() throws Exception {
    DMatrixRMaj pixels = Recordings.smoothNoise(Recordings.FRAMES, 6, 2, 1);
    SpikeCounts spikes =
        new SpikeCounts(
            List.of(ODD_NAME, "b", "c", "d", "e"), Recordings.driven(pixels, 5, 3, 2).counts());
    List<Object> options = Recordings.movie(folder);
    Recordings.spikes(folder, spikes);
    Path out = folder.resolve("out");
    Run.into(
        out, Recordings.experiment(options).with("target", "each").with("bglr.mu-fraction", "0.6"));
    String html = Files.readString(out.resolve("report.html"));

    // The page's policy turns any request into an error on the console, as the last step shows.
    String script =
"""
say("images", all("img").length);
one("th").click();
say("first", one("td").textContent);
const dot = one("figure[data-name=population] g[data-cell^='=']");
const box = dot.getBoundingClientRect();
dot.closest("svg").dispatchEvent(new frame.contentWindow.MouseEvent("click", { bubbles: true, clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 }));
say("marked", one("tr[aria-current] td").textContent);
const image = frame.contentDocument.createElement("img");
image.src = "missing.png";
await next(image, "error");
""";
    List<String> said = Browser.run(folder, out.resolve("report.html"), script);
    assertThat(said).hasSize(4).startsWith("images 0", "first cells:e", "marked cells:" + ODD_NAME);
    assertThat(said.get(3)).contains("Content Security Policy");
    assertThat(html).contains("The population", "&lt;img src=x").doesNotContain("<img");

    assertThat(html).doesNotContainPattern("(src|href)=\"(?!data:|#)");
    for (Path file : Folders.files(out)) {
      assertThat(out.relativize(file).toString()).matches("[\\w./+-]+");
      if (file.toString().endsWith(".csv")) {
        assertThat(Recordings.rows(file).stream().flatMap(row -> row.values().stream()))
            .noneMatch(cell -> cell.startsWith("="));
      }
      if (file.toString().endsWith(".svg")) {
        assertThat(
                javax.xml.parsers.DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(file.toFile())
                    .getElementsByTagName("text")
                    .getLength())
            .isPositive();
        assertThat(
                Stream.of(".png", ".csv")
                    .map(ending -> Path.of(file.toString().replace(".svg", ending))))
            .allMatch(Files::exists);
      }
    }
  }

  @Test
  void keypointsGetTheirFiguresAndAVideoAndDirectionsTheirs() {
    Path recording = folder.resolve("recording");
    Simulation.into(
        recording,
        new SimulationSettings(new FrameSize(48, 32), 260, 4, 3, 0),
        Overwrite.UNCHANGED);
    Path out = folder.resolve("out");
    Cli.run(
            "run",
            recording.resolve("experiment.yaml"),
            Recordings.QUICK,
            "--extractor",
            "sift+sift3d,soenet",
            "--set",
            "soenet.layer=1",
            "--set",
            "bglr.mu-fraction=0.3",
            "--out",
            out)
        .succeeded();
    assertThat(Recordings.rows(out.resolve("figures/any_sift+sift3d_bglr_descriptor.csv")))
        .hasSize(256);
    assertThat(Recordings.rows(out.resolve("figures/any_sift+sift3d_bglr_sub-regions-2.csv")))
        .hasSize(64);
    assertThat(
            Arrays.stream(
                    Recordings.column(
                        out.resolve("figures/any_soenet_bglr_directions.csv"), "percent"))
                .sum())
        .isCloseTo(100, within(1e-6));
    assertThat(FfmpegMovie.of(out.resolve("figures/sift3d-keypoints.mp4")).frameCount())
        .isEqualTo(180);
  }

  @Test
  void importanceFindsTheDrivingFeatureThroughTransformsWhateverItsUnit() {
    DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, 5, 0.3, 0);
    DMatrixRMaj earlier =
        Vectors.of(features)
            .read(IntStream.range(0, Recordings.FRAMES).map(t -> Math.max(0, t - 2)).toArray());
    SpikeCounts spikes = Recordings.driven(earlier, 1, 3, 0);
    Dense.scaleColumns(features, new double[] {0.2, 1, 5, 1, 1});
    Run.into(
        folder.resolve("out"),
        Recordings.experiment(Recordings.features(folder, features, spikes))
            .with("transform", "standardise,lags:3,pca:15")
            .with("model", "bglr,ridge"));
    for (String model : List.of("bglr", "ridge")) {
      Map<String, String> top =
          Recordings.rows(folder.resolve("out/importance.csv")).stream()
              .filter(row -> row.get("model").equals(model))
              .max(Comparator.comparingDouble(row -> Double.parseDouble(row.get("importance"))))
              .orElseThrow();
      assertThat(top).containsEntry("feature", "0").containsEntry("lag", "2");
      assertThat(Double.parseDouble(top.get("leading"))).isGreaterThan(0.5);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pixels", "dog"})
  void mapsPeakWithinAGridStepOfSimulatedCells(String extractor) {
    SimulationSettings settings = new SimulationSettings(new FrameSize(48, 32), 4800, 10, 5, 3);
    Path recording = folder.resolve("recording");
    Simulation.into(recording, settings, Overwrite.UNCHANGED);
    Experiment experiment =
        ExperimentFile.read(recording.resolve("experiment.yaml"))
            .applyTo(Experiment.defaults())
            .with("target", "each")
            .with("extractor", extractor)
            .with("pixels.size", "9")
            .with("dog.grid", "9")
            .with("dog.lags", "2")
            .with("protocol.folds", "2")
            .with("bglr.whitening", "30")
            .with("bglr.mu-fraction", "0.25");
    List<SavedModel> models = Pipeline.runWithModels(experiment).models();
    List<GanglionCell> truth = Simulation.cells(settings);
    assertThat(
            IntStream.range(0, 10)
                .filter(
                    cell -> {
                      FieldMap map = FieldMap.of(models.get(cell).explanation()).get(0);
                      int at = map.peak().at();
                      return Math.abs(map.row(at) - truth.get(cell).row())
                              <= map.extent().height() / map.rows().length
                          && Math.abs(map.column(at) - truth.get(cell).column())
                              <= map.extent().width() / map.columns().length;
                    })
                .count())
        .isGreaterThanOrEqualTo(9);
  }
}
