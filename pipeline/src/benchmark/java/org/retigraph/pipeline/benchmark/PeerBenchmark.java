package org.retigraph.pipeline.benchmark;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.nn.convolutional.Conv3d;
import ai.djl.nn.norm.BatchNorm;
import ai.djl.nn.pooling.Pool;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.retigraph.extractors.torch.Torch;

/** Other programs' ways of doing our work, on the same machine and on one thread. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 2)
public class PeerBenchmark {
  private NDManager manager;
  private NDArray window;
  private NDArray kernels;

  @Setup
  public void draw() {
    manager = Torch.newManager();
    window = manager.randomNormal(new Shape(1, 3, 32, 256, 256));
    kernels = manager.randomNormal(new Shape(8, 3, 5, 7, 7));
  }

  /** PyTorch on the bare stem of slowfast's fast pathway, for one whole window that is ready. */
  @Benchmark
  public long slowfastStem() {
    try (NDManager temporary = manager.newSubManager()) {
      temporary.tempAttachAll(window, kernels);
      NDArray zeros = temporary.zeros(new Shape(8));
      NDArray ones = temporary.ones(new Shape(8));
      NDArray convolved =
          Conv3d.conv3d(window, kernels, null, new Shape(1, 2, 2), new Shape(2, 3, 3)).head();
      NDArray rectified =
          Activation.relu(
              BatchNorm.batchNorm(convolved, zeros, ones, ones, zeros, 1, 0.9f, 1e-5f, false)
                  .head());
      return Pool.maxPool3d(
              rectified, new Shape(1, 3, 3), new Shape(1, 2, 2), new Shape(0, 1, 1), false)
          .size();
    }
  }

  @TearDown
  public void close() {
    manager.close();
  }
}
