package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
import org.retigraph.pipeline.stage.score.Interval;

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
    Optional<Stability> folds = explanation.stability();
    String caption =
        "The most important of "
            + columns.size()
            + " features."
            + folds
                .map(own -> " Lines span the least to the most in " + own.folds() + " folds.")
                .orElse("");
    Bars bars = new Bars("importance", caption, "feature", "percent", "least", "most");
    for (int c : Rows.largest(importance, RANKED)) {
      double least = 100 * folds.map(range -> range.least()[c]).orElse(Double.NaN);
      double most = 100 * folds.map(range -> range.most()[c]).orElse(Double.NaN);
      bars.add(name(c), new Interval(100 * importance[c], least, most), Colours.BLUE);
    }
    return bars.asBars("importance (% of all features')");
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
    String caption =
        "The strongest pairs: M's largest entries off the diagonal. A positive one weighs the"
            + " features' sum, a negative one their difference.";
    Bars bars = new Bars("pairs", caption, "name", "percent");
    List<MetricAttribution.Pair> pairs = metric.strongestPairs(PAIRS);
    for (MetricAttribution.Pair pair : pairs) {
      String first = Figure.clipped(name(pair.first()), 36);
      bars.add(first + " & " + Figure.clipped(name(pair.second()), 36), 100 * pair.entry());
    }
    return pairs.isEmpty() ? Optional.empty() : Optional.of(bars.asBars("entry (% of M's trace)"));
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
    String caption =
        "Importance by the filter's direction in space and time, as (rightwards, downwards,"
            + " forwards in time). A large third number prefers flicker or fast motion.";
    Bars bars = new Bars("directions", caption, "name", "percent");
    sums.forEach(
        (way, sum) ->
            bars.add(
                String.format(Locale.ROOT, "(%+.2f, %+.2f, %+.2f)", way.x(), way.y(), way.t()),
                sum));
    return sums.isEmpty() ? Optional.empty() : Optional.of(bars.asBars("importance (%)"));
  }

  Figure nearness(FeatureAttribution.Example example) {
    String caption = "The features that did most to make those voters nearer than other frames.";
    Bars bars = new Bars("nearness", caption, "name", "percent");
    for (int c : Rows.largest(example.nearBy(), PAIRS)) {
      bars.add(name(c), 100 * example.nearBy()[c]);
    }
    return bars.asBars("share of the distance saved (%)");
  }
}
