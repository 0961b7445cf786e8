package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.population.ArrayRecording;
import org.retigraph.model.population.PopulationModel;
import org.retigraph.model.population.PopulationScores;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;

/** The API on arrays is held to the command line, which gets the same arrays as files. */
class PopulationModelParityTest {
  @TempDir Path folder;

  /** Each of three cells fires two frames after its own pixel of 3 x 4 was bright. */
  private static ArrayRecording simulated(int frames, int trials, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[][][] movie = new float[frames][3][4];
    int[][][] counts = new int[trials][3][frames];
    for (int t = 0; t < frames; t++) {
      for (int pixel = 0; pixel < 12; pixel++) {
        movie[t][pixel / 4][pixel % 4] = random.nextFloat();
      }
      for (int k = 0; k < 3 * trials && t >= 2; k++) {
        int cell = k % 3;
        counts[k / 3][cell][t] =
            random.nextDouble() < Math.pow(movie[t - 2][cell][cell], 3) ? 1 : 0;
      }
    }
    Arrays.fill(counts[0][1], 100, 200, ArrayRecording.NOT_OBSERVED);
    return new ArrayRecording(movie, counts, 10);
  }

  private Path movie(String name, ArrayRecording recording) {
    double[] values =
        IntStream.range(0, 12 * recording.frames())
            .mapToDouble(i -> recording.movie()[i / 12][i % 12 / 4][i % 4])
            .toArray();
    return Recordings.npy(folder.resolve(name + "-movie.npy"), values, recording.frames(), 3, 4);
  }

  private Path counts(String name, ArrayRecording recording) {
    double[] values =
        Arrays.stream(recording.counts())
            .flatMap(Arrays::stream)
            .flatMapToInt(Arrays::stream)
            .mapToDouble(count -> count == ArrayRecording.NOT_OBSERVED ? Double.NaN : count)
            .toArray();
    int trials = recording.counts().length;
    return Recordings.npy(folder.resolve(name + ".npy"), values, trials, 3, recording.frames());
  }

  /** Only {@code linear} has no use for the seed, which a run derives in its own way. */
  @ParameterizedTest
  @CsvSource({"linear,1e-5", "anchor,0.03"})
  void heldOutScoresAreThoseOfATestStimulus(String model, double tolerance) {
    ArrayRecording training = simulated(3000, 1, 1);
    ArrayRecording test = simulated(600, 3, 2);
    Path out = folder.resolve("out");
    Cli.run(
            "run",
            "--target",
            "rates",
            "--model",
            model,
            "--rate",
            "10",
            "--no-cache",
            "--movie",
            movie("main", training),
            "--spikes",
            counts("main", training),
            "--spike-axes",
            "repeat,cell,time",
            "--test-movie",
            movie("test", test),
            "--test-spikes",
            counts("test", test),
            "--test-spike-axes",
            "repeat,cell,time",
            "--set",
            "protocol.folds=2",
            "--out",
            out)
        .succeeded();
    var row =
        Recordings.rows(out.resolve("scores.csv")).stream()
            .filter(own -> own.get("model").equals(model) && own.get("stimulus").equals("test"))
            .findFirst()
            .orElseThrow();
    PopulationScores.Score score = PopulationModel.fit(training, model).score(test).all();
    assertThat(score.bitsPerSpike())
        .isGreaterThan(0.5)
        .isCloseTo(Double.parseDouble(row.get("bits_per_spike")), within(tolerance));
    assertThat(score.correlation())
        .isCloseTo(Double.parseDouble(row.get("correlation")), within(tolerance));
  }
}
