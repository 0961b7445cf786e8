package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.FeatureAttribution;
import org.retigraph.pipeline.stage.explain.MetricAttribution;
import org.retigraph.pipeline.stage.explain.Stability;

/** The metric M (thesis section 3.3), for features scaled to unit variance. */
record MetricFigures(
    Explanation explanation, MetricAttribution metric, List<Explanation.Column> columns) {
  private static final int RANKED = 15;
  private static final int PAIRS = 8;

  private static final int MARKED = 12;

  private String name(int column) {
    return columns.get(column).feature().name();
  }

  Figure heatMap() {
    int[] shown = metric.shown();
    double[] entries =
        IntStream.range(0, metric.entries().length)
            .mapToDouble(at -> 100 * metric.entries()[at])
            .toArray();
    boolean whole = shown.length == columns.size();
    Figure figure =
        new Figure(
            "metric",
            "The metric M"
                + (whole
                    ? ""
                    : " among its "
                        + shown.length
                        + " most important features of "
                        + columns.size()
                        + ", in their own order")
                + ". Dots mark the largest entries.",
            Figure.NARROW,
            380,
            "first",
            "second",
            "percent_of_trace");
    Map<Double, String> ticks = new TreeMap<>();
    Arrays.stream(Rows.thinned(Rows.all(shown.length), 6))
        .forEach(k -> ticks.put((double) k, Integer.toString(shown[k])));
    Plot plot =
        Plot.in(
            figure,
            new Box(0, 0, 395, 380),
            new Axis("feature number", -0.5, shown.length - 0.5, ticks),
            new Axis("feature number", shown.length - 0.5, -0.5, ticks));
    Ink ink = Ink.of(Arrays.stream(entries), true, 0.7);
    figure.add(ink.raster(plot.box(), shown.length, entries));
    ink.bar(figure, new Box(390, plot.box().top(), 10, plot.box().height()), "% of M's trace");
    for (int at :
        Rows.largest(
            Arrays.stream(entries).map(Math::abs).toArray(), Math.min(MARKED, shown.length))) {
      int row = at / shown.length;
      figure.add(new Mark.Dot(plot.x(at % shown.length), plot.y(row), 2.5, Colours.INK, true));
    }
    for (int at = 0; at < entries.length; at++) {
      int row = at / shown.length;
      int column = at % shown.length;

      if (row <= column) {
        figure.row(name(shown[row]), name(shown[column]), (float) entries[at]);
      }
    }
    return figure;
  }

  Figure diagonal() {
    double[] importance = metric.importance();
    int[] top = Rows.largest(importance, RANKED);
    Optional<Stability> folds = explanation.stability();
    Figure figure =
        new Figure(
            "importance",
            "The most important of "
                + columns.size()
                + " features."
                + folds
                    .map(
                        range ->
                            " Lines span the least to the most in " + range.folds() + " folds.")
                    .orElse(""),
            Figure.NARROW,
            Math.max(140, 65 + 21 * top.length),
            "feature",
            "percent",
            "least",
            "most");
    IntToDoubleFunction least = c -> 100 * folds.map(range -> range.least()[c]).orElse(Double.NaN);
    IntToDoubleFunction most = c -> 100 * folds.map(range -> range.most()[c]).orElse(Double.NaN);
    Axis axis =
        Axis.around(
            "importance (% of all features')",
            DoubleStream.concat(
                DoubleStream.of(0, 100 * importance[top[0]]),
                Arrays.stream(top).mapToDouble(most)));
    Plot plot =
        Plot.filling(
            figure,
            0,
            axis,
            Axis.named(
                "", Arrays.stream(top).mapToObj(c -> Figure.clipped(name(c), 26)).toList(), true));
    for (int k = 0; k < top.length; k++) {
      int c = top[k];
      plot.patch(0, k - 0.35, 100 * importance[c], k + 0.35, Colours.faded(Colours.BLUE, 0.6));
      plot.segment(least.applyAsDouble(c), k, most.applyAsDouble(c), k, Colours.INK);
      figure.row(name(c), 100 * importance[c], least.applyAsDouble(c), most.applyAsDouble(c));
    }
    return figure;
  }

  Figure spectrum() {
    double[] spectrum = metric.spectrum();
    Figure figure =
        new Figure(
            "spectrum",
            "M's largest eigenvalues. Each one above 0 is a direction of the stimulus that the"
                + " model attends to.",
            Figure.NARROW,
            240,
            "direction",
            "percent_of_trace");
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.whole("direction", 0.4, Math.max(6, spectrum.length) + 0.6),
            Axis.of("eigenvalue (% of M's trace)", 0, 105 * spectrum[0]));
    for (int k = 0; k < spectrum.length; k++) {
      plot.patch(k + 0.65, 0, k + 1.35, 100 * spectrum[k], Colours.faded(Colours.BLUE, 0.6));
      figure.row(k + 1, 100 * spectrum[k]);
    }
    return figure;
  }

  Optional<Figure> pairs() {
    List<MetricAttribution.Pair> pairs = metric.strongestPairs(PAIRS);
    return pairs.isEmpty()
        ? Optional.empty()
        : Optional.of(
            bars(
                "pairs",
                "The strongest pairs: M's largest entries off the diagonal. A positive one weighs"
                    + " the features' sum, a negative one their difference.",
                "entry (% of M's trace)",
                pairs.stream()
                    .map(
                        pair ->
                            Figure.clipped(name(pair.first()), 36)
                                + " & "
                                + Figure.clipped(name(pair.second()), 36))
                    .toList(),
                pairs.stream().mapToDouble(pair -> 100 * pair.entry()).toArray()));
  }

  /** For features that prefer a direction in the movie itself, as SOE-Net's do. */
  Optional<Figure> directions() {
    Map<Feature.Direction, Double> sums = new LinkedHashMap<>();
    for (int c = 0; c < columns.size(); c++) {
      Feature feature = columns.get(c).feature();
      if (feature.direction() != null && feature.cell() == null) {
        sums.merge(feature.direction(), 100 * metric.importance()[c], Double::sum);
      }
    }
    return sums.isEmpty()
        ? Optional.empty()
        : Optional.of(
            bars(
                "directions",
                "Importance by the filter's direction in space and time, as (rightwards, downwards,"
                    + " forwards in time). A large third number prefers flicker or fast motion.",
                "importance (%)",
                sums.keySet().stream()
                    .map(
                        way ->
                            String.format(
                                Locale.ROOT, "(%+.2f, %+.2f, %+.2f)", way.x(), way.y(), way.t()))
                    .toList(),
                sums.values().stream().mapToDouble(Double::doubleValue).toArray()));
  }

  Figure nearness(FeatureAttribution.Example example) {
    int[] top = Rows.largest(example.nearBy(), PAIRS);
    return bars(
        "nearness",
        "The features that did most to make those voters nearer than other frames.",
        "share of the distance saved (%)",
        Arrays.stream(top).mapToObj(c -> Figure.clipped(name(c), 26)).toList(),
        Arrays.stream(top).mapToDouble(c -> 100 * example.nearBy()[c]).toArray());
  }

  private static Figure bars(
      String name, String caption, String unit, List<String> names, double[] values) {
    Figure figure =
        new Figure(
            name,
            caption,
            names.stream().anyMatch(text -> text.length() > 28) ? Figure.WIDE : Figure.NARROW,
            65 + 21 * names.size(),
            "name",
            "percent");
    Plot plot =
        Plot.filling(
            figure,
            0,
            Axis.around(unit, DoubleStream.concat(DoubleStream.of(0), Arrays.stream(values)))
                .thinned(),
            Axis.named("", names, true));
    // As in the map of M, orange is positive and blue negative.

    for (int k = 0; k < values.length; k++) {
      plot.patch(
          0,
          k - 0.35,
          values[k],
          k + 0.35,
          Colours.faded(values[k] > 0 ? Colours.RED : Colours.BLUE, 0.6));
      figure.row(names.get(k), values[k]);
    }
    return figure;
  }
}
