package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.replay.Clips;
import org.retigraph.pipeline.stage.split.replay.Designs;
import org.retigraph.pipeline.study.Run;

/** The quick version of {@code ./benchmark accuracy}, on simulated designs and nulls. */
class DesignsTest extends DesignExperiments {
  @ParameterizedTest
  @CsvSource({
    "sparse-noise,order,beats-controls",
    "flashed-gratings,order,beats-controls",
    "wandering-bar,order,beats-controls",
    "drifting-gratings,trials,repeats-only",
    "sweeping-bars,trials,repeats-only",
    "faint-noise-and-steps,stimulus,beats-controls"
  })
  void drivenCellsAreFoundAndPlaced(String design, String heldOut, String verdict) {
    Path out = folder.resolve("out");
    Run.into(out, rates(designs.named(design), 1).with("protocol.folds", "3"));

    Map<String, String> all = Recordings.rows(out.resolve("scores.csv")).get(0);
    assertThat(all).containsEntry("held_out", heldOut).containsEntry("verdict", verdict);
    assertThat(Double.parseDouble(all.get("bits_per_spike"))).isGreaterThan(0.8);
    assertThat(Recordings.text(out.resolve("report.html")))
        .contains("In a test on " + HeldOutBy.valueOf(heldOut.toUpperCase(Locale.ROOT)).novelty());
    List<Map<String, String>> cells = Recordings.rows(out.resolve("cells.csv"));
    assertThat(
            IntStream.range(0, CENTRES.length)
                .filter(cell -> !cells.get(cell).get("column").isEmpty())
                .mapToObj(
                    cell -> Double.parseDouble(cells.get(cell).get("column")) - CENTRES[cell][1]))
        .hasSize(CENTRES.length)
        .allMatch(error -> Math.abs(error) < 1);
  }

  /**
   * Each picture has its own drive, which owes nothing to what it shows. A grey screen has none.
   */
  private static DMatrixRMaj byHeart(DMatrixRMaj movie, int period, SplittableRandom random) {
    DMatrixRMaj slow = Clips.smooth(movie.numRows, 1, 2, random);
    Map<DoubleBuffer, Integer> first = new HashMap<>();
    return Dense.scaleRows(
        Dense.rows(
            slow,
            IntStream.range(0, movie.numRows)
                .map(
                    t ->
                        movie.get(t, 0) == 0
                            ? t
                            : first.computeIfAbsent(
                                DoubleBuffer.wrap(Dense.row(movie, t % period)), unused -> t))
                .toArray()),
        t -> 2);
  }

  @ParameterizedTest
  @CsvSource({
    "frozen-noise,9999",
    "short-clips,9999",
    "stills,9999",
    "stills-and-grey,9999",
    "jittered,400"
  })
  void whatCanOnlyBeLearnedByHeartIsNotFound(String design, int period) {
    DMatrixRMaj movie = designs.named(design);
    Experiment experiment =
        rates(movie, counts(byHeart(movie, period, random), 1))
            .with("target", "any")
            .with("extractor", "pixels")
            .with("model", "ridge");

    Results results = Pipeline.run(experiment);
    Results leaking = Pipeline.run(experiment.with("protocol.by-content", "false"));

    assertThat(results.stimulus().heldOut()).contains(HeldOutBy.STIMULUS);
    assertThat(results.evaluations().get(0).verdict().predicts()).isFalse();
    assertThat(leaking.stimulus().heldOut().orElseThrow()).isNotEqualTo(HeldOutBy.STIMULUS);
    assertThat(leaking.headline().value()).isGreaterThan(results.headline().value());
  }

  @ParameterizedTest
  @CsvSource({"rates,linear", "each,ridge"})
  void aCellThatIsLostHalfwayIsPredictedOnlyIfItFollowsTheStimulus(String target, String model) {
    DMatrixRMaj movie = designs.noise(3000);
    DMatrixRMaj drive = drive(movie);
    IntStream.range(0, drive.numRows).forEach(t -> drive.set(t, 2, 1));
    short[][][] counts = counts(drive, 1);
    Arrays.fill(counts[0][0], 1500, 3000, (short) 0);
    Arrays.fill(counts[0][1], 0, 1500, (short) 0);
    Arrays.fill(counts[0][2], 1500, 3000, (short) 0);

    Results results =
        Pipeline.run(
            rates(movie, counts)
                .with("target", target)
                .with("model", model)
                .with("pixels.window", target.equals("each") ? "6" : "1")
                .with("extractor", "pixels"));

    List<TargetResult> cells =
        results.targets().stream().filter(own -> own.name().startsWith("cells:")).toList();
    assertThat(cells.stream().map(cell -> cell.best().verdict()))
        .containsExactly(Verdict.BEATS_CONTROLS, Verdict.BEATS_CONTROLS, Verdict.NO_BETTER);
    assertThat(cells.get(0).control(TargetResult.CLOCK).orElseThrow().headline().interval().low())
        .isGreaterThan(cells.get(0).best().score().chance());
  }

  @Test
  void aConstantScreenPredictsNoCell() {
    short[][][] counts = counts(Clips.smooth(1500, 40, 1, random), 1);

    Results results =
        Pipeline.run(
            rates(new DMatrixRMaj(1500, Designs.PIXELS), counts)
                .with("protocol.folds", "2")
                .with("model", "glm"));

    assertThat(results.evaluations()).noneMatch(model -> model.verdict().predicts());
  }

  @Test
  void oneShortTrialThatIsOftenRepeatedIsEnough() {
    Results results =
        Pipeline.run(rates(Designs.steps(1), 12).with("protocol.folds", "3").with("model", "glm"));

    assertThat(results.evaluations().get(0).score().headline().value()).isGreaterThan(0.5);
    assertThat(results.targets().get(0).control(TargetResult.CLOCK)).isEmpty();
    assertThat(results.evaluations().get(0).score().value(Measure.EXPLAINABLE_VARIANCE))
        .isGreaterThan(0.7);
    assertThat(
            Pipeline.run(rates(Designs.steps(1), 12).with("model", "linear"))
                .evaluations()
                .get(0)
                .verdict())
        .isEqualTo(Verdict.REPEATS_ONLY);
  }

  @Test
  void theExplainableVarianceOfAllCellsIsTheMeanOverThoseThatRepeatThemselves() {
    DMatrixRMaj movie = designs.noise(1500);
    DMatrixRMaj drive = drive(movie);
    DMatrixRMaj unrelated = Clips.smooth(1500, 1, 1, random);
    for (int t : Rows.all(1500)) {
      drive.set(t, 1, 0.7 * unrelated.get(t, 0) - 0.5);
      drive.set(t, 2, 0);
    }

    double[] shares =
        Pipeline.run(
                rates(movie, counts(drive, 6)).with("model", "linear").with("protocol.folds", "3"))
            .evaluations()
            .stream()
            .mapToDouble(model -> model.score().value(Measure.EXPLAINABLE_VARIANCE))
            .toArray();

    assertThat(shares[1]).isGreaterThan(0.4);
    assertThat(shares[2]).isLessThan(0.1);
    assertThat(shares[3]).isNaN();
    assertThat(shares[0]).isCloseTo((shares[1] + shares[2]) / 2, within(1e-9));
  }
}
