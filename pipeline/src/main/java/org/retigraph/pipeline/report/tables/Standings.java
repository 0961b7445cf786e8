package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Bootstrap;
import org.retigraph.pipeline.stage.score.Estimate;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.score.Verdict;

/**
 * The models of a run, or the settings of a sweep, set against the best of them on one stimulus.
 *
 * @param targets what they predict; several count by their mean score
 * @param entries the best first
 */
public record Standings(
    String stimulus, List<String> targets, Measure measure, List<Entry> entries) {
  /** Names of more characters than this would bury the sentence, and the table has them all. */
  private static final int LONGEST_LIST = 70;

  /**
   * One model under one setting.
   *
   * @param model its position among each target's models
   * @param evaluations one for each target
   * @param resamples the same for entries whose scores can be paired
   */
  public record Entry(
      SweepResult result,
      int model,
      List<Evaluation> evaluations,
      Estimate score,
      String resamples) {
    private Evaluation first() {
      return evaluations.get(0);
    }

    private boolean judged(int target) {
      return evaluations.get(target).verdict() != Verdict.UNDECIDABLE;
    }

    private boolean judged() {
      return IntStream.range(0, evaluations.size()).allMatch(this::judged);
    }
  }

  /** What entries must share to be compared. */
  private record Question(String stimulus, List<String> targets, Measure measure) {}

  /** One for each stimulus and target. Where there are many targets, one stands for them all. */
  public static List<Standings> of(List<SweepResult> all) {
    return grouped(
        all,
        results ->
            Summary.many(results)
                ? Stream.of(results.overview())
                : results.overview().stream().map(List::of));
  }

  /** Those of a run's first stimulus. */
  public static List<Standings> of(Results results) {
    return of(List.of(new SweepResult(results.byStimulus().get(0), Map.of())));
  }

  private static List<Standings> grouped(
      List<SweepResult> all, Function<Results, Stream<List<TargetResult>>> groups) {
    Map<Question, List<Entry>> found = new LinkedHashMap<>();
    for (SweepResult result : SweepResult.byStimulus(all)) {
      Results results = result.results();
      String resamples = new Bootstrap(results.crossValidation(), results.stimulus()).fingerprint();
      for (List<TargetResult> targets : groups.apply(results).toList()) {
        Question question =
            new Question(
                results.stimulus().name(),
                targets.stream().map(TargetResult::name).toList(),
                targets.get(0).best().score().measure());
        for (int m : Rows.all(targets.get(0).models().size())) {
          List<Evaluation> own = targets.stream().map(target -> target.models().get(m)).toList();
          found
              .computeIfAbsent(question, unused -> new ArrayList<>())
              .add(new Entry(result, m, own, own.get(0).score().headline(), resamples));
        }
      }
    }
    return found.entrySet().stream().map(own -> ranked(own.getKey(), own.getValue())).toList();
  }

  /**
   * A target that cannot be judged has a score of noise, which would drown the others' mean. A
   * setting under which none can be judged comes last, whatever its score.
   */
  private static Standings ranked(Question question, List<Entry> entries) {
    int[] all = Rows.all(question.targets.size());
    List<Entry> rivals =
        entries.stream().filter(own -> Arrays.stream(all).anyMatch(own::judged)).toList();
    int[] judged =
        Arrays.stream(all).filter(t -> rivals.stream().allMatch(own -> own.judged(t))).toArray();
    int[] counted = judged.length > 0 ? judged : all;
    Function<Entry, Estimate> mean =
        own ->
            Estimate.mean(
                Arrays.stream(counted)
                    .mapToObj(t -> own.evaluations.get(t).score().headline())
                    .toList());
    return new Standings(
        question.stimulus,
        Arrays.stream(counted).mapToObj(question.targets::get).toList(),
        question.measure,
        entries.stream()
            .map(
                own ->
                    new Entry(
                        own.result,
                        own.model,
                        Arrays.stream(counted).mapToObj(own.evaluations::get).toList(),
                        mean.apply(own),
                        own.resamples))
            // NaN is the largest of all doubles, so it comes last.
            .sorted(
                Comparator.comparing((Entry own) -> !own.judged())
                    .thenComparingDouble(own -> -own.score.value()))
            .toList());
  }

  public Entry best() {
    return entries.get(0);
  }

  private boolean paired(Entry entry) {
    return entry.resamples.equals(best().resamples);
  }

  /** An entry's score less the best one's. It has an interval if the two can be paired. */
  private Interval lessTheBest(Entry entry) {
    return paired(entry)
        ? entry.score.minus(best().score).interval()
        : new Interval(entry.score.value() - best().score.value(), Double.NaN, Double.NaN);
  }

  private static String modelOf(Entry entry) {
    return entry.first().model() + " on " + entry.first().features();
  }

  private boolean severalModels() {
    return entries.stream().map(Standings::modelOf).distinct().count() > 1;
  }

  /** By what tells it from the others. */
  String name(Entry entry) {
    List<String> parts = new ArrayList<>();
    entry.result.settings().forEach((key, value) -> parts.add(key + "=" + value));
    if (parts.isEmpty() || severalModels()) {
      parts.add(0, modelOf(entry));
    }
    return String.join(", ", parts);
  }

  /**
   * Which is best, by how much, and whether that is more than chance; one answer for each of some
   * standings that has a choice to make.
   */
  public static List<String> answers(List<Standings> all) {
    boolean byTarget = all.stream().map(Standings::targets).distinct().count() > 1;
    return all.stream()
        .filter(own -> own.entries.size() > 1 && own.best().judged())
        .map(own -> own.answer(byTarget))
        .toList();
  }

  private String answer(boolean byTarget) {
    boolean sweep = !best().result.settings().isEmpty();
    String kind =
        !sweep ? "models" : severalModels() ? "combinations of model and setting" : "settings";
    String where =
        (best().result.results().ofSeveralStimuli() ? " on '" + stimulus + "'" : "")
            + (targets.size() > 1
                ? ", by the mean over " + targets.size() + " targets,"
                : byTarget ? " for '" + targets.get(0) + "'" : "");
    boolean predicts = best().evaluations.stream().anyMatch(own -> own.verdict().predicts());
    return (entries.size() == 2 ? "The better" : "The best")
        + " of the "
        + entries.size()
        + " "
        + kind
        + where
        + " is "
        + name(best())
        + ", with "
        + amount(Summary.text(best().score.value()))
        + (predicts ? ". " : ", though it is not shown to beat the controls. ")
        + lead()
        + rest();
  }

  private String amount(String number) {
    return switch (measure) {
      case BITS_PER_SPIKE -> number + " " + measure.title();
      case R2 -> "an R² of " + number;
      default -> "a " + measure.title() + " of " + number;
    };
  }

  private Estimate leadOver(Entry other) {
    return best().score.minus(other.score);
  }

  private boolean testable(Entry other) {
    return other.judged() && paired(other) && Double.isFinite(leadOver(other).interval().low());
  }

  private String lead() {
    Entry second = entries.get(1);
    if (!second.judged()) {
      return "No other can be judged.";
    }
    double margin = best().score.value() - second.score.value();
    String lead =
        margin == 0
            ? "It ties with " + name(second)
            : "It leads " + name(second) + " by " + Summary.text(margin);
    if (!testable(second)) {
      return lead
          + (paired(second)
              ? ", which the recording is too short to test."
              : ", which has no paired test, as the two were not scored on the same frames with the"
                  + " same seed.");
    }
    Interval interval = leadOver(second).interval();
    return lead
        + " (95 % interval "
        + Summary.text(interval.low())
        + " to "
        + Summary.text(interval.high())
        + "), which "
        + (Judgement.clears(leadOver(second))
            ? "is more than chance."
            : "may be chance, so the two are level.");
  }

  /** How those after the second stand. */
  private String rest() {
    Map<Boolean, List<String>> behind =
        entries.stream()
            .skip(2)
            .filter(this::testable)
            .collect(
                Collectors.partitioningBy(
                    own -> Judgement.clears(leadOver(own)),
                    Collectors.mapping(this::name, Collectors.toList())));
    Entry second = entries.get(1);
    boolean also = testable(second) && !Judgement.clears(leadOver(second));
    return standing(
            also ? " Also level with it: " : " Level with it: ",
            behind.getOrDefault(false, List.of()))
        + standing(" Behind it by more than chance: ", behind.getOrDefault(true, List.of()));
  }

  private static String standing(String lead, List<String> names) {
    return names.isEmpty() ? "" : lead + listed(names) + ".";
  }

  /** Names may hold commas. */
  private static String listed(List<String> names) {
    String all = String.join("; ", names);
    return names.size() > 1 && all.length() > LONGEST_LIST ? names.size() + " others" : all;
  }

  /** Each model's score less that of the best of all settings, for its own target and stimulus. */
  static Function<Score, Interval> lessTheBest(List<SweepResult> all) {
    IdentityHashMap<Score, Interval> differences = new IdentityHashMap<>();
    for (Standings own : grouped(all, results -> results.targets().stream().map(List::of))) {
      own.entries.forEach(entry -> differences.put(entry.first().score(), own.lessTheBest(entry)));
    }
    return score -> differences.getOrDefault(score, Interval.NONE);
  }
}
