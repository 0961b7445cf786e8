package org.retigraph.pipeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Plan;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.testing.ReferenceData;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The command line against other programs' outputs, and on real recordings. */
@Tag("reference")
class ReferenceTest {
  @TempDir Path folder;

  private static DMatrixRMaj matrix(Path file) {
    NumericArray array = ArrayFiles.open(Source.of(file));
    return DMatrixRMaj.wrap(array.shape()[0], array.shape()[1], array.read(0, 0, array.shape()[0]));
  }

  private DMatrixRMaj extract(Object... options) {
    Cli.run("extract", List.of(options), "--no-cache", "--out", folder.resolve("f.npy"))
        .succeeded();
    return matrix(folder.resolve("f.npy"));
  }

  private static Path reference(String name) {
    return ReferenceData.file("reference/" + name);
  }

  private static double[] cosines(DMatrixRMaj ours, DMatrixRMaj theirs) {
    assertThat(ours.numRows).isEqualTo(theirs.numRows);
    Dense.unitRows(ours);
    Dense.unitRows(theirs);
    return IntStream.range(0, ours.numRows)
        .mapToDouble(row -> Dense.dot(Dense.row(ours, row), Dense.row(theirs, row)))
        .sorted()
        .toArray();
  }

  private static List<Object> mnist() {
    return List.of(
        "--images",
        ReferenceData.file("data/mnist/t10k-images-idx3-ubyte.gz"),
        "--labels",
        ReferenceData.file("data/mnist/t10k-labels-idx1-ubyte.gz"),
        "--classes",
        "0,1",
        "--extractor",
        "sift");
  }

  @Test
  void extractMatchesTheOtherPrograms() {
    Path movie = reference("slowfast/movie.npy");
    assertThat(
            extract(
                    movie,
                    "--loop",
                    "--extractor",
                    "slowfast",
                    "--set",
                    "slowfast.weights=" + reference("slowfast/standin_zip.pyth"))
                .data)
        .containsExactly(matrix(reference("slowfast/features.npy")).data, within(1e-4));
    assertThat(
            extract(
                    movie,
                    "--extractor",
                    "torchscript",
                    "--set",
                    "torchscript.file=" + reference("torchscript/tiny.pt"))
                .data)
        .containsExactly(matrix(reference("torchscript/features.npy")).data, within(1e-5));
    assertThat(
            cosines(
                extract(reference("sift3d/movie.npy"), "--extractor", "sift3d"),
                matrix(reference("sift3d/centre.npy")))[0])
        .isGreaterThan(0.9999);
    assertThat(cosines(extract(mnist()), matrix(reference("sift/sift01_features.npy")))[0])
        .isGreaterThan(0.9999);
    DMatrixRMaj soenet =
        Dense.rows(
            extract(movie, "--extractor", "soenet", "--set", "soenet.preset=thesis"),
            new int[] {0, 3, 6});
    CommonOps_DDRM.elementDiv(soenet, matrix(reference("soenet/layer2.npy")));
    assertThat(Arrays.stream(soenet.data).map(ratio -> Math.abs(ratio - 1)).max().orElseThrow())
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @CsvSource({"large,bglr,bglr_optimum", "medium,glmnn-sdp,glmnn_sdp_optimum"})
  void fitReachesTheOptimum(String name, String model, String key) {
    Path given = reference("model/" + name);
    JsonNode report =
        JsonMapper.shared()
            .readTree(
                Cli.run(
                        "fit",
                        given.resolve("train.csv"),
                        "--edges",
                        given.resolve("edges_train.csv"),
                        "--transform",
                        "none",
                        "--model",
                        model,
                        "--set",
                        "bglr.mu=1",
                        "--set",
                        "glmnn.mu=0",
                        "--json",
                        "--out",
                        folder.resolve("m.model"))
                    .succeeded()
                    .out());
    double optimum =
        JsonMapper.shared().readTree(given.resolve("expected.json")).get(key).asDouble();
    assertThat(report.propertyNames())
        .containsExactly("objective", "lower_bound", "rank", "iterations", "seconds");
    assertThat(report.get("objective").asDouble()).isCloseTo(optimum, withinPercentage(0.1));
    assertThat(report.get("lower_bound").asDouble()).isBetween(0.998 * optimum, optimum);
  }

  @Test
  void zerosAreToldFromOnes() {
    Cli cli = Cli.run("run", mnist(), "--set", "protocol.folds=2", "--out", folder).succeeded();
    assertThat(cli.err()).contains("11 of 980 in class 0, 199 of 1135 in class 1");
    assertThat(Recordings.score(folder, "bglr", "balanced_accuracy")).isGreaterThanOrEqualTo(0.96);
  }

  private static SpikeCounts salamander() {
    return SpikeFiles.open(
            Source.of(ReferenceData.file("data/salamander/spikes113.mat")),
            Optional.of(Names.parse("cell,repeat,time")),
            SpikeSettings.DEFAULT,
            new RunLog())
        .perFrame(1141, Optional.empty());
  }

  @Test
  void theSalamandersCellsRankGroupAndDenoiseAsPublished() {
    SpikeCounts spikes = salamander();
    int[] frames = Rows.all(1141);
    CellSurvey survey = CellSurvey.of(SpikeRaster.of(spikes), OptionalInt.of(4), 0);
    assertThat(survey.ranked().stream().map(CellSurvey.Cell::id))
        .startsWith("53", "34", "9", "59", "73", "8", "60", "55", "90", "103");
    assertThat(survey.agreement()).isGreaterThanOrEqualTo(0.8);
    assertThat(SpikeRaster.of(spikes).anyOf(Rows.all(113)).labels(frames).mean())
        .isCloseTo(0.6847, within(5e-5));

    SpikeRaster three = SpikeRaster.of(SpikeCounts.numbered(Arrays.copyOf(spikes.counts(), 3)));
    SpikeRaster others =
        SpikeRaster.of(SpikeCounts.numbered(Arrays.copyOfRange(spikes.counts(), 3, 297)));
    ToDoubleFunction<Function<Firing, double[]>> error =
        estimate ->
            IntStream.range(0, 113)
                .mapToDouble(
                    cell -> {
                      double[] difference = estimate.apply(three.anyOf(cell)).clone();
                      Dense.addScaled(difference, -1, others.anyOf(cell).values());
                      return Dense.dot(difference, difference);
                    })
                .sum();
    assertThat(
            error.applyAsDouble(
                    few ->
                        TrainingLabels.of(few, frames, new PopulationSettings(0, true, 0))
                            .labels()
                            .shares())
                / error.applyAsDouble(Label::values))
        .isLessThanOrEqualTo(0.35);
  }

  @Test
  void theSalamandersPooledResponseIsPredicted() {
    Cli.run(
            "run",
            "--features",
            ReferenceData.file("data/salamander/soenet2.npy"),
            "--loop",
            "--spikes",
            ReferenceData.file("data/salamander/spikes113.mat"),
            "--spike-axes",
            "cell,repeat,time",
            "--out",
            folder)
        .succeeded();
    assertThat(Recordings.score(folder, "bglr", "balanced_accuracy")).isGreaterThanOrEqualTo(0.74);
    assertThat(Recordings.score(folder, "ceiling", "balanced_accuracy"))
        .isCloseTo(0.87, within(0.005));
  }

  /** One of the default ten folds, to keep the test short. */
  @Test
  void theLgnCellIsPredictedAndItsCentreFound() {
    Path file = ReferenceData.file("data/lgn/c2p3.mat");
    Experiment experiment =
        Experiment.defaults()
            .with("movie", file + ":stim")
            .with("movie-axes", "x,y,time")
            .with("spikes", file + ":counts")
            .with("extractor", "pixels")
            .with("pixels.window", "4");
    Resources resources = experiment.workspace().withCache(Cache.NONE).resources();
    Job job = Plan.jobs(Pipeline.plan(List.of(experiment), resources)).get(0);
    FoldResult result = job.fit(new SharedWork(), share -> {}, resources);
    double[] fired = Rows.pick(((Label) job.response()).values(), job.fold().tests().get(0));
    double[] scores = result.predictions().of(0, 0);
    double hits =
        IntStream.range(0, fired.length).mapToDouble(i -> scores[i] >= 0 ? fired[i] : 0).sum();
    double rejections =
        IntStream.range(0, fired.length).mapToDouble(i -> scores[i] < 0 ? 1 - fired[i] : 0).sum();
    double firing = Arrays.stream(fired).sum();
    assertThat((hits / firing + rejections / (fired.length - firing)) / 2)
        .isGreaterThanOrEqualTo(0.82);
    Feature top =
        job.features()
            .parts()
            .get(0)
            .layout()
            .features()
            .get(Rows.largest(result.training().importance(), 1)[0]);
    assertThat(List.of(top.lag(), top.region().column(), top.region().row()))
        .isEqualTo(List.of(1, 7.0, 8.0));
  }

  /** The last of the default five folds, to keep the test short. */
  @ParameterizedTest
  @CsvSource({"checkerboard/coarse.npz,1.02", "flicker/flicker.npz,1.10"})
  void theRatesOfRealPopulationsArePredicted(String recording, double leastBits) {
    Path file = ReferenceData.file("data/" + recording);
    Experiment experiment =
        Experiment.defaults(Workspace.standard().withCache(Cache.NONE))
            .with("movie", file + ":movie")
            .with("spikes", file + ":counts")
            .with("spike-axes", "time,cell")
            .with("rate", "30")
            .with("target", "rates");
    Resources resources = experiment.workspace().resources();
    Job job = Plan.jobs(Pipeline.plan(List.of(experiment), resources)).get(4);
    FoldResult fit = job.fit(new SharedWork(), share -> {}, resources);
    double gain = 0;
    double spikes = 0;
    for (int cell : job.response().cells()) {
      double[] counts = job.response().spikes().meanCounts(cell, trial -> true);
      double mean = Arrays.stream(Rows.pick(counts, job.fold().train())).average().orElseThrow();
      double[] seen = Rows.pick(counts, job.fold().tests().get(0));
      double[] rates = fit.predictions().of(0, cell);
      for (int i = 0; i < seen.length; i++) {
        gain += seen[i] * Math.log(rates[i] / mean) - rates[i] + mean;
        spikes += seen[i];
      }
    }
    assertThat(gain / spikes / Math.log(2)).isGreaterThan(leastBits);
  }

  /** The floor is a little under what a PyTorch version of the model reaches, 0.844. */
  @Test
  void aModelOfFlickerPredictsItsFrozenSegment() {
    Path file = ReferenceData.file("data/flicker/flicker.npz");
    Map<String, String> keys = new LinkedHashMap<>(Map.of("rate", "30", "target", "rates"));
    keys.put("stimuli.noise.use", "train");
    keys.put("stimuli.noise.movie", file + ":movie");
    keys.put("stimuli.noise.spikes", file + ":counts");
    keys.put("stimuli.noise.spike-axes", "time,cell");
    keys.put("test-movie", file + ":frozen_movie");
    keys.put("test-spikes", file + ":frozen_counts");
    keys.put("test-spike-axes", "repeat,time,cell");
    Results results = Pipeline.run(Recordings.experiment(List.of()).with(keys, folder));
    assertThat(results.on("test").evaluations().get(0).score().value(Measure.CORRELATION))
        .isGreaterThan(0.83);
  }
}
