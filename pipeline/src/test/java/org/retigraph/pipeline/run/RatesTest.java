package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.util.io.Source;

/** Firing rates from files to results, on simulated cells. */
class RatesTest {
  private static final int FRAMES = 2400;
  private static final int CELLS = 4;
  private static final int SILENT = 3;

  /** 0.6 s at 10 Hz. */
  private static final int LOOKBACK = 6;

  private static final DMatrixRMaj PIXELS = Recordings.smoothNoise(FRAMES, 6, 0.1, 1);

  @TempDir Path folder;

  /** Cell k follows pixel k two frames later. The last cell never fires. */
  private static double trueRate(int cell, int frame) {
    return cell == SILENT || frame < 2 ? 0 : 0.15 * Math.exp(PIXELS.get(frame - 2, cell));
  }

  private static SpikeCounts spikes(int repeats) {
    SplittableRandom random = new SplittableRandom(0);
    short[][][] counts = new short[repeats][CELLS][FRAMES];
    for (short[][] repeat : counts) {
      for (int cell = 0; cell < CELLS; cell++) {
        for (int t = 0; t < FRAMES; t++) {
          for (double wait = random.nextExponential();
              wait < trueRate(cell, t);
              wait += random.nextExponential()) {
            repeat[cell][t]++;
          }
        }
      }
    }
    return new SpikeCounts(List.of("a", "b", "=c", "d"), counts);
  }

  private List<Object> options(SpikeCounts spikes) {
    return List.of(
        "--movie",
        Recordings.npy(folder.resolve("movie.npy"), PIXELS.data, FRAMES, 2, 3),
        "--spikes",
        Recordings.spikes(folder, spikes),
        "--rate",
        "10",
        "--set",
        "rates.epochs=20");
  }

  private Experiment glm(SpikeCounts spikes) {
    return Recordings.experiment(options(spikes)).with("target", "rates").with("model", "glm");
  }

  private static double[] read(Path array, int... shape) {
    NumericArray stored = ArrayFiles.open(Source.of(array));
    assertThat(stored.shape()).isEqualTo(shape);
    return stored.readAll(array);
  }

  @Test
  void theDefaultsPredictEachCellAndTheFilesBearOutTheScores() {
    SpikeCounts spikes = spikes(3);
    Path out = folder.resolve("out");
    assertThat(
            Cli.run("run", options(spikes), "--target", "rates", "--no-cache", "--out", out)
                .succeeded()
                .out())
        .contains(
            "5 blocks",
            "anchor on pixels",
            "3 of 4 cells",
            "1 cannot be judged, as there are too few",
            "A model can pass the ceiling");
    double[] rates = read(out.resolve("rates/main_pixels_anchor.npy"), CELLS, FRAMES);
    assertThat(IntStream.range(0, FRAMES).filter(t -> Double.isNaN(rates[t])))
        .containsExactly(0, 1, 2, 3, 4, 5);
    double[] first = Arrays.copyOfRange(rates, LOOKBACK, FRAMES);
    assertThat(
            Dense.correlation(
                first,
                IntStream.range(LOOKBACK, FRAMES).mapToDouble(t -> trueRate(0, t)).toArray()))
        .isGreaterThan(0.9);

    List<Map<String, String>> cells = Recordings.rows(out.resolve("cells.csv"));
    assertThat(cells).map(row -> row.get("cell")).containsExactly("a", "b", "'=c", "d");
    assertThat(cells.get(SILENT))
        .containsEntry("verdict", "undecidable")
        .containsEntry("spikes", "0");
    double[] recorded =
        Arrays.copyOfRange(SpikeRaster.of(spikes).meanCounts(0, trial -> true), LOOKBACK, FRAMES);
    assertThat(Double.parseDouble(cells.get(0).get("correlation")))
        .isCloseTo(Dense.correlation(first, recorded), within(1e-5));
    assertThat(Recordings.rows(out.resolve("scores.csv")))
        .filteredOn(row -> row.get("model").equals("anchor"))
        .map(row -> row.get("target"))
        .containsExactly("rates", "cells:a", "cells:b", "cells:=c", "cells:d");
    assertThat(Recordings.score(out, "anchor", "explainable_variance")).isBetween(0.8, 1.05);
    assertThat(Recordings.score(out, "clock", "bits_per_spike")).isCloseTo(0, within(0.01));
    assertThat(out.resolve("report.html")).content().contains("bits a spike", "spikes a second");
  }

  @Test
  void bitsASpikeAreTheGainInLikelihoodOverEachFoldsMeanRate() {
    SpikeCounts spikes = spikes(2);
    Evaluation all = Pipeline.run(glm(spikes)).evaluations().get(0);
    double gain = 0;
    double total = 0;
    for (int cell = 0; cell < SILENT; cell++) {
      double[] counts = SpikeRaster.of(spikes).meanCounts(cell, trial -> true);
      float[] rates = all.fits().heldOut(cell);
      for (Fold fold : all.combination().target().folds()) {
        double mean = Arrays.stream(Rows.pick(counts, fold.train())).average().orElseThrow();
        for (int t : fold.tests().get(0)) {
          gain += counts[t] * Math.log(rates[t] / mean) - rates[t] + mean;
          total += counts[t];
        }
      }
    }
    assertThat(all.score().headline().value())
        .isCloseTo(gain / total / Math.log(2), within(1e-5))
        .isGreaterThan(0.5);
  }

  @Test
  void changingABlocksSpikesChangesNoneOfItsRates() {
    SpikeCounts spikes = spikes(1);
    Supplier<float[]> rates =
        () ->
            Pipeline.run(glm(spikes).with("model", "anchor"))
                .evaluations()
                .get(0)
                .fits()
                .heldOut(1);
    float[] before = rates.get();
    Arrays.stream(spikes.counts()[0]).forEach(cell -> Arrays.fill(cell, 620, 1180, (short) 2));
    float[] after = rates.get();
    assertThat(Arrays.copyOfRange(after, 620, 1180))
        .isEqualTo(Arrays.copyOfRange(before, 620, 1180));
    assertThat(after[2000]).isNotEqualTo(before[2000]);
  }

  @Test
  void spikesThatAreShiftedAgainstTheMovieGainNothing() {
    SpikeCounts spikes = spikes(1);
    for (short[] cell : spikes.counts()[0]) {
      short[] own = cell.clone();
      IntStream.range(0, FRAMES).forEach(t -> cell[t] = own[(t + 1000) % FRAMES]);
    }
    Results results = Pipeline.run(glm(spikes).with("model", "anchor"));
    assertThat(results.headline().value()).isCloseTo(0, within(0.03));
    assertThat(results.evaluations()).noneMatch(model -> model.verdict() == Verdict.BEATS_CONTROLS);
  }

  @Test
  void aSilentCellChangesNoOtherCellsRates() {
    Function<String, float[]> rates =
        target ->
            Pipeline.run(glm(spikes(1)).with("target", target))
                .evaluations()
                .get(0)
                .fits()
                .heldOut(1);
    assertThat(rates.apply("rates")).isEqualTo(rates.apply("rates:a,b,=c"));
  }

  @Test
  void theSavedModelPredictsAllCellsAsAnArrayOrATable() throws IOException {
    Run.into(folder.resolve("out"), glm(spikes(1)));
    List<Object> predict =
        List.of(
            "predict",
            folder.resolve("out/models/rates_pixels_glm.model"),
            folder.resolve("movie.npy"),
            "--no-cache",
            "--out");
    for (String name : List.of("p.npy", "p.csv", "p.npy", "p.csv")) {
      Cli.run(predict, folder.resolve(name)).succeeded();
    }
    double[] second =
        Arrays.copyOfRange(
            read(folder.resolve("p.npy"), CELLS, FRAMES), FRAMES + LOOKBACK, 2 * FRAMES);
    assertThat(Recordings.column(folder.resolve("p.csv"), "cells:b"))
        .containsExactly(second, within(1e-6));
    assertThat(
            Dense.correlation(
                second,
                IntStream.range(LOOKBACK, FRAMES).mapToDouble(t -> trueRate(1, t)).toArray()))
        .isGreaterThan(0.9);
    Cli.run(predict, Files.writeString(folder.resolve("mine.csv"), "frame,mine\n"))
        .refused("not known to be Retigraph");
    Cli.run(predict, folder.resolve("spikes.npy")).refused("overwritten");
  }

  @ParameterizedTest
  @CsvSource({"any,1", "each,4", "count,2", "top:2,2"})
  void oneFitForEachFoldServesTheOtherTargets(String target, int targets) {
    Experiment plain =
        glm(spikes(3))
            .with("target", target)
            .with("model", "glm,ridge")
            .with("extractor", "pixels");
    Workspace cached = plain.workspace().withCache(Cache.in(folder.resolve("cache")));
    Results results =
        Run.into(
            folder.resolve("out"),
            new Experiment(cached, plain.settings(), plain.chosen(), List.of()));
    assertThat(results.targets()).hasSize(targets);
    List<Evaluation> models = results.targets().get(0).models();
    assertThat(models.get(0).verdict()).isEqualTo(Verdict.BEATS_CONTROLS);
    assertThat(models.get(0).score().headline().value())
        .isGreaterThan(models.get(1).score().headline().value() - 0.02);
    assertThat(
            results.evaluations().stream()
                .filter(model -> model.model().equals("glm"))
                .flatMap(model -> model.fits().folds().stream())
                .map(FoldResult::job)
                .distinct())
        .hasSize(4);
    assertThat(folder.resolve("out/models").toFile().list())
        .filteredOn(name -> name.contains("glm"))
        .containsExactly("rates_pixels_glm.model");
  }

  @Test
  void theCacheAndTheThreadsChangeNoRate() {
    List<Object> run = List.of("run", options(spikes(1)), "--target", "rates", "--model", "glm");
    Cli.run(run, "--no-cache", "--threads", "1", "--out", folder.resolve("plain")).succeeded();
    List<Object> cached =
        List.of(run, "--cache", folder.resolve("cache"), "--out", folder.resolve("cached"));
    Cli.run(cached).succeeded();
    assertThat(Cli.run(cached).succeeded().err())
        .contains("fits, 5", "; models, 6", "checks of final models, 1");
    for (String file : List.of("rates/main_pixels_glm.npy", "models/rates_pixels_glm.model")) {
      assertThat(folder.resolve("cached").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("plain").resolve(file));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "extractor,dog",
    "extractor,pixels+dog",
    "transform,pca:6",
    "protocol.frames,500:2000",
    "loop,true"
  })
  void otherFeaturesAndFramesServeToo(String key, String value) {
    Results results =
        Run.into(folder.resolve("out"), glm(spikes(2)).with("dog.grid", "3").with(key, value));
    assertThat(results.evaluations().get(0).verdict()).isEqualTo(Verdict.BEATS_CONTROLS);
  }

  @Test
  void defaultsFollowTheTargetUnlessTheUserHasChosen() {
    Function<Experiment, List<String>> texts =
        experiment ->
            Stream.of("model", "extractor", "pixels.window", "protocol.folds")
                .map(key -> experiment.settings().text(key, Path::toString))
                .toList();
    Experiment rates = Experiment.defaults().with("target", "rates");
    assertThat(texts.apply(rates)).containsExactly("anchor", "pixels", "1", "5");
    assertThat(texts.apply(rates.with("target", "any"))).containsExactly("bglr", "dog", "6", "10");
    assertThat(texts.apply(Experiment.defaults().with("model", "bglr,anchor")))
        .containsExactly("bglr,anchor", "auto", "1", "10");
    assertThat(
            texts.apply(
                Experiment.defaults()
                    .with("protocol.folds", "10")
                    .with("extractor", "dog")
                    .with("target", "rates")))
        .containsExactly("anchor", "dog", "1", "10");
  }

  @Test
  void aSweepOverKindsOfModelRunsAgainFromItsOwnFile() {
    Cli.run(
            "sweep",
            options(spikes(1)),
            "--set",
            "protocol.folds=2",
            "--vary",
            "model=ridge",
            "--vary",
            "model=glm",
            "--out",
            folder.resolve("first"))
        .succeeded();
    Cli.run("sweep", folder.resolve("first/experiment.yaml"), "--out", folder.resolve("second"))
        .succeeded();
    assertThat(folder.resolve("second/predictions.csv"))
        .hasSameBinaryContentAs(folder.resolve("first/predictions.csv"));
    assertThat(
            Cli.run(
                    "sweep",
                    options(spikes(1)),
                    "--target",
                    "rates",
                    "--model",
                    "glm",
                    "--vary",
                    "rates.lookback=0.1",
                    "--vary",
                    "rates.lookback=0.3",
                    "--out",
                    folder.resolve("third"))
                .succeeded()
                .out()
                .lines())
        .filteredOn(line -> line.contains("glm"))
        .hasSize(2);
  }

  @Test
  void aTargetThatNearlyAlwaysFiresPointsToRates() {
    SpikeCounts spikes = spikes(1);
    Arrays.fill(spikes.counts()[0][SILENT], 0, FRAMES - 100, (short) 1);
    assertThat(
            Cli.run(
                    "run",
                    options(spikes),
                    "--model",
                    "ridge",
                    "--extractor",
                    "pixels",
                    "--out",
                    folder.resolve("out"))
                .succeeded()
                .err())
        .containsPattern("'any' fires in 9\\d\\.\\d % of the frames.*--target rates");
  }

  @Test
  void modelsThatDoNotSuitTheTargetAreRefused() {
    Path out = folder.resolve("out");
    Cli.run("run", options(spikes(1)), "--target", "rates", "--model", "bglr", "--out", out)
        .refused("cannot predict firing rates", "--model anchor");
    Cli.run("run", options(spikes(1)), "--target", "rates:z", "--out", out).refused("no cell 'z'");
    Cli.run("run", options(spikes(1)), "--model", "ancor", "--out", out)
        .refused("Did you mean 'anchor'");
    Cli.run("fit", folder.resolve("table.csv"), "--model", "glm", "--out", out)
        .refused("predicts firing rates");
  }
}
