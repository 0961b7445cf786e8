package org.retigraph.pipeline.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.FrameSize;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.TriggeredAverage;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.study.Sweep;
import org.retigraph.pipeline.study.Variation;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Overwrite;

/** What a report says first, and that it says nothing false. */
class AnswerTest {
  @TempDir Path folder;

  private final DMatrixRMaj features = Recordings.smoothNoise(Recordings.FRAMES, 4, 0.3, 0);

  private Experiment ridge(SpikeCounts spikes) {
    return Recordings.experiment(Recordings.features(folder, features, spikes))
        .with("model", "ridge")
        .with("protocol.folds", "2");
  }

  private Experiment ridge() {
    return ridge(Recordings.driven(features, 1, 3, 0));
  }

  private Path out() {
    return folder.resolve("out");
  }

  /** The page's words. */
  private String page() {
    return Recordings.text(out().resolve("report.html"))
        .replace("&#39;", "'")
        .replace('\u00a0', ' ');
  }

  private List<Map<String, String>> sweep(Experiment base, String key, String... values) {
    new Sweep(base, List.of(new Variation(key, List.of(values), Path.of("")))).into(out(), false);
    return Recordings.rows(out().resolve("scores.csv")).stream()
        .filter(row -> row.get("model").equals("ridge"))
        .toList();
  }

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  @Test
  void aSweepNamesItsBestSettingAndTestsTheOthersAgainstIt() {
    List<Map<String, String>> rows = sweep(ridge().with("rate", "10"), "spikes.offset", "-2", "0");

    assertThat(page())
        .contains(
            "The better of the 2 settings is spikes.offset=0,",
            "It leads spikes.offset=-2 by",
            "which is more than chance",
            "1 of the 2 cases that were tried: ridge on features for 'any', spikes.offset=0.");
    assertThat(number(rows.get(0), "sweep_difference"))
        .isCloseTo(
            number(rows.get(0), "balanced_accuracy") - number(rows.get(1), "balanced_accuracy"),
            within(1e-5));
    assertThat(number(rows.get(0), "sweep_difference_high")).isNegative();
    assertThat(number(rows.get(1), "sweep_difference_low")).isZero();
    assertThat(Files.exists(out().resolve("predictions.csv"))).isTrue();
  }

  @Test
  void settingsThatChangeNothingAreLevelAndAWideRangeIsDrawnByItsLogarithm() {
    List<Map<String, String>> rows = sweep(ridge(), "ridge.penalty", "1e-7", "0.00001", "0.001");

    assertThat(page())
        .contains(
            "It ties with ridge.penalty=",
            "may be chance, so the two are level",
            "Also level with it: ridge.penalty=",
            "ridge.penalty (logarithmic)")
        .doesNotContain("more than chance");
    assertThat(rows).allMatch(row -> number(row, "sweep_difference_high") >= 0);
  }

  @Test
  void settingsThatMeetOtherResamplesGetNoPairedInterval() {
    List<Map<String, String>> rows = sweep(ridge(), "seed", "1", "2");

    assertThat(page())
        .contains("has no paired test")
        .doesNotContain("(logarithmic)", "class=\"note\">Reused");
    assertThat(rows).filteredOn(row -> row.get("sweep_difference_low").isEmpty()).hasSize(1);
  }

  @Test
  void aSettingThatCannotBeJudgedIsNotTestedAgainstTheBest() throws IOException {
    short[][][] rare = new short[1][1][Recordings.FRAMES];
    rare[0][0][50] = 1;
    rare[0][0][Recordings.FRAMES - 50] = 1;
    Path other =
        Recordings.spikes(
            Files.createDirectory(folder.resolve("rare")), SpikeCounts.numbered(rare));
    Experiment base = ridge();
    sweep(base, "spikes", other.toString(), folder.resolve("spikes.npy").toString());

    assertThat(page())
        .contains("spikes.npy, with a balanced accuracy", "No other can be judged.")
        .doesNotContain("It leads");
  }

  @Test
  void modelsUnderSettingsAreNotCountedAsSettings() {
    sweep(ridge().with("model", "ridge,ln"), "seed", "1", "2");

    assertThat(page())
        .contains("of the 4 combinations of model and setting")
        .doesNotContain("Also");
  }

  @Test
  void manyCellsThatTheBestModelDoesNotPredictAreNotDeniedToTheOthers() {
    DMatrixRMaj unrelated = Recordings.smoothNoise(Recordings.FRAMES, 5, 0.3, 9);
    Experiment each = ridge(Recordings.driven(unrelated, 5, 1, 0)).with("target", "each");

    assertThat(PlainAnswer.of(Pipeline.run(each.with("model", "ridge,ln"))).get(0))
        .contains("any of the 5 cells with the best model (");
    assertThat(PlainAnswer.of(Pipeline.run(each)).get(0)).endsWith("any of the 5 cells.");
  }

  @Test
  void aSavedModelKeepsItsHeldOutScore() {
    Results results = Run.into(out(), ridge().with("model", "ridge,ln"));
    assertThat(page())
        .contains(
            "The better of the 2 models is " + results.overview().get(0).best().model(),
            "<dt>difference from best</dt>",
            "<dt>ridge</dt>",
            "commonest answer");

    Path why = folder.resolve("why");
    Run.explain(
        out().resolve("models/any_features_ridge.model"), why, Overwrite.UNCHANGED, new RunLog());
    assertThat(why.resolve("report.html"))
        .content()
        .contains(Summary.text(results.evaluations().get(0).score().headline().interval()));
  }

  /**
   * Cell a seldom fires in the first half, and b in the second, so each fold ranks another first.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChosenCellIsNamedOnlyIfAllFoldsChoseIt(boolean agree) {
    short[][] counts = new short[2][Recordings.FRAMES];
    for (int t = 0; t < Recordings.FRAMES; t++) {
      int sparse = agree || t < Recordings.FRAMES / 2 ? 0 : 1;
      counts[sparse][t] = (short) (t % 7 == 0 ? 1 : 0);
      counts[1 - sparse][t] = (short) (t % 2);
    }
    Run.into(
        out(),
        ridge(new SpikeCounts(List.of("a", "b"), new short[][][] {counts}))
            .with("target", "top:1"));

    assertThat(page().contains("whether cell a (top1) fires")).isEqualTo(agree);
    assertThat(Pattern.compile("[ >]cell [ab]\\b").matcher(page()).find()).isEqualTo(agree);
    assertThat(page().contains("differ by fold")).isNotEqualTo(agree);
    ModelCard card = ModelFile.read(out().resolve("models/top1_features_ridge.model")).card();
    assertThat(card.scores().orElseThrow()).hasSize(agree ? 1 : 0);
  }

  @Test
  void manyTargetsCompareModelsByTheirMeanAndShowEachAverageOnce() {
    Experiment each =
        Recordings.experiment(Recordings.movie(folder))
            .with("target", "each")
            .with("model", "ridge,ln")
            .with("protocol.folds", "2");
    Recordings.spikes(
        folder, Recordings.driven(Recordings.smoothNoise(Recordings.FRAMES, 6, 2, 1), 5, 3, 2));
    Results results = Run.into(out(), each);

    double best =
        IntStream.range(0, 2)
            .mapToDouble(
                m ->
                    results.overview().stream()
                        .mapToDouble(target -> target.models().get(m).score().headline().value())
                        .average()
                        .orElseThrow())
            .max()
            .orElseThrow();
    assertThat(page())
        .contains("models, by the mean over 5 targets, is ", "accuracy of " + Summary.text(best))
        .doesNotContain("simulated");
    assertThat(page().split("<h2 id=\"c\\d+\">The spike-triggered average", -1)).hasSize(1 + 2);
    assertThat(page().split("<h2 id=\"c\\d+\">Explaining", -1)).hasSize(1 + 4);
  }

  @Test
  void aCountThatIsNotPredictedHasNoNegativeShare() {
    DMatrixRMaj unrelated = Recordings.smoothNoise(Recordings.FRAMES, 4, 0.3, 9);
    Results results =
        Run.into(out(), ridge(Recordings.driven(unrelated, 3, 1, 0)).with("target", "count"));

    assertThat(results.headline().value()).isNegative();
    assertThat(page())
        .contains("explains none of the variance", "always gives the mean")
        .doesNotContain("commonest");
  }

  @Test
  void aSurveyNamesASilentCellAndGivesItsFigureInTheUnitsThatItDraws() {
    double[] counts =
        IntStream.range(0, 600).mapToDouble(at -> at / 100 % 3 == at % 2 ? 1 : 0).toArray();
    Cli.run(
            "cells",
            "--spikes",
            Recordings.npy(folder.resolve("counts.npy"), counts, 2, 3, 100),
            "--spike-axes",
            "repeat,cell,time",
            "--rate",
            "60",
            "--groups",
            "1",
            "--out",
            out())
        .succeeded();

    assertThat(page()).contains("and kept: cell 2.");
    assertThat(Recordings.rows(out().resolve("figures/groups.csv")).get(30))
        .containsEntry("rate", "30.0")
        .containsEntry("time_s", "0.5");
  }

  @Test
  void anExcerptIsOneInWhichTheCellFires() {
    assertThat(PredictionFigure.typical(new double[] {0, 0, 0, 3, 0})).isEqualTo(3);
    assertThat(PredictionFigure.typical(new double[] {5, 6, 4})).isZero();
    assertThat(PredictionFigure.typical(new double[] {0})).isZero();
  }

  @Test
  void aWeakAverageGivesThePolarityThatTheMosaicShows() {
    FrameSize size = new FrameSize(3, 1);
    TriggeredAverage weak =
        new TriggeredAverage(size, size, List.of(""), new int[] {0}, new float[] {0, 4, 1}, 1);
    LabUnits units = LabUnits.of(Optional.empty(), false);
    Optional<FieldMap> there = Optional.of(weak.map());

    assertThat(FieldNotes.course(weak, there).sign()).isOne();
    assertThat(FieldNotes.peak(weak, there, units)).contains("(ON)");
    assertThat(FieldNotes.course(weak, Optional.empty()).sign()).isZero();
    assertThat(FieldNotes.peak(weak, Optional.empty(), units)).contains("gives no polarity");
  }
}
