package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.CountsFile;
import org.retigraph.pipeline.stage.split.replay.Clips;

/** Small movies of binary noise, and cells that watch them. */
abstract class NoiseExperiments {
  static final int SIDE = 4;

  @TempDir Path folder;

  final SplittableRandom random = new SplittableRandom(0);

  DMatrixRMaj noise(int frames) {
    return Clips.noise(frames, SIDE * SIDE, random);
  }

  Path movie(String name, DMatrixRMaj frames, int side) {
    return Recordings.npy(
        folder.resolve(name + ".npy"), frames.data, frames.numRows, frames.numCols / side, side);
  }

  /** Cell k fires one frame after pixel k was bright. */
  Path spikes(String name, DMatrixRMaj frames, int cells, int repeats) {
    DMatrixRMaj seen =
        Dense.rows(
            frames, IntStream.range(0, frames.numRows).map(t -> Math.max(0, t - 1)).toArray());
    Path file = folder.resolve(name + "-spikes.npy");
    CountsFile.write(Recordings.driven(seen, cells, repeats, name.hashCode()), file);
    return file;
  }

  List<Object> training(DMatrixRMaj frames) {
    return List.of(
        "--movie",
        movie("train", frames, SIDE),
        "--spikes",
        spikes("train", frames, 2, 1),
        "--rate",
        "10",
        "--extractor",
        "pixels",
        "--set",
        "pixels.window=2",
        "--model",
        "ridge",
        "--target",
        "cells:0",
        "--no-cache",
        "--quiet",
        "--out",
        folder.resolve("out"));
  }

  static Cli run(List<Object> options, Object... more) {
    return Cli.run("run", options, List.of(more));
  }

  List<Map<String, String>> scores(String stimulus, String model) {
    return Recordings.rows(folder.resolve("out/scores.csv")).stream()
        .filter(row -> row.get("stimulus").equals(stimulus) && row.get("model").equals(model))
        .toList();
  }

  double accuracy(String stimulus) {
    return Double.parseDouble(scores(stimulus, "ridge").get(0).get("balanced_accuracy"));
  }
}
