package org.retigraph.pipeline.output;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.run.Evaluation;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.run.TargetResult;
import org.retigraph.pipeline.score.Interval;
import org.retigraph.pipeline.score.Score;
import org.retigraph.pipeline.score.Verdict;
import org.retigraph.pipeline.settings.Values;

/** Results as text for a terminal. */
public final class Summary {
  /** With more targets than this, the controls' rows and the sentences would bury the table. */
  private static final int FEW_TARGETS = 4;

  private Summary() {}

  public static String of(Results results) {
    boolean few = results.targets().size() <= FEW_TARGETS;
    boolean rivals = results.targets().get(0).models().size() > 1;
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "target",
            "features",
            "model",
            "balanced accuracy",
            "missed",
            "false alarm",
            "AUC",
            rivals ? "less the best" : "",
            few ? "" : "verdict"));
    for (TargetResult target : results.targets()) {
      for (Evaluation model : target.models()) {
        rows.add(
            row(
                target.name(),
                model.features(),
                model.model(),
                model.score(),
                rivals ? text(model.difference()) : "",
                few ? "" : Values.format(model.verdict())));
      }
      if (few) {
        target
            .controls()
            .forEach((name, score) -> rows.add(row(target.name(), "", name, score, "", "")));
      }
    }
    return results.folds().describe()
        + " Intervals are 95 %.\n\n"
        + align(rows)
        + "\n"
        + String.join("\n", sentences(results))
        + "\n";
  }

  /** One line for each model of each combination, beside its controls. */
  public static List<List<String>> sweepRows(List<Labelled> all) {
    List<String> keys =
        all.get(0).varied().keySet().stream()
            .filter(key -> !Set.of("target", "features", "extractor", "model").contains(key))
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(
                keys.stream(),
                Stream.of(
                    "target",
                    "features",
                    "model",
                    "balanced accuracy",
                    "clock",
                    "ceiling",
                    "seconds for each fit"))
            .toList());
    for (Labelled labelled : all) {
      for (TargetResult target : labelled.results().targets()) {
        Function<String, String> control =
            name ->
                text(
                    target.control(name).map(score -> score.headline().value()).orElse(Double.NaN));
        for (Evaluation model : target.models()) {
          rows.add(
              Stream.concat(
                      keys.stream().map(key -> labelled.varied().getOrDefault(key, "")),
                      Stream.of(
                          target.name(),
                          model.features(),
                          model.model(),
                          text(model.score().headline().interval()),
                          control.apply(TargetResult.CLOCK),
                          control.apply(TargetResult.CEILING),
                          text(model.seconds() / model.folds().size())))
                  .toList());
        }
      }
    }
    return rows;
  }

  /** The answer in words. */
  public static List<String> sentences(Results results) {
    if (results.targets().size() <= FEW_TARGETS) {
      String controls = results.folds().timeline().stills() ? "majority" : "clock and majority";
      return results.evaluations().stream()
          .map(model -> model.entry().title() + " " + model.verdict().phrase(controls) + ".")
          .toList();
    }
    Map<String, List<Verdict>> byModel =
        results.evaluations().stream()
            .collect(
                Collectors.groupingBy(
                    model -> model.model() + " on " + model.features(),
                    LinkedHashMap::new,
                    Collectors.mapping(Evaluation::verdict, Collectors.toList())));
    return byModel.entrySet().stream()
        .map(
            model ->
                model.getKey()
                    + " beats clock and majority for "
                    + Collections.frequency(model.getValue(), Verdict.BEATS_CONTROLS)
                    + " of "
                    + model.getValue().size()
                    + " targets; "
                    + Collections.frequency(model.getValue(), Verdict.UNDECIDABLE)
                    + " have too few separate firing events to tell.")
        .toList();
  }

  private static List<String> row(
      String target,
      String features,
      String model,
      Score score,
      String difference,
      String verdict) {
    return List.of(
        target,
        features,
        model,
        text(score.headline().interval()),
        text(score.missed().value()),
        text(score.falseAlarm().value()),
        text(score.auc()),
        difference,
        verdict);
  }

  public static String text(Interval interval) {
    return Double.isNaN(interval.value())
        ? "-"
        : text(interval.value()) + " [" + text(interval.low()) + ", " + text(interval.high()) + "]";
  }

  public static String text(double value) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.3f", value);
  }

  /** Left-aligned columns; one that is empty throughout takes no room. */
  public static String align(List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(c -> rows.stream().mapToInt(row -> row.get(c).length()).max().orElse(0))
            .toArray();
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                        .filter(c -> widths[c] > 0)
                        .mapToObj(c -> row.get(c) + " ".repeat(widths[c] - row.get(c).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing()
                    + "\n")
        .collect(Collectors.joining());
  }
}
