package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.trains.Rung;
import org.retigraph.model.trains.Stretch;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.rate.RateChain;
import org.retigraph.pipeline.util.io.CsvFile;

/** Simulated refractory cells under a small movie. Cell b tends to fire 4 ms after cell a. */
class SpikeTrainsTest {
  private static final int FRAMES = 2400;
  private static final int HERTZ = 50;
  private static final int BINS = 10;
  private static final List<String> IDS = List.of("a", "b", "<c>");
  private static final String FULL = "linear+history+coupling";
  private static final DMatrixRMaj PIXELS = Recordings.smoothNoise(FRAMES, 6, 2, 1);

  @TempDir static Path folder;
  private static Path movie;
  private static Path out;
  private static Path model;
  private static String printed;

  private record Spike(int cell, int repeat, double time) {}

  private static List<Spike> spikes(int repeats) {
    SplittableRandom random = new SplittableRandom(2);
    List<Spike> spikes = new ArrayList<>();
    for (int repeat = 0; repeat < repeats; repeat++) {
      int[] last = {-99, -99, -99};
      for (int bin = 0; bin < FRAMES * BINS; bin++) {
        boolean driven = bin - last[0] == 2;
        for (int cell = 0; cell < last.length; cell++) {
          double chance =
              0.03 * Math.exp(PIXELS.get(bin / BINS, cell)) * (cell == 1 && driven ? 6 : 1);
          if (bin - last[cell] > 3 && random.nextDouble() < chance) {
            last[cell] = bin;
            spikes.add(
                new Spike(cell, repeat, (bin + random.nextDouble(0.05, 0.95)) / BINS / HERTZ));
          }
        }
      }
    }
    return spikes;
  }

  private static List<Object> options(String name, List<Spike> spikes) throws IOException {
    Path file = folder.resolve(name + ".csv");
    try (CsvFile csv = new CsvFile(file, "cell", "repeat", "time_s")) {
      spikes.forEach(own -> csv.row(IDS.get(own.cell), own.repeat, own.time));
    }
    return options(file);
  }

  private static List<Object> options(Path spikes) {
    return List.of(
        "--movie",
        movie,
        "--rate",
        HERTZ,
        "--spikes",
        spikes,
        "--target",
        "spike-trains",
        "--model",
        "linear",
        "--set",
        "rates.lookback=0.04",
        "--set",
        "protocol.folds=2");
  }

  private static Cli run(List<Object> options, Path into, Object... more) {
    return Cli.run(
        "run",
        options,
        "--out",
        into,
        "--cache",
        folder.resolve("cache"),
        "--quiet",
        List.of(more));
  }

  private static Cli sample(Path saved, Path into, Object... more) {
    return Cli.run("sample", saved, movie, "--out", into, "--no-cache", "--quiet", List.of(more));
  }

  private static double bits(Path run, String name) {
    return Recordings.score(run, name, "bits_per_spike");
  }

  @BeforeAll
  static void fit() throws IOException {
    movie = Recordings.npy(folder.resolve("movie.npy"), PIXELS.data, FRAMES, 2, 3);
    out = folder.resolve("out");
    model = out.resolve("models/spike-trains_pixels_linear.model");
    printed = run(options("spikes", spikes(1)), out).succeeded().out();
  }

  @Test
  void scoresComeAsALadderThatKeepsThoseThatReadSpikesApart() {
    assertThat(bits(out, "linear")).isGreaterThan(0.2);
    assertThat(bits(out, "linear+history"))
        .isGreaterThan(bits(out, "linear") + 0.15)
        .isGreaterThan(bits(out, "history") + 0.15);
    assertThat(bits(out, FULL)).isGreaterThan(bits(out, "linear+history") + 0.02);
    assertThat(Recordings.score(out, "linear", "difference")).isZero();
    assertThat(Recordings.score(out, FULL, "difference")).isZero();
    assertThat(Recordings.score(out, "linear+history", "difference_high")).isNegative();
    List<Map<String, String>> rows = Recordings.rows(out.resolve("scores.csv"));
    assertThat(rows)
        .filteredOn(row -> row.get("model").equals(FULL))
        .allMatch(
            row -> row.get("verdict").equals("beats-controls") && row.get("correlation").isEmpty())
        .extracting(row -> row.get("target"))
        .containsExactlyInAnyOrder("spike-trains", "cells:a", "cells:b", "cells:<c>");
    assertThat(printed)
        .contains("gain over the rung below", "bins of 2 ms", "verdict against history");
  }

  @Test
  void theOneEdgeIsListedAndDrawn() {
    assertThat(Recordings.rows(out.resolve("coupling.csv")))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row)
                  .containsEntry("from", "a")
                  .containsEntry("to", "b")
                  .containsEntry("duplicate", "false");
              assertThat(Double.parseDouble(row.get("peak_ms"))).isBetween(2.0, 6.0);
              assertThat(Double.parseDouble(row.get("weight"))).isPositive();
              assertThat(Double.parseDouble(row.get("sampled_correlation"))).isPositive();
            });
    assertThat(
            Stream.of(
                "coupling",
                "ladder",
                "intervals",
                "fano-factors",
                "firing-together",
                "noise-correlations",
                "cross-correlogram"))
        .allMatch(name -> Files.exists(out.resolve("figures/" + name + ".svg")));
    assertThat(Recordings.text(out.resolve("report.html")))
        .contains("The graph of cells", "without seeing any")
        .doesNotContain("<c>");
    assertThat(out.resolve("experiment.yaml")).content().contains("trains.bin");
  }

  @Test
  void theFirstStageIsThatOfARunOnRatesAndGivesPoissonSamples() {
    Path rates = folder.resolve("rates");
    List<Object> options = new ArrayList<>(options(folder.resolve("spikes.csv")));
    options.set(options.indexOf("spike-trains"), "rates");
    assertThat(run(options, rates).succeeded().err()).contains("models, 3");
    assertThat(rates.resolve("rates/main_pixels_linear.npy"))
        .hasSameBinaryContentAs(out.resolve("rates/main_pixels_linear.npy"));
    assertThat(rates.resolve("coupling.csv")).doesNotExist();
    Path drawn = folder.resolve("poisson.csv");
    assertThat(sample(rates.resolve("models/rates_pixels_linear.model"), drawn).succeeded().out())
        .contains("Poisson");
    assertThat(Recordings.rows(drawn).size() / (double) spikes(1).size()).isCloseTo(1, within(0.1));
  }

  @Test
  void samplesAreSeededAndRunReadsThemBack() {
    Path drawn = folder.resolve("drawn.csv");
    Path again = folder.resolve("again.csv");
    sample(model, drawn, "--trials", 3, "--seed", 4, "--threads", 1).succeeded();
    sample(model, again, "--trials", 3, "--seed", 4, "--threads", 2).succeeded();
    assertThat(again).hasSameBinaryContentAs(drawn).content().startsWith("cell,repeat,time_s\n");
    sample(model, again, "--trials", 3, "--seed", 5).succeeded();
    assertThat(Recordings.text(again)).isNotEqualTo(Recordings.text(drawn));
    assertThat(Recordings.rows(drawn).size() / 3.0 / spikes(1).size()).isCloseTo(1, within(0.1));

    Path back = folder.resolve("back");
    run(options(drawn), back, "--protocol", "trials").succeeded();
    assertThat(bits(back, FULL)).isCloseTo(bits(out, FULL), within(0.2));
    assertThat(Recordings.rows(back.resolve("coupling.csv")))
        .extracting(row -> row.get("from") + row.get("to"))
        .containsExactly("ab");
  }

  /** The spike moves within its frame, so no count by frame changes. */
  @ParameterizedTest
  @ValueSource(strings = {"blocked", "trials"})
  void aHeldOutSpikeChangesOnlyItsFoldsLaterPredictionsAndNotItsModel(String protocol)
      throws IOException {
    List<Spike> spikes = spikes(2);
    List<Spike> moved = new ArrayList<>(spikes);
    Spike own =
        spikes.stream()
            .filter(one -> one.time > 10 && one.time * HERTZ % 1 > 0.3)
            .findFirst()
            .orElseThrow();
    int frame = (int) (own.time * HERTZ);
    moved.set(spikes.indexOf(own), new Spike(own.cell, own.repeat, (frame + 0.05) / HERTZ));
    List<FoldResult> fits = new ArrayList<>();
    List<List<Job>> jobs = new ArrayList<>();
    for (List<Spike> one : List.of(spikes, moved)) {
      Experiment experiment =
          Recordings.experiment(options(protocol + fits.size(), one)).with("protocol", protocol);
      Resources resources = experiment.workspace().resources();
      jobs.add(Plan.jobs(Pipeline.plan(List.of(experiment), resources)));
      fits.add(jobs.get(fits.size()).get(0).fit(new SharedWork(), share -> {}, resources));
    }
    assertThat(fits.get(0).key()).isEqualTo(fits.get(1).key());
    assertThat(fits.get(0).states()).usingRecursiveComparison().isEqualTo(fits.get(1).states());
    for (int fold = 0; fold < 2; fold++) {
      assertThat(jobs.get(0).get(fold).key()).isNotEqualTo(jobs.get(1).get(fold).key());
    }
    int[] frames = fits.get(0).job().fold().tests().get(0);
    int output = fits.get(0).job().response().ids().indexOf(IDS.get(own.cell));
    assertThat(
            Arrays.mismatch(
                fits.get(0).gain(Rung.COUPLING, 0, output),
                fits.get(1).gain(Rung.COUPLING, 0, output)))
        .isEqualTo(Arrays.binarySearch(frames, frame));
  }

  @Test
  void countsByFrameAreModelledByFrameAndTheResultSaysSo() {
    SpikeCounts counts = Recordings.driven(PIXELS, 3, 2, 1);
    Arrays.fill(counts.counts()[0][1], 100, 1500, SpikeCounts.MISSING);
    Arrays.stream(counts.counts()).forEach(repeat -> Arrays.fill(repeat[2], (short) 0));
    Path coarse = folder.resolve("coarse");
    Cli cli = run(options(Recordings.spikes(folder, counts)), coarse).succeeded();
    assertThat(cli.out()).contains("by frame, that is in bins of 20 ms");
    assertThat(cli.err()).contains("modelled by frame");
    assertThat(bits(coarse, FULL)).isCloseTo(bits(coarse, "linear"), within(0.1));
    assertThat(Recordings.rows(coarse.resolve("coupling.csv"))).isEmpty();
    Path drawn = folder.resolve("coarse.csv");
    sample(coarse.resolve("models/spike-trains_pixels_linear.model"), drawn).succeeded();
    assertThat(drawn).content().endsWith("\n2,0,\n");
  }

  @Test
  void binsFollowTheSettingAndAnyGridOfTheTimes() throws IOException {
    List<Spike> rounded =
        spikes(1).stream()
            .map(own -> new Spike(own.cell, 0, (Math.floor(own.time * 600) + 0.5) / 600))
            .toList();
    Experiment free = Recordings.experiment(options(folder.resolve("spikes.csv")));
    assertThat(
            Stream.of(
                free.with("trains.bin", "4"), Recordings.experiment(options("grid", rounded))))
        .map(own -> Plan.jobs(Pipeline.plan(List.of(own), own.workspace().resources())).get(0))
        .map(job -> ((RateChain) job.chain()).bins().orElseThrow().perFrame())
        .containsExactly(5, 12);
  }

  @Test
  void aCoarseClockGivesNoEdgesAndIdsThatSamplesChangeAreNoted() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    List<String> ids = List.of("-c", "-3", "d");
    StringBuilder table = new StringBuilder("cell,time_s\n");
    for (int cell = 0; cell < ids.size(); cell++) {
      for (int tick = 0; tick * 7 < FRAMES * 20; tick++) {
        if (random.nextDouble() < 0.1 * Math.exp(PIXELS.get(tick * 7 / 20, cell))) {
          table.append(ids.get(cell)).append(',').append(tick * 7 / 1000.0).append('\n');
        }
      }
    }
    Path ticks = folder.resolve("ticks");
    Cli cli =
        run(options(Files.writeString(folder.resolve("ticks.csv"), table)), ticks).succeeded();
    assertThat(cli.err()).contains("steps of 7.00 ms");
    assertThat(Recordings.rows(ticks.resolve("coupling.csv"))).isEmpty();
    assertThat(bits(ticks, FULL)).isCloseTo(bits(ticks, "linear+history"), within(0.005));
    Path drawn = folder.resolve("guarded.csv");
    assertThat(
            sample(ticks.resolve("models/spike-trains_pixels_linear.model"), drawn)
                .succeeded()
                .err())
        .contains("back with it: -c.");
    assertThat(drawn).content().contains("\n'-c,", "\n-3,");
  }

  @Test
  void theSavedModelAlsoPredictsRatesAndIsExplained() {
    assertThat(ModelFile.read(model).card().version()).isEqualTo(2);
    Path scores = folder.resolve("scored.csv");
    Cli.run(
            "predict",
            model,
            movie,
            "--spikes",
            folder.resolve("spikes.csv"),
            "--out",
            folder.resolve("p.npy"),
            "--scores",
            scores,
            "--no-cache")
        .succeeded();
    assertThat(Recordings.rows(scores).get(0)).containsEntry("target", "rates");
    Cli.run("explain", model, "--out", folder.resolve("explained")).succeeded();
  }

  @Test
  void aModelOfFormatTwoStillPredictsTheSame() throws IOException {
    Path samples = Recordings.root().resolve("pipeline/src/test/resources/formats/model-2");
    Path old = samples.resolve("spike-trains.model");
    float[][] rates = {{0.1f, 0.9f, 0.3f}, {0.4f, 0.2f, 0.6f}, {0.5f, 0.1f, 0.1f}};
    Stretch stretch = Stretch.observed(rates, new int[][] {{3, 14}, {5}, {}});
    TrainModel trains = ModelFile.read(old).trains().orElseThrow();
    double[] intensities =
        Stream.of(Rung.values())
            .flatMapToDouble(
                rung -> Arrays.stream(Floats.widen(trains.intensities(stretch, rung)[1])))
            .toArray();
    assertThat(intensities)
        .containsExactly(
            Recordings.column(samples.resolve("spike-trains.csv"), "intensity"), within(1e-5));
    assertThat(sample(old, folder.resolve("old.csv")).succeeded().out())
        .contains("3 cells", "with history and coupling");
  }

  @Test
  void whatCannotBeDoneIsRefused() {
    Path none = folder.resolve("none");
    Path counts = Recordings.spikes(folder, Recordings.driven(PIXELS, 2, 1, 1));
    run(options(counts), none, "--protocol", "thesis").refused("no history");
    run(options(counts), none, "--set", "trains.bin=0").refused("milliseconds");
    List<Object> plain = List.of("--movie", movie, "--spikes", counts, "--target", "spike-trains");
    run(plain, none).refused("--rate");
    run(plain, none, "--model", "ridge").refused("cannot predict");
    run(List.of("--images", movie, "--spikes", counts, "--target", "spike-trains"), none)
        .refused("no time");
    sample(model, folder.resolve("none.csv"), "--trials", 0).refused("--trials");
    sample(model, movie).refused(movie.toString());
    Path label = Recordings.root().resolve("pipeline/src/test/resources/formats/dog-1.model");
    sample(label, folder.resolve("none.csv")).refused("no firing rates");
  }
}
