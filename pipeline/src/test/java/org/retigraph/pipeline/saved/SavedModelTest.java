package org.retigraph.pipeline.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.tabular.FeatureTable;
import org.retigraph.pipeline.tabular.TableFit;
import org.retigraph.pipeline.util.RunLog;

class SavedModelTest {
  private static final Path SAMPLES = Path.of("src/test/resources/formats");

  @TempDir Path folder;

  static Stream<String> models() {
    return Catalog.builtIn().all(Catalog.Kind.MODEL).stream().map(Catalog.Listing::name);
  }

  private Path model() {
    return folder.resolve("m.model");
  }

  private Cli predict(Path model, Object input, Object... more) {
    return Cli.run(
        "predict", model, input, "--no-cache", "--out", folder.resolve("p.csv"), List.of(more));
  }

  private double[] predicted() {
    return Recordings.column(folder.resolve("p.csv"), "score");
  }

  @ParameterizedTest
  @MethodSource("models")
  void savingAndLoadingLeavesScoresUnchanged(String name) {
    Path table = SAMPLES.resolve("table.csv");
    Experiment experiment =
        Experiment.defaults().with("model", name).with("transform", "log,standardise,pca:3");
    SavedModel fitted = TableFit.of(table, Optional.empty(), experiment, new RunLog()).model();
    ModelFile.write(fitted, model());
    predict(model(), table).succeeded();
    FeatureTable rows = FeatureTable.read(table);
    assertThat(predicted())
        .isEqualTo(
            fitted
                .predictor(experiment.workspace())
                .predict(
                    Dataset.of(rows.nodes(rows.featureNames()), Optional.empty()),
                    Rows.all(rows.table().rowCount()))
                .apply(0));
    assertThat(Cli.run("explain", model(), "--out", folder.resolve("why")).succeeded().out())
        .contains("report.html");
  }

  /** With a window of one frame, the raw movie has as many columns as the model has features. */
  @ParameterizedTest
  @CsvSource({"1,1,1", "1,4,1", "4,1,2"})
  void flickerAndBarsAreMoviesWithoutTheirAxesBeingNamed(int height, int width, int window) {
    int frames = Recordings.FRAMES;
    DMatrixRMaj pixels = Recordings.smoothNoise(frames, height * width, 2, 1);
    Path whole = Recordings.npy(folder.resolve("whole.npy"), pixels.data, frames, height, width);
    List<Object> recipe =
        List.of("--extractor", "pixels", "--set", "pixels.window=" + window, "--no-cache");
    Cli.run(
            "run",
            "--movie",
            whole,
            "--spikes",
            Recordings.spikes(folder, Recordings.driven(pixels, 1, 2, 2)),
            "--model",
            "ridge",
            recipe,
            Recordings.QUICK,
            "--out",
            folder.resolve("run"))
        .succeeded();
    Path model = folder.resolve("run/models/any_pixels_ridge.model");
    predict(model, whole).succeeded();
    double[] expected = predicted();

    Path flat = folder.resolve("flat.npy");
    Recordings.npy(flat, pixels.data, height == width ? new int[] {frames} : new int[] {frames, 4});
    assertThat(Cli.run("extract", flat, "--out", folder.resolve("f.npy")).err())
        .contains("--movie-axes time");
    assertThat(predict(model, flat).succeeded().err().contains("read as a movie"))
        .isEqualTo(window == 1);
    assertThat(predicted()).isEqualTo(expected);
    Recordings.npy(flat, CommonOps_DDRM.transpose(pixels, null).data, height * width, frames);
    predict(model, flat, "--movie-axes", "auto").succeeded();
    assertThat(predicted()).isEqualTo(expected);

    Path features = folder.resolve("features.npy");
    Cli.run("extract", whole, recipe, "--out", features).succeeded();
    predict(model, features).succeeded();
    assertThat(predicted()).isEqualTo(expected);
    assertThat(folder.resolve("features.json").toFile().delete()).isTrue();
    predict(model, features, "--feature-axes", "auto").succeeded();
    assertThat(predicted()).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("models")
  void modelsOfFormatOneStillPredictTheSame(String name) {
    predict(SAMPLES.resolve("model-1/" + name + ".model"), SAMPLES.resolve("table.csv"))
        .succeeded();
    assertThat(predicted())
        .containsExactly(
            Recordings.column(SAMPLES.resolve("model-1/" + name + ".csv"), "score"), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "1/anchor,grid.npy",
    "1/cnn,movie.npy",
    "1/glm,movie.npy",
    "1/linear,movie.npy",
    "2/glm,grid.npy",
    "2/anchor,grid.npy"
  })
  void rateModelsOfEachFormatStillPredictTheSame(String name, String movie) {
    Path rates = folder.resolve("rates.csv");
    Cli.run(
            "predict",
            SAMPLES.resolve("model-" + name + ".model"),
            SAMPLES.resolve(movie),
            "--out",
            rates)
        .succeeded();
    Path expected = SAMPLES.resolve("model-" + name + ".csv");
    Set<String> columns = Recordings.rows(expected).get(0).keySet();
    assertThat(Recordings.rows(rates).get(0).keySet()).isEqualTo(columns);
    for (String column : columns) {
      assertThat(Recordings.column(rates, column))
          .containsExactly(Recordings.column(expected, column), within(1e-4));
    }
  }

  @Test
  void featuresExperimentsAndMovieModelsOfFormatOneStillOpenWhole() {
    Path model = SAMPLES.resolve("model-1/movie.model");
    double[] expected = Recordings.column(SAMPLES.resolve("model-1/movie.csv"), "score");
    for (String input : List.of("movie.npy", "features-1.npy")) {
      predict(model, SAMPLES.resolve(input)).succeeded();
      assertThat(predicted()).containsExactly(expected, within(1e-6));
    }
    assertThat(ModelFile.read(model).explanation().pictures()).isNotEmpty();
    ExperimentFile file = ExperimentFile.read(SAMPLES.resolve("experiment-1.yaml"));
    Experiment experiment = file.applyTo(Experiment.defaults());
    assertThat(experiment.inputs().movie().orElseThrow().file()).exists();
    assertThat(file.values())
        .hasSizeGreaterThan(60)
        .allSatisfy(
            (key, value) ->
                assertThat(experiment.settings().text(key, Path::toString)).endsWith(value));
  }

  @Test
  void aRunsModelAppliesToAMovieWithItsOwnGreyRangeAndRefusesOtherInput() {
    List<Object> movie = Recordings.movie(folder);
    Cli.run(
            "run",
            movie,
            Recordings.QUICK,
            "--no-cache",
            "--model",
            "ridge",
            "--transform",
            "lags:2,standardise",
            "--out",
            folder.resolve("out"))
        .succeeded();
    Path model = folder.resolve("out/models/any_pixels_ridge.model");
    predict(model, movie.get(1)).succeeded();
    double[] whole = predicted();
    assertThat(Recordings.column(folder.resolve("p.csv"), "frame"))
        .startsWith(2)
        .hasSize(Recordings.FRAMES - 2);
    // A short piece has other extremes, and must not be stretched to them.
    double[] pixels = Recordings.smoothNoise(Recordings.FRAMES, 6, 2, 1).data;
    predict(model, Recordings.npy(folder.resolve("piece.npy"), Arrays.copyOf(pixels, 60), 10, 2, 3))
        .succeeded();
    assertThat(predicted()).containsExactly(Arrays.copyOf(whole, 8), within(1e-12));
    predict(model, Recordings.npy(folder.resolve("turned.npy"), pixels, Recordings.FRAMES, 3, 2))
        .refused("2 x 3", "training movie have 3 x 2");
    predict(model, Recordings.npy(folder.resolve("narrow.npy"), pixels, Recordings.FRAMES, 6))
        .refused("6 features", "trained on 12");
    Cli.run(
            "extract",
            folder.resolve("piece.npy"),
            movie.subList(4, 8),
            "--out",
            folder.resolve("stretched.npy"))
        .succeeded();
    predict(model, folder.resolve("stretched.npy")).refused("differ in 'movie.range'");
    predict(
            model,
            Recordings.npy(
                folder.resolve("dim.npy"),
                Arrays.stream(pixels).map(value -> value / 1000).toArray(),
                Recordings.FRAMES,
                2,
                3))
        .refused("all one grey");
    predict(model, movie.get(1), "--set", "pixels.window=3").refused("cannot be changed");
    Cli.run(
            "extract",
            movie.get(1),
            "--extractor",
            "dog",
            "--set",
            "dog.lags=1",
            "--out",
            folder.resolve("dog.npy"))
        .succeeded();
    predict(model, folder.resolve("dog.npy")).refused("differ in 'extractor'");
  }

  @Test
  void tablesAreReadByColumnNameAndBadOnesAreRefusedByLine() throws IOException {
    Path table =
        Files.writeString(
            folder.resolve("t.csv"), "Label;b;a\nno;1,5;0\nYes;3;1\nyes;4;0\nNo;1;1\n");
    assertThat(Cli.run("fit", table, "--model", "ridge", "--out", model()).succeeded().out())
        .contains("predicts label=yes");
    predict(model(), Files.writeString(folder.resolve("new.csv"), "a,extra,B\n0,7,9\n0,7,-9\n"))
        .succeeded();
    assertThat(Arrays.stream(predicted()).map(Math::signum).toArray()).containsExactly(1, -1);
    predict(model(), Files.writeString(folder.resolve("new.csv"), "a\n0\n"))
        .refused("no column 'b'");
    Cli.run(
            "fit",
            table,
            "--edges",
            Files.writeString(folder.resolve("e.csv"), "i,j\n0,1\n1,4\n"),
            "--out",
            model())
        .refused("Line 3", "0 to 3");
    Cli.run("fit", Files.writeString(table, "label,a\n0,1\n1,2\n2,3\n"), "--out", model())
        .refused("third label", "line 4");
    Cli.run("fit", Files.writeString(table, "label,a\n0,1\n1,NaN\n"), "--out", model())
        .refused("3", "NaN");
    Cli.run("fit", Files.writeString(table, "class,a\n0,1\n1,2\n"), "--out", model())
        .refused("'label'");
  }

  private void rewrite(UnaryOperator<String> change, String dropped) throws IOException {
    try (ZipFile in = new ZipFile(SAMPLES.resolve("model-1/bglr.model").toFile());
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(model()))) {
      for (ZipEntry entry :
          in.stream().filter(entry -> !entry.getName().equals(dropped)).toList()) {
        byte[] bytes = in.getInputStream(entry).readAllBytes();
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(
            entry.getName().endsWith(".json")
                ? change
                    .apply(new String(bytes, StandardCharsets.UTF_8))
                    .getBytes(StandardCharsets.UTF_8)
                : bytes);
      }
    }
  }

  @Test
  void aNewerOrIncompleteModelIsRefused() throws IOException {
    rewrite(json -> json.replace("\"version\" : 1", "\"version\" : 3"), "");
    predict(model(), SAMPLES.resolve("table.csv")).refused("format version 3", "newer Retigraph");
    rewrite(json -> json, "model/origin.npy");
    predict(model(), SAMPLES.resolve("table.csv")).refused("damaged");
    predict(SAMPLES.resolve("table.csv"), SAMPLES.resolve("table.csv"))
        .refused("not a Retigraph model");
  }

  @Test
  void aMutatedFileIsRefusedOrPredictsTheSame() throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLES.resolve("model-1/bglr.model"));
    double[] expected = Recordings.column(SAMPLES.resolve("model-1/bglr.csv"), "score");
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 150; trial++) {
      byte[] bytes =
          trial % 10 == 0 ? Arrays.copyOf(whole, random.nextInt(1, whole.length)) : whole.clone();
      // The zip's directory is at its end.
      bytes[random.nextInt(trial % 2 == 0 ? 0 : bytes.length - 800, bytes.length)] ^=
          (byte) (1 << random.nextInt(8));
      Cli cli = predict(Files.write(model(), bytes), SAMPLES.resolve("table.csv"));
      if (cli.status() == 0) {
        assertThat(predicted()).containsExactly(expected, within(1e-9));
      } else {
        cli.refused("m.model");
      }
    }
  }
}
