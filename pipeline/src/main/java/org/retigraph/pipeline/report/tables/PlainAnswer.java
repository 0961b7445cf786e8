package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.hipparchus.stat.StatUtils;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.HeldOutBy;

/** The sentences that open a report. They need no knowledge of Retigraph's controls or targets. */
public final class PlainAnswer {

  private static final int MOST_NAMED = 3;

  private PlainAnswer() {}

  /** What a run asks, to follow "predicting". */
  public static String question(Results results) {
    List<TargetResult> targets = results.targets();
    return targets.size() == 1
        ? question(targets.get(0))
        : targets.get(0).target().whole().questionOfEach(targets.size() + " " + members(results));
  }

  private static String question(TargetResult target) {
    Target.Kind kind = target.target().kind();
    if (kind == Target.Kind.CHOSEN && !target.target().sameCellsInAllFolds()) {
      return "whether '"
          + target.name()
          + "' fires, which is not the same "
          + (target.target().whole().cells().length == 1 ? "cell" : "cells")
          + " in every fold";
    }
    return kind == Target.Kind.COMPONENT
        ? "which of the cells fire"
        : target
            .target()
            .whole()
            .question(Optional.of(target.name()).filter(unused -> kind == Target.Kind.CHOSEN));
  }

  private static String members(Results results) {
    return results.targets().stream()
            .allMatch(target -> target.target().whole().cells().length == 1)
        ? "cells"
        : "groups of cells";
  }

  /**
   * One for each target, or one for all if there are many. Outputs with results of their own are
   * left to {@link RateSummary#answer}.
   */
  public static List<String> of(Results results) {
    return Summary.many(results)
        ? List.of(ofMany(results))
        : results.overview().stream()
            .filter(target -> target.outputs().isEmpty())
            .map(target -> ofOne(target, results))
            .toList();
  }

  private static String ofOne(TargetResult target, Results results) {
    Evaluation model =
        target.models().stream()
            .min(
                Comparator.comparing(Evaluation::verdict)
                    .thenComparingDouble(own -> -own.score().headline().value()))
            .orElseThrow();
    String question = question(target);
    if (model.verdict() == Verdict.UNDECIDABLE) {
      return "This recording cannot show that the stimulus predicts "
          + question
          + ", as "
          + results.crossValidation().whyUndecidable()
          + ".";
    }
    boolean predicted = model.verdict().predicts();
    List<String> rivals = new ArrayList<>();
    if (model.score().chance() > 0) {
      rivals.add("guessing gives " + percent(model.score().chance()));
    }
    target
        .control(predicted ? TargetResult.CEILING : TargetResult.CLOCK)
        .map(score -> score.headline().value())
        .filter(Double::isFinite)
        .ifPresent(
            value ->
                rivals.add(
                    (predicted
                            ? "the cells' other trials give "
                            : "time alone, without the stimulus, gives ")
                        + (value > 0 ? percent(value) : "none")));
    return subject(results.stimulus().heldOut(), "the stimulus ")
        + (predicted ? "predicts " : "is not shown to predict ")
        + question
        + ". "
        + (target.models().size() > 1 && model.equals(target.best())
            ? "The best model ("
            : "The model (")
        + name(model)
        + ") "
        + achieves(model.score().headline().value(), model, results)
        + (rivals.isEmpty() ? "." : "; " + String.join(", and ", rivals) + ".");
  }

  /**
   * Speaks of the one model that is best on the whole. A best one for each would overcount them.
   */
  private static String ofMany(Results results) {
    int best = Standings.of(results).get(0).best().model();
    List<Evaluation> predicted =
        results.targets().stream()
            .map(target -> target.models().get(best))
            .filter(model -> model.verdict().predicts())
            .toList();
    String all = " of the " + results.targets().size() + " " + members(results);
    if (predicted.isEmpty()) {
      return subject(results.stimulus().heldOut(), "the stimulus")
          + " is not shown to predict the firing of any"
          + all
          // A model with a lower mean may yet predict some of them.
          + (results.targets().get(0).models().size() > 1
              ? " with the best model (" + name(results.targets().get(0).models().get(best)) + ")."
              : ".");
    }
    double median =
        median(predicted.stream().mapToDouble(model -> model.score().headline().value()));
    return subject(results.stimulus().heldOut(), "the stimulus")
        + " predicts the firing of "
        + predicted.size()
        + all
        + ". For the median one, the "
        + (results.targets().get(0).models().size() > 1 ? "best model (" : "model (")
        + name(predicted.get(0))
        + ") "
        + achieves(median, predicted.get(0), results)
        + "; guessing gives "
        + percent(predicted.get(0).score().chance())
        + ".";
  }

  private static String achieves(double score, Evaluation model, Results results) {
    String frames = scored(results) + " that it was not trained on";
    return model.score().measure() == Measure.BALANCED_ACCURACY
        ? "is right in "
            + percent(score)
            + " of the "
            + frames
            + ", with "
            + (results.recording().spikes().isEmpty() ? "the classes" : "firing and silence")
            + " weighed equally"
        : "explains " + ofTheVariance(score) + " in " + frames;
  }

  /** An R² under 0 is no share of anything: the mean would have done better. */
  private static String ofTheVariance(double explained) {
    return (explained > 0 ? percent(explained) : "none") + " of the variance";
  }

  /** Opens the first sentence: what was held out, and then its subject. */
  static String subject(Optional<HeldOutBy> heldOut, String subject) {
    return heldOut
        .map(by -> "In a test on " + by.novelty() + ", " + subject)
        .orElse(Character.toUpperCase(subject.charAt(0)) + subject.substring(1));
  }

  /** What was scored, in a few words. */
  private static String scored(Results results) {
    return (results.recording().stills().isPresent() ? "images" : "frames")
        + (results.stimulus().heldOut().equals(Optional.of(HeldOutBy.TRIALS)) ? " of trials" : "");
  }

  /** How many of a sweep's results show that the stimulus predicts the response. */
  public static String of(List<SweepResult> sweep) {
    List<Verdict> verdicts =
        SweepResult.byStimulus(sweep).stream()
            .flatMap(result -> result.results().overview().stream())
            .flatMap(target -> target.models().stream())
            .map(Evaluation::verdict)
            .toList();
    int undecided = Collections.frequency(verdicts, Verdict.UNDECIDABLE);
    List<HeldOutBy> ways =
        SweepResult.byStimulus(sweep).stream()
            .flatMap(result -> result.results().stimulus().heldOut().stream())
            .distinct()
            .toList();
    return subject(ways.stream().findFirst().filter(unused -> ways.size() == 1), "the stimulus")
        + " predicts the response in "
        + verdicts.stream().filter(Verdict::predicts).count()
        + " of the "
        + verdicts.size()
        + " cases that were tried"
        + which(sweep)
        + "."
        + (verdicts.contains(Verdict.REPEATS_ONLY)
            ? " In "
                + Collections.frequency(verdicts, Verdict.REPEATS_ONLY)
                + " of those, that is only for new trials of what the model was trained on."
            : "")
        + (undecided > 0 ? " In " + undecided + ", the recording cannot tell." : "");
  }

  /** The settings under which it does, or else those under which it does not, if they are few. */
  private static String which(List<SweepResult> sweep) {
    List<String> predicted = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (SweepResult result : SweepResult.byStimulus(sweep)) {
      Results results = result.results();
      String settings =
          result.settings().entrySet().stream()
              .map(own -> ", " + own)
              .collect(Collectors.joining());
      for (TargetResult target : results.overview()) {
        for (Evaluation model : target.models()) {
          (model.verdict().predicts() ? predicted : others)
              .add(
                  model.combination().title()
                      + (results.ofSeveralStimuli()
                          ? " on '" + results.stimulus().name() + "'"
                          : "")
                      + settings);
        }
      }
    }
    if (predicted.isEmpty() || others.isEmpty()) {
      return "";
    }
    if (Math.min(predicted.size(), others.size()) > MOST_NAMED) {
      return ", which the table marks by their verdicts";
    }
    return predicted.size() <= others.size()
        ? ": " + String.join("; ", predicted)
        : ": all but " + String.join("; ", others);
  }

  /** How much the cells fire, and how well they repeat themselves. */
  public static String of(CellSurvey survey, Optional<FrameRate> rate) {
    double spikes = median(survey.cells().stream().mapToDouble(CellSurvey.Cell::rate));
    double reliability = median(survey.cells().stream().mapToDouble(CellSurvey.Cell::reliability));
    return (survey.cells().size() == 1
            ? "The cell fires "
            : "The median of the " + survey.cells().size() + " cells fires ")
        + Axis.number(spikes * rate.map(FrameRate::hertz).orElse(1.0), 2)
        + (rate.isPresent() ? " spikes a second." : " spikes a bin.")
        + (Double.isNaN(reliability)
            ? ""
            : " Responses to even and to odd trials have a median correlation of "
                + Axis.number(reliability, 2)
                + ".");
  }

  /** What a saved model scored in the run that made it. */
  public static List<String> of(ModelCard card) {
    List<ModelCard.HeldOutScore> scores = card.scores().orElse(List.of());
    return scores.isEmpty()
        ? List.of(
            "This file holds no held-out score. If a run made it, that run's scores.csv has them.")
        : scores.stream()
            .map(
                own ->
                    "In the run that made it, this was its held-out score for '%s'%s: %s %s, with the verdict %s."
                        .formatted(
                            own.target(),
                            scores.size() > 1 ? " on '" + own.stimulus() + "'" : "",
                            own.measure(),
                            Summary.text(own.score()),
                            own.verdict()))
            .toList();
  }

  /** How much of the movie the spikes give back. */
  public static String of(Decoding decoding) {
    return subject(decoding.scores().stimulus().heldOut(), "the spikes")
        + (decoding.scores().judgement().verdict().predicts()
            ? " tell something of what was on the screen. "
            : " are not shown to tell what was on the screen. ")
        + "Frames rebuilt from them explain "
        + ofTheVariance(decoding.scores().decoder().headline().value())
        + " in frames that were not trained on.";
  }

  private static String name(Evaluation model) {
    return model.model() + " on " + model.features();
  }

  /** A share that is small keeps a decimal. */
  private static String percent(double share) {
    return String.format(Locale.ROOT, Math.abs(share) < 0.1 ? "%.1f %%" : "%.0f %%", 100 * share);
  }

  /** Of the values that are defined; NaN if none is. */
  static double median(DoubleStream values) {
    return StatUtils.percentile(values.filter(Double::isFinite).toArray(), 50);
  }
}
