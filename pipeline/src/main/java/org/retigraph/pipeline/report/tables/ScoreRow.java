package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.pipeline.analysis.DecodingScores;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.Scoring;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.util.settings.Values;

/**
 * One line of {@code scores.csv}, whether from a run, a saved model or a decoder.
 *
 * @param features empty for a control
 * @param model a model's or a control's name
 * @param verdict empty for a control
 * @param difference its headline less that of the best model
 * @param heldOut empty if that is not known, or if nothing is kept apart
 */
public record ScoreRow(
    String target,
    String features,
    String model,
    Score score,
    Optional<Verdict> verdict,
    double seconds,
    Interval difference,
    String stimulus,
    Optional<HeldOutBy> heldOut) {

  /** A target's models, and then its controls. */
  static Stream<ScoreRow> of(TargetResult target, ScoredStimulus on) {
    return Stream.concat(
        target.models().stream()
            .map(
                own ->
                    new ScoreRow(
                        target.name(),
                        own.features(),
                        own.model(),
                        own.score(),
                        Optional.of(own.verdict()),
                        own.seconds(),
                        own.difference(),
                        on.name(),
                        on.heldOut())),
        target.controls().entrySet().stream()
            .map(
                own ->
                    control(
                        target.name(),
                        own.getKey(),
                        own.getValue(),
                        Interval.NONE,
                        on.name(),
                        on.heldOut())));
  }

  /** A saved model's results. The spikes that it was trained on are no test stimulus. */
  public static List<ScoreRow> of(
      List<Scoring.Saved> results, ModelCard card, Optional<HeldOutBy> heldOut) {
    String stimulus =
        heldOut.equals(Optional.of(HeldOutBy.NOTHING)) ? Stimulus.MAIN : StimulusEntry.TEST;
    List<ScoreRow> rows = new ArrayList<>();
    for (Scoring.Saved own : results) {
      rows.add(
          new ScoreRow(
              own.target(),
              card.features(),
              card.model(),
              own.score(),
              Optional.of(own.judgement().verdict()),
              Double.NaN,
              Interval.NONE,
              stimulus,
              heldOut));
      own.ceiling()
          .ifPresent(
              score ->
                  rows.add(
                      control(
                          own.target(),
                          TargetResult.CEILING,
                          score,
                          Interval.NONE,
                          stimulus,
                          heldOut)));
    }
    return rows;
  }

  static List<ScoreRow> of(DecodingScores scores) {
    Interval difference =
        scores.meanFrame().headline().minus(scores.decoder().headline()).interval();
    return List.of(
        new ScoreRow(
            "stimulus",
            "spikes",
            "ridge",
            scores.decoder(),
            Optional.of(scores.judgement().verdict()),
            Double.NaN,
            Interval.NONE,
            Stimulus.MAIN,
            scores.heldOut()),
        control(
            "stimulus",
            "mean-frame",
            scores.meanFrame(),
            difference,
            Stimulus.MAIN,
            scores.heldOut()));
  }

  private static ScoreRow control(
      String target,
      String name,
      Score score,
      Interval difference,
      String stimulus,
      Optional<HeldOutBy> heldOut) {
    return new ScoreRow(
        target, "", name, score, Optional.empty(), Double.NaN, difference, stimulus, heldOut);
  }

  /** The cells after its three names, by their columns. The score names its own. */
  Map<String, Object> cells() {
    Map<String, Object> cells = new HashMap<>(Map.of("seconds", seconds, "stimulus", stimulus));
    verdict.ifPresent(own -> cells.put("verdict", Values.format(own)));
    heldOut.ifPresent(own -> cells.put("held_out", Values.format(own)));
    put(cells, "difference", Optional.of("difference"), difference);
    score
        .measures()
        .forEach(
            measure ->
                put(cells, measure.column(), measure.intervalColumns(), score.interval(measure)));
    return cells;
  }

  private static void put(
      Map<String, Object> cells, String column, Optional<String> ends, Interval interval) {
    cells.put(column, interval.value());
    ends.ifPresent(
        name ->
            cells.putAll(Map.of(name + "_low", interval.low(), name + "_high", interval.high())));
  }
}
