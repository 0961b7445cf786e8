package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.model.trains.TrainStatistics;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.run.TrainResults;

/** A population's sampled spike trains against its recorded ones, statistic by statistic. */
record SampleFigures(TrainResults trains, LabUnits units) {
  private static final int HEIGHT = 278;
  private static final int MOST_PAIRS = 1500;
  private static final int DISTANCES = 10;
  private static final int CORRELOGRAMS = 3;

  /** Intervals and correlograms reach this far, and at least so many bins. */
  private static final double REACH_MILLISECONDS = 60;

  private static final int REACH_BINS = 8;

  private int cells() {
    return trains.model().cells();
  }

  private int reach() {
    return (int) Math.max(REACH_BINS, REACH_MILLISECONDS / trains.model().bins().milliseconds());
  }

  private double[] lags(int from, int to) {
    return IntStream.rangeClosed(from, to)
        .mapToDouble(lag -> lag * trains.model().bins().milliseconds())
        .toArray();
  }

  List<Figure> ofCells() {
    List<Figure> figures = new ArrayList<>();
    figures.add(
        curves(
            figure(
                "intervals",
                "The intervals between a cell's spikes, of all cells together.",
                "interval_ms"),
            "interval (ms)",
            lags(0, reach()),
            "share of the intervals",
            own -> own.intervals(reach())));
    Function<TrainStatistics, double[]> fano =
        own -> IntStream.range(0, cells()).mapToDouble(own::fano).toArray();
    figures.add(
        scatter(
            figure(
                "fano-factors",
                "Each cell's Fano factor: its noise's variance over its mean count. Poisson spikes"
                    + " have 1.",
                "cell"),
            "Fano factor",
            IntStream.range(0, cells()).mapToObj(trains::id).toList(),
            fano));
    if (cells() > 1) {
      figures.add(together());
    }
    return figures;
  }

  private Figure together() {
    double[] recorded = trains.recorded().together();
    double[] sampled = trains.sampled().together();
    int most =
        IntStream.rangeClosed(0, cells()).filter(k -> recorded[k] + sampled[k] > 0).max().orElse(0);
    String caption =
        "How many cells fire within the same "
            + Axis.number(trains.recorded().togetherMilliseconds(), 2)
            + " ms.";
    return curves(
        figure("firing-together", caption, "cells"),
        "cells that fire",
        Rows.asDoubles(Rows.all(most + 1)),
        "log10 of the share of the time",
        own ->
            Arrays.stream(own.together(), 0, most + 1)
                .map(share -> share > 0 ? Math.log10(share) : Double.NaN)
                .toArray());
  }

  /** Noise correlations, of all pairs or of an even sample of them. */
  List<Figure> ofPairs() {
    long all = (long) cells() * (cells() - 1) / 2;
    long step = 1 + all / MOST_PAIRS;
    List<int[]> pairs = new ArrayList<>();
    long number = 0;
    for (int first = 0; first < cells(); first++) {
      for (int second = first + 1; second < cells(); second++) {
        if (number++ % step == 0) {
          pairs.add(new int[] {first, second});
        }
      }
    }
    if (pairs.isEmpty()) {
      return List.of();
    }
    String which =
        step == 1 ? "each pair of cells" : pairs.size() + " of the " + all + " pairs of cells";
    Figure each =
        scatter(
            figure("noise-correlations", "The noise correlation of " + which + ".", "pair"),
            "correlation",
            pairs.stream().map(pair -> trains.id(pair[0]) + " and " + trains.id(pair[1])).toList(),
            own -> pairs.stream().mapToDouble(pair -> own.correlation(pair[0], pair[1])).toArray());
    List<int[]> placed =
        pairs.stream()
            .filter(pair -> Double.isFinite(distance(pair)))
            .sorted(Comparator.comparingDouble(this::distance))
            .toList();
    return placed.size() < 2 ? List.of(each) : List.of(each, byDistance(placed));
  }

  private Figure byDistance(List<int[]> sorted) {
    int count = Math.min(DISTANCES, sorted.size());
    List<List<int[]>> groups =
        IntStream.range(0, count)
            .mapToObj(
                k -> sorted.subList(k * sorted.size() / count, (k + 1) * sorted.size() / count))
            .toList();
    Function<ToDoubleFunction<int[]>, double[]> means =
        value ->
            groups.stream()
                .mapToDouble(
                    own ->
                        own.stream()
                            .mapToDouble(value)
                            .filter(Double::isFinite)
                            .average()
                            .orElse(Double.NaN))
                .toArray();
    return curves(
        figure(
            "correlation-by-distance",
            "The mean noise correlation against the distance between two cells' centres, in groups"
                + " of about equally many pairs.",
            "distance"),
        "distance (" + units.lengthUnit() + ")",
        means.apply(this::distance),
        "noise correlation",
        own -> means.apply(pair -> own.correlation(pair[0], pair[1])));
  }

  /** NaN unless both cells have a centre. */
  private double distance(int[] pair) {
    Optional<Centre> first = trains.cells().profile(pair[0]).centre();
    Optional<Centre> second = trains.cells().profile(pair[1]).centre();
    if (first.isEmpty() || second.isEmpty()) {
      return Double.NaN;
    }
    return units.length(
        Math.hypot(
            first.get().row().orElse(0.0) - second.get().row().orElse(0.0),
            first.get().column().orElse(0.0) - second.get().column().orElse(0.0)));
  }

  /** Those of the most strongly coupled pairs, each pair once. */
  List<Figure> correlograms() {
    Set<Set<Integer>> seen = new HashSet<>();
    List<Figure> figures = new ArrayList<>();
    for (TrainModel.Edge edge : trains.strongest(own -> true, 2 * CORRELOGRAMS)) {
      if (figures.size() < CORRELOGRAMS && seen.add(Set.of(edge.from(), edge.to()))) {
        String caption =
            "Cell %s around the spikes of cell %s, one of the most strongly coupled pairs. Coupling starts in the bin after a spike."
                .formatted(trains.id(edge.to()), trains.id(edge.from()));
        figures.add(
            curves(
                figure("cross-correlogram", caption, "lag_ms"),
                "lag (ms)",
                lags(-reach(), reach()),
                "spikes a second",
                own -> own.correlogram(edge.from(), edge.to(), reach())));
      }
    }
    return figures;
  }

  private static Figure figure(String name, String caption, String first) {
    return new Figure(name, caption, Figure.SMALL, HEIGHT, first, "recorded", "sampled");
  }

  private Figure curves(
      Figure figure,
      String across,
      double[] xs,
      String up,
      Function<TrainStatistics, double[]> statistic) {
    double[] recorded = statistic.apply(trains.recorded());
    double[] sampled = statistic.apply(trains.sampled());
    Plot plot =
        Plot.filling(
            figure,
            2,
            Axis.around(across, Arrays.stream(xs)).fitting(figure.width() - 80),
            Axis.withZero(up, recorded, sampled));
    plot.line(xs, recorded, Colours.INK, false);
    plot.line(xs, sampled, Colours.BLUE, false);
    plot.legend(0, "recorded", Colours.INK);
    plot.legend(1, "sampled", Colours.BLUE);
    figure.rows(Figure.rounded(xs), Figure.rounded(recorded), Figure.rounded(sampled));
    return figure;
  }

  private Figure scatter(
      Figure figure,
      String label,
      List<String> names,
      Function<TrainStatistics, double[]> statistic) {
    double[] recorded = statistic.apply(trains.recorded());
    double[] sampled = statistic.apply(trains.sampled());
    Plot plot = Plot.diagonal(figure, "recorded " + label, recorded, "sampled " + label, sampled);
    for (int k : Rows.all(names.size())) {
      figure.ofCell(
          names.get(k),
          () -> plot.dot(recorded[k], sampled[k], 2.5, Colours.faded(Colours.BLUE, 0.6)));
    }
    figure.rows(names.toArray(), Figure.rounded(recorded), Figure.rounded(sampled));
    return figure;
  }
}
