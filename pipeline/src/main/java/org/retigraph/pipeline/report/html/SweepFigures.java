package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.train.TrainingSummary;

/** A sweep's accuracy, misses, false alarms and time against one of its keys. */
final class SweepFigures {
  private static final int MOST_SERIES = 16;

  /** Values that span this factor would pile up on a linear axis. */
  private static final double LOGARITHMIC_SPAN = 30;

  /** The longest name that a narrow figure's legend holds. */
  private static final int SHORT = 52;

  /** A model's score at one value of the key, or the clock's, which took no time to fit. */
  private record Point(String series, String x, Score score, Optional<Interval> seconds) {}

  private final String key;
  private final List<String> values;
  private final boolean numeric;
  private final boolean logarithmic;
  private final List<Point> points = new ArrayList<>();

  /** The first key with several numbers runs along the bottom, or else the first key. */
  SweepFigures(List<SweepResult> all) {
    Function<String, List<String>> valuesOf =
        name ->
            all.stream().map(result -> result.varied().getOrDefault(name, "")).distinct().toList();
    Predicate<String> numbers =
        name ->
            valuesOf.apply(name).size() > 1
                && valuesOf.apply(name).stream()
                    .allMatch(value -> value.matches("-?\\d{1,9}(\\.\\d+)?([eE]-?\\d{1,2})?"));
    Set<String> keys = all.get(0).varied().keySet();
    key = keys.stream().filter(numbers).findFirst().orElse(keys.iterator().next());
    values = valuesOf.apply(key);
    numeric = numbers.test(key);
    DoubleSummaryStatistics range =
        values.stream()
            .filter(unused -> numeric)
            .mapToDouble(Double::parseDouble)
            .summaryStatistics();
    logarithmic =
        numeric && range.getMin() > 0 && range.getMax() >= LOGARITHMIC_SPAN * range.getMin();
    for (SweepResult result : SweepResult.byStimulus(all)) {
      Map<String, String> others = new LinkedHashMap<>(result.varied());
      String x = others.getOrDefault(key, "");
      others.keySet().removeAll(List.of(key, "target", "features", "extractor", "model"));
      String rest = describe(others, unused -> true);
      String timing =
          describe(others, name -> name.matches("(protocol|spike|seed|rate|loop|stimuli|test).*"));
      for (TargetResult target : result.results().overview()) {
        String where =
            (key.equals("target")
                        || (result.results().overview().size() == 1 && !keys.contains("target"))
                    ? ""
                    : ", " + target.name())
                + (result.results().ofSeveralStimuli()
                    ? ", " + result.results().stimulus().name()
                    : "");
        for (Evaluation model : target.models()) {
          String name =
              (key.equals("model") ? "models" : model.model())
                  + (key.matches("features|extractor") ? "" : " on " + model.features());
          points.add(new Point(name + where + rest, x, model.score(), Optional.of(seconds(model))));
        }
        String clock = TargetResult.CLOCK + where + timing;
        target
            .control(TargetResult.CLOCK)
            .ifPresent(score -> points.add(new Point(clock, x, score, Optional.empty())));
      }
    }
  }

  private static String describe(Map<String, String> varied, Predicate<String> wanted) {
    return varied.keySet().stream()
        .filter(wanted)
        .map(name -> ", " + name + "=" + varied.get(name))
        .collect(Collectors.joining());
  }

  private static Interval seconds(Evaluation model) {
    DoubleSummaryStatistics each =
        model.trainings().stream().mapToDouble(TrainingSummary::seconds).summaryStatistics();
    return new Interval(each.getAverage(), each.getMin(), each.getMax());
  }

  /** One for each measure that the scores have, and one of the time. */
  List<Figure> figures() {
    return Stream.of(
            plot(Measure.BALANCED_ACCURACY, "accuracy", "", "Held-out balanced accuracy"),
            plot(Measure.R2, "r2", "", "Held-out explained variance"),
            plot(Measure.BITS_PER_SPIKE, "bits", "", "Bits a spike for all cells together"),
            plot(Measure.MISSED, "missed", " (share of firing frames)", "Misses"),
            plot(Measure.FALSE_ALARM, "false-alarms", " (share of silent frames)", "False alarms"),
            plot(
                "time",
                "time for one fit (s)",
                "The mean time to train on one fold and score it; bars span the fastest to the"
                    + " slowest.",
                Point::seconds))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Figure> plot(Measure measure, String name, String unit, String subject) {
    return plot(
        name,
        measure.title() + unit,
        subject + ", with 95 % intervals.",
        point ->
            Optional.of(point.score.interval(measure))
                .filter(unused -> point.score.measures().contains(measure)));
  }

  private Optional<Figure> plot(
      String name, String label, String caption, Function<Point, Optional<Interval>> measure) {
    Map<String, Map<String, Interval>> series = new LinkedHashMap<>();
    for (Point point : points) {
      measure
          .apply(point)
          .ifPresent(
              interval ->
                  series
                      .computeIfAbsent(point.series(), unused -> new LinkedHashMap<>())
                      .putIfAbsent(point.x(), interval));
    }
    if (series.isEmpty()) {
      return Optional.empty();
    }
    List<String> names = series.keySet().stream().limit(MOST_SERIES).toList();
    Figure figure =
        new Figure(
            name,
            caption
                + (names.size() < series.size()
                    ? " Only the first " + MOST_SERIES + " series are drawn."
                    : ""),
            names.stream().allMatch(own -> own.length() <= SHORT) ? Figure.NARROW : Figure.WIDE,
            280 + 17 * names.size(),
            "series",
            key,
            "value",
            "low",
            "high");

    Plot plot =
        Plot.filling(
            figure,
            names.size(),
            horizontal(),
            Axis.around(
                label,
                series.values().stream()
                    .flatMap(line -> line.values().stream())
                    .flatMapToDouble(
                        interval -> DoubleStream.of(interval.low(), interval.high()))));
    for (int k = 0; k < names.size(); k++) {
      String title = names.get(k);
      int colour =
          title.startsWith(TargetResult.CLOCK)
              ? Colours.faded(Colours.GREY, k % 2 == 0 ? 1 : 0.6)
              : Colours.series(
                  (int)
                      names.stream()
                          .limit(k)
                          .filter(other -> !other.startsWith(TargetResult.CLOCK))
                          .count());
      // Series stand a little apart, so that their bars do not hide each other.
      draw(
          plot,
          title,
          series.getOrDefault(title, Map.of()),
          colour,
          (k - (names.size() - 1) / 2.0) * 0.05 / names.size());
      plot.legend(k, title, colour);
    }
    return Optional.of(figure);
  }

  private double place(String value) {
    if (logarithmic) {
      return Math.log10(Double.parseDouble(value));
    }
    return numeric ? Double.parseDouble(value) : values.indexOf(value);
  }

  private Axis horizontal() {
    if (logarithmic) {
      Axis range = Axis.around(key + " (logarithmic)", values.stream().mapToDouble(this::place));
      Map<Double, String> ticks = new TreeMap<>();
      values.forEach(value -> ticks.put(place(value), value));
      double room = 0.04 * (range.to() - range.from());
      return new Axis(range.label(), range.from() - room, range.to(), ticks)
          .fitting(Figure.NARROW - 120);
    }
    if (numeric) {
      return Axis.around(
          key,
          values.stream()
              .mapToDouble(this::place)
              .flatMap(x -> DoubleStream.of(x, Math.nextDown(x))));
    }
    return Axis.named(
        key,
        values.stream()
            .map(
                value ->
                    Figure.clipped(
                        value.substring(value.lastIndexOf('/') + 1),
                        Math.max(4, 56 / values.size())))
            .toList(),
        false);
  }

  /** Draws one series, moved sideways by a share of the plot's width. */
  private void draw(
      Plot plot, String title, Map<String, Interval> series, int colour, double shift) {
    List<Map.Entry<String, Interval>> line =
        series.entrySet().stream()
            .sorted(Comparator.comparingDouble(entry -> place(entry.getKey())))
            .toList();
    double[] xs =
        line.stream()
            .mapToDouble(
                entry ->
                    place(entry.getKey())
                        + shift * (plot.horizontal().to() - plot.horizontal().from()))
            .toArray();
    if (numeric) {
      plot.line(
          xs,
          line.stream().mapToDouble(entry -> entry.getValue().value()).toArray(),
          colour,
          false);
    }
    for (int i = 0; i < xs.length; i++) {
      Interval interval = line.get(i).getValue();
      plot.segment(xs[i], interval.low(), xs[i], interval.high(), colour);
      plot.dot(xs[i], interval.value(), colour);
      plot.figure()
          .row(title, line.get(i).getKey(), interval.value(), interval.low(), interval.high());
    }
  }
}
