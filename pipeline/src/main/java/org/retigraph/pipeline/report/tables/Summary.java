package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Results in words and in rows of text, for the terminal and for the report. A header comes first.
 */
public final class Summary {
  /**
   * With more targets than this, the controls' rows and a sentence for each would bury the table.
   */
  private static final int FEW_TARGETS = 4;

  static final String DIFFERENCE = "difference from best";

  private static final String WITHIN_STRETCHES =
      " has no clear lead over clock, but it follows the response within short stretches of time,"
          + " which clock cannot do.";

  private Summary() {}

  public static String of(Results results) {
    return results.byStimulus().stream()
        .map(Summary::ofOneStimulus)
        .collect(Collectors.joining("\n"));
  }

  private static String ofOneStimulus(Results results) {
    return results.stimulus().heldOut().map(by -> by.sentence() + " ").orElse("")
        + results.describe()
        + " Intervals are 95 %.\n\n"
        + align(rows(results))
        + "\n"
        + String.join(
            "\n",
            cells(
                sentences(results),
                PlainAnswer.of(results),
                Standings.answers(Standings.of(results))))
        + "\n"
        + LadderSummary.of(results);
  }

  public static boolean many(Results results) {
    return results.overview().size() > FEW_TARGETS;
  }

  public static List<List<String>> rows(Results results) {
    Score first = results.evaluations().get(0).score();
    boolean many = many(results);
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        cells(
            List.of("target", "cells", "features", "model"),
            scoreNames(first),
            List.of(DIFFERENCE, "clock", "ceiling", "verdict")));
    for (TargetResult target : results.overview()) {
      String members = members(target.target());
      for (Evaluation model : target.models()) {
        rows.add(
            cells(
                List.of(target.name(), members, model.features(), model.model()),
                scoreCells(model.score()),
                List.of(
                    target.models().size() > 1 ? text(model.difference()) : "",
                    many ? control(target, TargetResult.CLOCK) : "",
                    many ? control(target, TargetResult.CEILING) : "",
                    many ? Values.format(model.verdict()) : "")));
      }
      if (!many) {
        target
            .controls()
            .forEach(
                (name, score) ->
                    rows.add(
                        cells(
                            List.of(target.name(), "", "", name),
                            scoreCells(score),
                            List.of("", "", "", ""))));
      }
    }
    return withoutEmptyColumns(rows);
  }

  /** The cells that a target was given by its folds. None is named unless all folds agree. */
  private static String members(SplitTarget target) {
    int count = target.whole().cells().length;
    if (target.kind() != Target.Kind.CHOSEN) {
      return "";
    }
    if (!target.sameCellsInAllFolds()) {
      return "differ by fold";
    }
    return count > 3 ? count + " cells" : Listed.ids("cell", target.whole().ids());
  }

  /** One row for each model of each combination, beside its controls. */
  public static List<List<String>> sweepRows(List<SweepResult> all) {
    List<String> keys = List.copyOf(all.get(0).settings().keySet());
    Function<Score, Interval> lessTheBest = Standings.lessTheBest(all);
    String headline =
        all.stream()
            .map(result -> result.results().evaluations().get(0).score().measure().title())
            .distinct()
            .collect(Collectors.joining(" or "));
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        cells(
            keys,
            List.of("stimulus", "target", "features", "model"),
            List.of(headline, "clock", "ceiling", "seconds a fit", DIFFERENCE, "verdict")));
    for (SweepResult result : SweepResult.byStimulus(all)) {
      for (TargetResult target : result.results().overview()) {
        for (Evaluation model : target.models()) {
          rows.add(
              cells(
                  keys.stream().map(key -> result.varied().getOrDefault(key, "")).toList(),
                  List.of(
                      result.results().ofSeveralStimuli() ? result.results().stimulus().name() : "",
                      target.name(),
                      model.features(),
                      model.model()),
                  List.of(
                      text(model.score().headline().interval()),
                      control(target, TargetResult.CLOCK),
                      control(target, TargetResult.CEILING),
                      text(model.seconds() / model.trainings().size()),
                      text(lessTheBest.apply(model.score())),
                      Values.format(model.verdict()))));
        }
      }
    }
    return withoutEmptyColumns(rows);
  }

  /** A saved model's scores, without those of single cells. */
  public static String of(List<ScoreRow> all) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(cells(List.of("model"), scoreNames(all.get(0).score()), List.of("verdict")));
    for (ScoreRow row :
        all.stream().filter(own -> own.target().equals(all.get(0).target())).toList()) {
      String verdict = row.verdict().map(Values::format).orElse("");
      rows.add(cells(List.of(row.model()), scoreCells(row.score()), List.of(verdict)));
    }
    String heldOut = all.get(0).stimulus().heldOut().map(by -> by.sentence() + "\n\n").orElse("");
    return heldOut + align(withoutEmptyColumns(rows)) + "\nIntervals are 95 %.";
  }

  public static List<List<String>> rows(CellSurvey survey, Optional<FrameRate> rate) {
    Stream<List<String>> cells =
        survey.ranked().stream()
            .map(
                cell ->
                    List.of(
                        Integer.toString(cell.rank()),
                        cell.id(),
                        String.format(
                            Locale.ROOT,
                            rate.isPresent() ? "%.2f" : "%.4f",
                            cell.rate() * rate.map(FrameRate::hertz).orElse(1.0)),
                        text(cell.information()),
                        cell.group() > 0 ? Integer.toString(cell.group()) : "-",
                        text(cell.reliability()),
                        text(cell.lowPass()),
                        text(cell.highPass())));
    return Stream.concat(
            Stream.of(
                List.of(
                    "rank",
                    "cell",
                    rate.isPresent() ? "spikes a second" : "spikes a bin",
                    "information (bits a spike)",
                    "group",
                    "reliability",
                    "low-pass",
                    "high-pass")),
            cells)
        .toList();
  }

  /** Each model's verdict against the controls. */
  public static List<String> sentences(Results results) {
    TargetResult first = results.overview().get(0);
    String constant =
        first.control(TargetResult.MEAN_RATE).isPresent() ? "the mean rate" : TargetResult.MAJORITY;
    boolean timed = first.control(TargetResult.CLOCK).isPresent();
    String controls = timed ? "clock and " + constant : constant;
    List<String> sentences = new ArrayList<>();
    for (TargetResult target :
        many(results) ? results.overview().subList(0, 1) : results.overview()) {
      for (int m = 0; m < target.models().size(); m++) {
        Evaluation model = target.models().get(m);
        String name = model.model() + " on " + model.features();
        String verdict =
            passesOnlyWithinStretches(target, m)
                ? model.verdict().phrase(constant, results.crossValidation())
                    + ". It"
                    + WITHIN_STRETCHES
                : model.verdict().phrase(controls, results.crossValidation()) + ".";
        if (many(results)) {
          sentences.add(
              name
                  + beats(results.overview(), m)
                  + controls
                  + howMany(results.overview(), m, "targets", results));
        } else if (target.outputs().size() > 1) {
          sentences.add(
              name
                  + ", for all cells together, "
                  + verdict
                  + " Cell by cell, it"
                  + beats(target.outputs(), m)
                  + (timed ? "both controls" : constant)
                  + howMany(target.outputs(), m, "cells", results));
        } else {
          sentences.add(model.combination().title() + " " + verdict);
        }
      }
      ceilingCaveat(target).ifPresent(sentences::add);
    }
    return sentences;
  }

  /** A model may pass with no clear lead over the clock, and is then not said to beat it. */
  private static String beats(List<TargetResult> targets, int model) {
    return targets.stream().anyMatch(target -> passesOnlyWithinStretches(target, model))
        ? " passes the test against "
        : " beats ";
  }

  /** For how many of some targets, or cells, one of the models beats the controls. */
  private static String howMany(List<TargetResult> each, int model, String noun, Results results) {
    List<Verdict> verdicts = each.stream().map(own -> own.models().get(model).verdict()).toList();
    int undecided = Collections.frequency(verdicts, Verdict.UNDECIDABLE);
    long within = each.stream().filter(own -> passesOnlyWithinStretches(own, model)).count();
    return " in %s of %s %s, corrected for multiple comparisons"
            .formatted(verdicts.stream().filter(Verdict::predicts).count(), each.size(), noun)
        + (verdicts.contains(Verdict.REPEATS_ONLY)
            ? ", but only on new trials of what it was trained on"
            : "")
        + (undecided == 0
            ? ""
            : "; "
                + undecided
                + " cannot be judged, as "
                + results.crossValidation().whyUndecidable())
        + "."
        + (within == 0 ? "" : " In " + within + " of those that pass, it" + WITHIN_STRETCHES);
  }

  /** Whether a model owes its verdict to the second test against the clock in {@link Judgement}. */
  private static boolean passesOnlyWithinStretches(TargetResult target, int model) {
    Evaluation own = target.models().get(model);
    return own.verdict().predicts()
        && target
            .control(TargetResult.CLOCK)
            .filter(clock -> !Judgement.clears(own.score().headline().minus(clock.headline())))
            .isPresent();
  }

  /** What a reader must know of a ceiling that has an explainable variance among its measures. */
  private static Optional<String> ceilingCaveat(TargetResult target) {
    Optional<Score> ceiling =
        target
            .control(TargetResult.CEILING)
            .filter(own -> own.measures().contains(Measure.EXPLAINABLE_VARIANCE));
    if (ceiling.filter(own -> Double.isNaN(own.value(Measure.EXPLAINABLE_VARIANCE))).isPresent()) {
      return Optional.of(
          "No cell is reliable enough across trials to have an explainable variance.");
    }
    return ceiling
        .filter(own -> target.best().score().headline().value() > own.headline().value())
        .map(
            unused ->
                "A model can pass the ceiling's bits, which come from a few noisy trials."
                    + " Explainable variance allows for that noise.");
  }

  public static String sentence(CellSurvey survey) {
    return Double.isNaN(survey.agreement())
        ? "The groups could not be checked on half of the trials: that takes two trials, two"
            + " groups, and more cells than groups."
        : "Groups made from even and from odd trials agree with an adjusted Rand index of "
            + text(survey.agreement())
            + " (1 is identical, 0 is chance).";
  }

  public static String sentence(Decoding decoding) {
    return decoding.scores().stimulus().heldOut().map(by -> by.sentence() + " ").orElse("")
        + "On held-out frames of "
        + decoding.size()
        + " pixels, the decoder has an R² of "
        + text(decoding.scores().decoder().headline().interval())
        + ", and the training frames' mean has "
        + text(decoding.scores().meanFrame().headline().interval())
        + ". The decoder "
        + decoding
            .scores()
            .judgement()
            .verdict()
            .phrase("the mean frame", decoding.crossValidation())
        + ".";
  }

  private static Stream<Measure> shown(Score score) {
    return score.measures().stream().filter(measure -> !measure.title().isEmpty());
  }

  private static List<String> scoreNames(Score score) {
    return shown(score).map(Measure::title).toList();
  }

  private static List<String> scoreCells(Score score) {
    return shown(score).map(measure -> cell(score, measure)).toList();
  }

  private static String cell(Score score, Measure measure) {
    return measure.intervalColumns().isPresent()
        ? text(score.interval(measure))
        : text(score.value(measure));
  }

  private static String control(TargetResult target, String name) {
    return target.control(name).map(score -> text(score.headline().value())).orElse("");
  }

  static List<String> cells(List<String> first, List<String> second, List<String> third) {
    return Stream.of(first, second, third).flatMap(List::stream).toList();
  }

  /** A column is empty too if all its values are undefined. */
  static List<List<String>> withoutEmptyColumns(List<List<String>> rows) {
    int[] kept =
        IntStream.range(0, rows.get(0).size())
            .filter(c -> rows.stream().skip(1).anyMatch(row -> !row.get(c).matches("-?")))
            .toArray();
    return rows.stream().map(row -> Arrays.stream(kept).mapToObj(row::get).toList()).toList();
  }

  public static String text(Interval interval) {
    return Double.isNaN(interval.value() + interval.low())
        ? text(interval.value())
        : text(interval.value()) + " [" + text(interval.low()) + ", " + text(interval.high()) + "]";
  }

  public static String text(double value) {
    return AtlasSummary.fixed(value, 3);
  }

  /** Left-aligned columns. */
  public static String align(List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(c -> rows.stream().mapToInt(row -> row.get(c).length()).max().orElse(0))
            .toArray();
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                        .mapToObj(c -> row.get(c) + " ".repeat(widths[c] - row.get(c).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing()
                    + "\n")
        .collect(Collectors.joining());
  }
}
