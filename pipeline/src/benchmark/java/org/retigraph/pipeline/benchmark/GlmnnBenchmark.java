package org.retigraph.pipeline.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.retigraph.model.SolverReport;
import org.retigraph.model.Trainer;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.glmnn.Glmnn;
import org.retigraph.model.glmnn.GlmnnSettings;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.graph.Partners;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.metric.MetricLearner;

/** The time that {@code glmnn-sdp} takes to prove a gap of 0.1 %, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@Fork(1)
public class GlmnnBenchmark {
  /** The reference case of 300 nodes and 64 features, or 1000 generated nodes with 400 features. */
  @Param({"large", "1000x400"})
  public String problem;

  private Examples examples;

  @Setup(Level.Trial)
  public void prepare() throws IOException {
    Blas.load();
    examples = problem.equals("large") ? reference() : generated(1000, 400);
  }

  @Benchmark
  public SolverReport warm() {
    Glmnn learner = new Glmnn(Glmnn.Method.SDP, GlmnnSettings.withMu(0), Optional.empty());
    try (MetricLearner.Solutions solutions = learner.start(examples, Trainer.Effort.FULL, 0)) {
      SolverReport report = solutions.solve(0).report();
      if (!report.converged()) {
        throw new IllegalStateException("the solver stopped short: " + report);
      }
      return report;
    }
  }

  /** The first solve in a new JVM. */
  @Benchmark
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  @Fork(3)
  public SolverReport cold() {
    return warm();
  }

  private static Examples reference() throws IOException {
    Path folder =
        Optional.ofNullable(System.getenv("RETIGRAPH_SHARED"))
            .map(Path::of)
            .orElse(Path.of(System.getProperty("retigraph.root", "."), "..", "shared"))
            .resolve("reference/model/large");
    Edges.Builder edges = new Edges.Builder();
    for (double[] edge : table(folder.resolve("edges_train.csv"))) {
      edges.add((int) edge[0], (int) edge[1]);
    }
    // The columns are time, label and features.
    double[][] rows = table(folder.resolve("train.csv"));
    DMatrixRMaj features =
        CommonOps_DDRM.extract(new DMatrixRMaj(rows), 0, rows.length, 2, rows[0].length);
    Labels labels = new Labels(Arrays.stream(rows).mapToDouble(row -> (row[1] + 1) / 2).toArray());
    return Examples.of(Nodes.of(Vectors.of(features)), labels).withEdges(edges.build());
  }

  private static double[][] table(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .skip(1)
        .map(line -> Arrays.stream(line.split(",")).mapToDouble(Double::parseDouble).toArray())
        .toArray(double[][]::new);
  }

  /** Correlated features and noisy labels, joined in time at the reference cases' degree. */
  private static Examples generated(int count, int width) {
    SplittableRandom random = new SplittableRandom(0);
    DMatrixRMaj sources = Dense.gaussian(count, width, random);
    Nodes nodes = Nodes.of(Vectors.of(Blas.times(sources, Dense.gaussian(width, width, random))));
    double[] labels = new double[count];
    Arrays.setAll(labels, i -> sources.get(i, 0) + random.nextGaussian() > 0 ? 1 : 0);
    return Examples.of(nodes, new Labels(labels))
        .withEdges(Graphs.byTime(Partners.any(count), nodes.times(), 8));
  }
}
