package org.retigraph.pipeline.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.input.spikes.CountsFile;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Plan;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.util.io.Folders;
import org.retigraph.testing.ReferenceData;

/** One fold of a model of firing rates, on one thread. A fit is long, so each is timed alone. */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 2)
@Fork(1)
public class RateBenchmark {
  /** The real checkerboard recording: 177 cells, with the last fifth of 36,000 frames held out. */
  @State(Scope.Benchmark)
  public static class Checkerboard {
    @Param({"anchor", "cnn", "glm"})
    public String model;

    Job job;

    @Setup
    public void open() {
      Path file = ReferenceData.file("data/checkerboard/coarse.npz");
      job =
          lastFold(
              Map.of(
                  "movie",
                  file + ":movie",
                  "spikes",
                  file + ":counts",
                  "spike-axes",
                  "time,cell",
                  "model",
                  model));
    }
  }

  /** Simulated cells that watch binary noise of 16 x 16 pixels. */
  @State(Scope.Benchmark)
  public static class Simulated {
    @Param({"20000x50", "200000x50", "20000x500"})
    public String framesByCells;

    Job job;

    @Setup
    public void simulate() throws IOException {
      int[] size = Arrays.stream(framesByCells.split("x", 2)).mapToInt(Integer::parseInt).toArray();
      SplittableRandom random = new SplittableRandom(0);
      byte[] pixels = new byte[size[0] * 256];
      IntStream.range(0, pixels.length)
          .forEach(i -> pixels[i] = (byte) (random.nextBoolean() ? 255 : 0));
      short[][][] counts = new short[1][size[1]][size[0]];
      for (int cell = 0; cell < size[1]; cell++) {
        int centre = random.nextInt(255);
        for (int t = 3; t < size[0]; t++) {
          boolean dark =
              pixels[(t - 3) * 256 + centre] == 0 && pixels[(t - 3) * 256 + centre + 1] == 0;
          counts[0][cell][t] = (short) (random.nextDouble() < (dark ? 0.3 : 0.02) ? 1 : 0);
        }
      }
      Path folder = Files.createTempDirectory("retigraph-benchmark");
      Path movie =
          Files.write(folder.resolve("movie.npy"), NpyHeader.encode("|u1", size[0], 16, 16));
      Files.write(movie, pixels, StandardOpenOption.APPEND);
      CountsFile.write(SpikeCounts.numbered(counts), folder.resolve("spikes.npy"));
      job =
          lastFold(
              Map.of("movie", movie.toString(), "spikes", folder.resolve("spikes.npy").toString()));
      for (Path file : Folders.files(folder)) {
        Files.delete(file);
      }
      Files.delete(folder);
    }
  }

  private static Job lastFold(Map<String, String> inputs) {
    Experiment experiment =
        Experiment.defaults(Workspace.standard().withCache(Cache.NONE))
            .with("target", "rates")
            .with("rate", "30")
            .with(inputs, Path.of(""));
    List<Job> jobs =
        Plan.jobs(Pipeline.plan(List.of(experiment), experiment.workspace().resources()));
    return jobs.get(jobs.size() - 1);
  }

  private static FoldResult fit(Job job) {
    return job.fit(
        new SharedWork(), share -> {}, Workspace.standard().withCache(Cache.NONE).resources());
  }

  @Benchmark
  public Object checkerboard(Checkerboard data) {
    return fit(data.job);
  }

  @Benchmark
  public Object growth(Simulated data) {
    return fit(data.job);
  }
}
