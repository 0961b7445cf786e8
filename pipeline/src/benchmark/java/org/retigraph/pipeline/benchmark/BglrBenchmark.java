package org.retigraph.pipeline.benchmark;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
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
import org.retigraph.model.bglr.Bglr;
import org.retigraph.model.bglr.BglrSettings;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.graph.Graphs;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.metric.MetricLearner;
import org.retigraph.model.transform.Stride;
import org.retigraph.model.transform.Units;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.testing.ReferenceData;

/** B-GLR on one thread: the case that the author's code was timed on, and growth with size. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class BglrBenchmark {
  private static final double OPTIMUM = 455.0308;

  /** Every tenth slowfast feature of 300 frames, unscaled, on a complete graph. */
  @State(Scope.Benchmark)
  public static class Salamander {
    Examples examples;

    @Setup
    public void read() {
      RunLog log = new RunLog();
      TextTable table =
          TextTable.read(ReferenceData.file("reference/model/bglr_benchmark_frames.csv"));
      int[] frames =
          IntStream.range(0, table.rowCount()).map(row -> (int) table.number(row, 0)).toArray();
      Experiment experiment =
          Experiment.defaults()
              .with("features", ReferenceData.file("data/salamander/slowfast.npy").toString());
      OpenStimulus slowfast =
          new Opener(experiment.workspace().resources()).stimuli(experiment).first();
      Vectors all = new FeatureStore().extract(slowfast.featureSets().get(0)).byFrame();
      Vectors tenth = new Stride(10).fit(all, Units.ofRuns(all.width())).apply(all);
      SpikeCounts spikes =
          SpikeFiles.open(
                  Source.of(ReferenceData.file("data/salamander/spikes113.mat")),
                  Optional.of(Names.parse("cell,repeat,time")),
                  SpikeSettings.DEFAULT,
                  log)
              .perFrame(all.count(), Optional.empty());
      Labels labels =
          new SpikeRaster(List.of(spikes), Optional.of(1))
              .anyOf(Rows.all(spikes.cells().size()))
              .labels(frames);
      examples =
          Examples.of(Nodes.of(Vectors.of(tenth.read(frames))), labels)
              .withEdges(Graphs.complete(frames.length));
    }
  }

  /** Gaussian features, of which one drives the label. */
  @State(Scope.Benchmark)
  public static class Simulated {
    @Param({"3000x100", "30000x100", "3000x1000"})
    public String nodesByFeatures;

    Examples examples;

    @Setup
    public void draw() {
      int[] size =
          Arrays.stream(nodesByFeatures.split("x", 2)).mapToInt(Integer::parseInt).toArray();
      DMatrixRMaj features = Dense.gaussian(size[0], size[1], new SplittableRandom(0));
      examples =
          Examples.of(
              Nodes.of(Vectors.of(features)),
              new Labels(
                  IntStream.range(0, size[0])
                      .mapToDouble(row -> features.get(row, 0) > 0.5 ? 1 : 0)
                      .toArray()));
    }
  }

  @Benchmark
  public SolverReport authorsCase(Salamander data) {
    SolverReport report = solve(BglrSettings.withMu(30), data.examples);
    if (!report.converged() || Math.abs(report.objective() / OPTIMUM - 1) > 1e-3) {
      throw new IllegalStateException("not within 0.1 % of the optimum: " + report);
    }
    return report;
  }

  @Benchmark
  public SolverReport growth(Simulated data) {
    return solve(
        new BglrSettings(
            Optional.empty(),
            Optional.of(0.8),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            BglrSettings.Preset.DEFAULT),
        data.examples);
  }

  private static SolverReport solve(BglrSettings settings, Examples examples) {
    try (MetricLearner.Solutions solutions =
        new Bglr(settings, Optional.empty()).start(examples, Trainer.Effort.FULL, 0)) {
      return solutions.solve(0).report();
    }
  }
}
