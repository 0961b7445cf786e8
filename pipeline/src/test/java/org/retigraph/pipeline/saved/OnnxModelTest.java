package org.retigraph.pipeline.saved;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.testing.TinyOnnx;

/** A network whose weights lie in a second file, which no setting names. */
class OnnxModelTest {
  @TempDir Path folder;

  private Path network(float gain) {
    return TinyOnnx.writeWithData(folder.resolve("net.onnx"), "net.onnx.data", gain, 1, 1, 0, 0);
  }

  private String cacheKey(float gain) {
    return Experiment.defaults()
        .with(Map.of("onnx.file", network(gain).toString()), folder)
        .stages()
        .extractorFingerprint("onnx");
  }

  @Test
  void itsWeightsAreInTheCacheKey() {
    assertThat(cacheKey(1)).isEqualTo(cacheKey(1)).isNotEqualTo(cacheKey(2));
  }

  @Test
  void noResultReplacesItsWeights() {
    Path file = TinyOnnx.writeWithData(folder.resolve("net.onnx"), "weights.npy", 1, 1, 1, 0, 0);
    Path movie = Recordings.npy(folder.resolve("movie.npy"), new double[24], 4, 2, 3);
    List<Object> extract =
        List.of("extract", movie, "--extractor", "onnx", "--set", "onnx.file=" + file, "--force");
    Cli.run(extract, "--no-cache", "--out", folder.resolve("weights.npy")).refused("weights.npy");
    Cli.run(extract, "--no-cache", "--out", folder.resolve("features.npy")).succeeded();
  }

  @Test
  void aSavedModelPredictsUntilTheWeightsChange() {
    DMatrixRMaj frames = Dense.gaussian(400, 6, new SplittableRandom(1));
    Path movie = Recordings.npy(folder.resolve("movie.npy"), frames.data, 400, 2, 3);
    Path spikes = Recordings.spikes(folder, Recordings.driven(frames, 2, 2, 3));
    Cli.run(
            "run",
            List.of("--movie", movie, "--spikes", spikes, "--rate", "20", "--no-cache", "--quiet"),
            List.of("--target", "rates", "--model", "linear", "--set", "protocol.folds=2"),
            List.of("--extractor", "onnx", "--set", "onnx.file=" + network(1)),
            List.of("--set", "onnx.output=rectified", "--out", folder.resolve("run")))
        .succeeded();
    List<Object> predict =
        List.of(
            "predict", folder.resolve("run/models/rates_onnx_linear.model"), movie, "--no-cache");
    Cli.run(predict, "--out", folder.resolve("same.csv")).succeeded();
    assertThat(folder.resolve("same.csv")).isNotEmptyFile();
    network(2);
    Cli.run(predict, "--out", folder.resolve("changed.csv")).refused("onnx.file");
  }
}
