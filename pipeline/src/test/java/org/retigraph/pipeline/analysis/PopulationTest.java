package org.retigraph.pipeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.Information;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.study.Run;

class PopulationTest {
  @TempDir Path folder;

  /** Cell k follows signal {@code k % groups}, and one of its own as strongly as {@code own}. */
  private static DMatrixRMaj drives(DMatrixRMaj signals, int groups, int cells, double own) {
    DMatrixRMaj drives = Recordings.smoothNoise(signals.numRows, cells, 3, 7);
    for (int at = 0; at < drives.data.length; at++) {
      drives.data[at] =
          (own * drives.data[at] + signals.get(at / cells, at % cells % groups))
              / Math.hypot(1, own);
    }
    return drives;
  }

  @Test
  void plantedGroupsAreRecoveredAndASilentCellIsLeftOut() {
    SpikeCounts spikes =
        Recordings.driven(drives(Recordings.smoothNoise(1500, 4, 3, 0), 4, 41, 1.2), 41, 4, 0);
    Arrays.stream(spikes.counts()).forEach(repeat -> Arrays.fill(repeat[40], (short) 0));
    Cli.run(
            "cells",
            "--spikes",
            Recordings.spikes(folder, spikes),
            "--groups",
            "4",
            "--out",
            folder.resolve("out"))
        .succeeded();
    List<Map<String, String>> rows = Recordings.rows(folder.resolve("out/cells.csv"));
    int[] found =
        rows.stream().limit(40).mapToInt(row -> Integer.parseInt(row.get("group"))).toArray();
    assertThat(
            CellSurvey.adjustedRandIndex(
                found, IntStream.range(0, 40).map(cell -> cell % 4).toArray()))
        .isGreaterThanOrEqualTo(0.9);
    assertThat(rows.get(40))
        .containsEntry("rate", "0.0")
        .containsEntry("information", "0.0")
        .containsEntry("group", "")
        .containsEntry("rank", "41");
    assertThat(Double.parseDouble(rows.get(0).get("low_pass"))).isGreaterThan(0.25);
  }

  @Test
  void indexAndInformationMatchWorkedExamples() {
    assertThat(CellSurvey.adjustedRandIndex(new int[] {0, 0, 1, 2}, new int[] {5, 5, 1, 1}))
        .isCloseTo(4.0 / 7, within(1e-12));
    assertThat(Information.of(new double[] {0, 0, 0, 0.8})).isCloseTo(2, within(1e-12));
  }

  @Test
  void eachCellGetsItsOwnModelAndASilentOneStopsNoOther() {
    DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, 6, 2, 0);
    SpikeCounts spikes = Recordings.driven(features, 6, 3, 0);
    Arrays.stream(spikes.counts()).forEach(repeat -> Arrays.fill(repeat[2], (short) 0));
    Results results =
        Run.into(
            folder.resolve("out"),
            Recordings.experiment(Recordings.features(folder, features, spikes))
                .with("target", "each")
                .with("bglr.mu-fraction", "0.6"));
    assertThat(
            results.evaluations().stream()
                .map(Evaluation::verdict)
                .map(Verdict.BEATS_CONTROLS::equals))
        .containsExactly(true, true, false, true, true, true);
    assertThat(results.evaluations().get(2).verdict()).isEqualTo(Verdict.UNDECIDABLE);
    assertThat(folder.resolve("out/models").toFile().list()).hasSize(5);
  }

  @Test
  void smoothNoiseIsCalledBetterThanChanceForAtMostOneCellInTwenty() {
    SpikeCounts spikes = Recordings.driven(Recordings.smoothNoise(1200, 40, 8, 1), 40, 3, 0);
    Results results =
        Pipeline.run(
            Recordings.experiment(
                    Recordings.features(folder, Recordings.smoothNoise(1200, 8, 20, 2), spikes))
                .with("target", "each")
                .with("model", "ridge"));
    assertThat(results.evaluations())
        .filteredOn(model -> model.verdict() == Verdict.BEATS_CONTROLS)
        .hasSizeLessThanOrEqualTo(2);
    assertThat(results.evaluations())
        .filteredOn(model -> model.verdict() == Verdict.NO_BETTER)
        .hasSizeGreaterThan(30);
  }

  @Test
  void theCountAndThePatternArePredictedBelowTheirCeilings() {
    DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, 4, 2, 0);
    List<Object> options =
        Recordings.features(
            folder, features, Recordings.driven(drives(features, 2, 8, 0.3), 8, 6, 0));
    Results results =
        Run.into(
            folder.resolve("out"),
            Recordings.experiment(options)
                .with("target", "count")
                .with("model", "bglr,ridge,ln")
                .with("population.components", "2"));
    assertThat(results.targets().stream().map(TargetResult::name))
        .containsExactly("count", "pattern");
    for (TargetResult target : results.targets()) {
      double ceiling = target.control("ceiling").orElseThrow().headline().value();
      assertThat(target.models())
          .allSatisfy(
              model -> assertThat(model.score().headline().value()).isBetween(0.45, ceiling));
      assertThat(target.control("majority").orElseThrow().headline().value()).isBetween(-0.1, 0.0);
    }
    Cli.run(
            "predict",
            folder.resolve("out/models/count_features_ln.model"),
            options.get(1),
            "--out",
            folder.resolve("p.csv"))
        .succeeded();
    assertThat(
            Arrays.stream(Recordings.column(folder.resolve("p.csv"), "score")).max().orElseThrow())
        .isBetween(4.0, 8.0);
  }

  @Test
  void relatedCellsAreThoseOfTheSameGroup() {
    SpikeRaster population =
        SpikeRaster.of(
            Recordings.driven(drives(Recordings.smoothNoise(900, 2, 3, 0), 2, 12, 0.5), 12, 4, 0));
    int[] frames = Rows.all(900);
    TrainingLabels labels =
        TrainingLabels.of(population.anyOf(0), frames, new PopulationSettings(10, false, 0));
    assertThat(labels.related().stream().map(task -> task.labels().shares()))
        .containsExactly(
            IntStream.of(2, 4, 6, 8, 10)
                .mapToObj(cell -> population.anyOf(cell).values())
                .toArray(double[][]::new));
    assertThat(labels.related()).allMatch(task -> task.weight() < 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void denoisingMovesFewRepeatsTowardsTheTruth(int repeats) {
    DMatrixRMaj drive = Recordings.smoothNoise(1500, 1, 60, 0);
    double[] truth = SpikeRaster.of(Recordings.driven(drive, 1, 200, 1)).anyOf(0).values();
    Firing few = SpikeRaster.of(Recordings.driven(drive, 1, repeats, 2)).anyOf(0);
    ToDoubleFunction<double[]> error =
        shares ->
            IntStream.range(0, 1500).mapToDouble(t -> Math.pow(shares[t] - truth[t], 2)).sum();
    assertThat(
            error.applyAsDouble(
                TrainingLabels.of(few, Rows.all(1500), new PopulationSettings(0, true, 0))
                    .labels()
                    .shares()))
        .isLessThan(0.6 * error.applyAsDouble(few.values()));
  }

  @Test
  void decodingBeatsTheMeanFrameOnTheDemoRecording() {
    Path out = folder.resolve("out");
    assertThat(
            Cli.run(
                    "decode",
                    Recordings.root().resolve("assets/demo/experiment.yaml"),
                    "--out",
                    out)
                .succeeded()
                .out())
        .contains("The decoder beats the mean frame");
    assertThat(Recordings.score(out, "ridge", "r2_low"))
        .isGreaterThan(Math.max(0, Recordings.score(out, "mean-frame", "r2")));
  }
}
