package org.retigraph.pipeline.stage.score;

import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.pipeline.stage.split.ScoredStimulus;

/**
 * One line of {@code scores.csv}, whether from a run, a saved model or a decoder.
 *
 * @param features empty for a control
 * @param model a model's or a control's name
 * @param verdict empty for a control
 * @param difference its headline less that of the best model
 */
public record ScoreRow(
    String target,
    String features,
    String model,
    Score score,
    Optional<Verdict> verdict,
    double seconds,
    Interval difference,
    ScoredStimulus stimulus) {

  /** A target's models, and then its controls; last those of both that read recorded spikes. */
  public static Stream<ScoreRow> of(TargetResult target, ScoredStimulus on) {
    return Stream.of(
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
                            on)),
            target.controls().entrySet().stream()
                .map(
                    own ->
                        ofControl(target.name(), own.getKey(), own.getValue(), Interval.NONE, on)),
            target.withHistory().stream()
                .map(
                    own ->
                        new ScoreRow(
                            target.name(),
                            own.features(),
                            own.model(),
                            own.score(),
                            own.judgement().map(Judgement::verdict),
                            Double.NaN,
                            own.difference(),
                            on)))
        .flatMap(rows -> rows);
  }

  /** A model that is set beside no other. */
  public static ScoreRow ofModel(
      String target,
      String features,
      String model,
      Score score,
      Judgement judgement,
      ScoredStimulus on) {
    return new ScoreRow(
        target,
        features,
        model,
        score,
        Optional.of(judgement.verdict()),
        Double.NaN,
        Interval.NONE,
        on);
  }

  public static ScoreRow ofControl(
      String target, String name, Score score, Interval difference, ScoredStimulus on) {
    return new ScoreRow(target, "", name, score, Optional.empty(), Double.NaN, difference, on);
  }
}
