package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.util.io.Source;

/** Colour from files to results, on simulated opponent cells. */
class ColourTest {
  private static final int HERTZ = 15;

  /** By lag in frames. */
  private static final double[] COURSE = {0, 0.5, 0.75, 0.1, -0.35, -0.2};

  @TempDir Path folder;

  /** Binary noise in each plane, as (time, y, x, plane). */
  private static double[] noise(int... shape) {
    return new SplittableRandom(1)
        .ints(Arrays.stream(shape).reduce(1, Math::multiplyExact), 0, 2)
        .mapToDouble(bit -> 2 * bit - 1)
        .toArray();
  }

  /** The spikes in each frame of a cell whose Gaussian field weighs the planes as given. */
  private static double[] trueRates(double[] movie, int side, double... planes) {
    double[] weights = new double[side * side * planes.length];
    Arrays.setAll(
        weights,
        i -> {
          int pixel = i / planes.length;
          int row = pixel / side - side / 2;
          int column = pixel % side - side / 2;
          return planes[i % planes.length] * Math.exp(-(row * row + column * column) / 2.0);
        });
    double length = Math.sqrt(Arrays.stream(weights).map(weight -> weight * weight).sum());
    double[] rates = new double[movie.length / weights.length];
    for (int t = COURSE.length; t < rates.length; t++) {
      double drive = 0;
      for (int lag = 0; lag < COURSE.length; lag++) {
        for (int i = 0; i < weights.length; i++) {
          drive += COURSE[lag] * weights[i] / length * movie[(t - lag) * weights.length + i];
        }
      }
      rates[t] = 0.6 * Math.log1p(Math.exp(3 * drive - 1));
    }
    return rates;
  }

  private List<Object> options(double[] movie, double[] rates, int... shape) {
    SplittableRandom random = new SplittableRandom(2);
    short[][][] counts = new short[1][1][rates.length];
    for (int t = 0; t < rates.length; t++) {
      for (double wait = random.nextExponential();
          wait < rates[t];
          wait += random.nextExponential()) {
        counts[0][0][t]++;
      }
    }
    return List.of(
        "--movie",
        Recordings.npy(folder.resolve("movie.npy"), movie, shape),
        "--spikes",
        Recordings.spikes(folder, new SpikeCounts(List.of("0"), counts)),
        "--rate",
        HERTZ,
        "--no-cache",
        "--out",
        folder.resolve("out"));
  }

  private static double correlation(Path predicted, double[] truth) {
    double[] rates = ArrayFiles.open(Source.of(predicted)).readAll(predicted);
    int[] known = IntStream.range(0, rates.length).filter(t -> !Double.isNaN(rates[t])).toArray();
    assertThat(known).hasSizeGreaterThan(truth.length - HERTZ);
    double[] x = centred(Arrays.stream(known).mapToDouble(t -> rates[t]).toArray());
    double[] y = centred(Arrays.stream(known).mapToDouble(t -> truth[t]).toArray());
    return Dense.dot(x, y) / Math.sqrt(Dense.dot(x, x) * Dense.dot(y, y));
  }

  private static double[] centred(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(value -> value - mean).toArray();
  }

  @Test
  void theDefaultsFindABlueYellowCellAndItsModelWantsTheSamePlanes() {
    int[] shape = {3000, 4, 4, 3};
    double[] movie = noise(shape);
    double[] truth = trueRates(movie, 4, -0.5, -0.5, 1);
    assertThat(Cli.run("run", options(movie, truth, shape), "--target", "rates").succeeded().err())
        .contains("3 colour planes (red, green, blue)");
    assertThat(correlation(folder.resolve("out/rates/main_pixels_anchor.npy"), truth))
        .isGreaterThan(0.9);

    Path model = folder.resolve("out/models/rates_pixels_anchor.model");
    Path predicted = folder.resolve("predicted.npy");
    Cli.run("predict", model, folder.resolve("movie.npy"), "--no-cache", "--out", predicted)
        .succeeded();
    assertThat(correlation(predicted, truth)).isGreaterThan(0.9);
    for (int planes : new int[] {1, 2}) {
      Path other =
          Recordings.npy(folder.resolve("other.npy"), noise(40, 4, 4, planes), 40, 4, 4, planes);
      Cli.run("predict", model, other, "--no-cache", "--out", folder.resolve("none.npy"))
          .refused(planes == 1 ? "is grey" : "2 colour planes", "red, green, blue");
    }
  }

  @Test
  void aFullFieldFlickerOfTwoPlanesIsLearned() {
    double[] movie = noise(3000, 2);
    double[] truth = trueRates(movie, 1, 1, -1);
    Cli.run(
            "run",
            options(movie, truth, 3000, 2),
            "--movie-axes",
            "time,colour",
            "--target",
            "rates",
            "--model",
            "glm",
            "--set",
            "rates.epochs=30",
            "--set",
            "protocol.folds=3",
            "--set",
            "movie.colour=uv,green")
        .succeeded();
    assertThat(correlation(folder.resolve("out/rates/main_pixels_glm.npy"), truth))
        .isGreaterThan(0.9);
  }

  @Test
  void yesOrNoTargetsStayGreyUnlessAskedAndSaySo() {
    int[] shape = {900, 3, 3, 3};
    double[] movie = noise(shape);
    // This cell is blind to luma.
    List<Object> options =
        List.of(
            options(movie, trueRates(movie, 3, 0, -0.114, 0.587), shape),
            "--extractor",
            "pixels",
            "--model",
            "ridge",
            "--set",
            "protocol.folds=3");
    assertThat(Cli.run("run", options).succeeded().err())
        .contains("thrown away", "movie.colour=keep");
    assertThat(Recordings.score(folder.resolve("out"), "ridge", "auc")).isLessThan(0.6);
    Cli.run("run", options, "--set", "movie.colour=keep").succeeded();
    assertThat(Recordings.score(folder.resolve("out"), "ridge", "auc")).isGreaterThan(0.7);
  }

  @Test
  void thumbnailsTellApartFramesOfOneLuma() {
    // Both pixels have a luma of 58.7 x 0.299.
    Path movie =
        Recordings.npy(
            folder.resolve("movie.npy"), new double[] {58.7, 0, 0, 0, 29.9, 0}, 2, 1, 1, 3);
    Experiment experiment =
        Recordings.experiment(
            List.of("--movie", movie, "--target", "rates", "--set", "movie.range=0,255"));
    FeatureMatrix shown =
        new FeatureStore()
            .extract(
                new Opener(experiment.workspace().resources()).stimuli(experiment).first().shown());
    assertThat(shown.byStimulus().get(0).toMatrix().data)
        .containsExactly(new double[] {58.7, 0, 0, 0, 29.9, 0}, within(1e-4));
  }
}
