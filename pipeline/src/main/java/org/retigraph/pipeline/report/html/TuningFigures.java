package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.retigraph.pipeline.analysis.Angles;
import org.retigraph.pipeline.analysis.MeasuredTuning;
import org.retigraph.pipeline.input.spikes.TrialSpikes;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.TuningTables;
import org.retigraph.pipeline.stage.score.Interval;

/** Draws tuning curves, and the rasters and PSTHs that they come from. */
record TuningFigures(MeasuredTuning tuning) {
  private static final int HEIGHT = 300;

  /** Panels of trials in a row, and in a figure. */
  private static final int COLUMNS = 4;

  private static final int MOST_PANELS = 64;

  /** Across a panel, which is about 200 pixels wide. */
  private static final int MOST_BINS = 100;

  private static final int RASTER_BINS = 200;

  /** All cells at a glance. */
  List<Figure> population() {
    List<Figure> figures = new ArrayList<>(List.of(allCurves()));
    if (tuning.angles().filter(Angles::coverDirections).isPresent()) {
      figures.add(preferences());
    }
    return figures;
  }

  private Figure allCurves() {
    Figure figure =
        new Figure(
            "tuning",
            "Each cell's tuning curve as a share of its own peak: the darker, the higher. The cells"
                + " are in the order of their best "
                + column()
                + ".",
            Figure.NARROW,
            HEIGHT,
            "cell",
            "value",
            "share");
    List<MeasuredTuning.Cell> cells =
        tuning.cells().stream().sorted(Comparator.comparingInt(TuningFigures::best)).toList();
    IntStream.Builder colours = IntStream.builder();
    for (MeasuredTuning.Cell cell : cells) {
      double peak = cell.rates().get(best(cell)).value();
      for (int value = 0; value < values().size(); value++) {
        double share = cell.rates().get(value).value() / peak;
        colours.add(Double.isNaN(share) ? Colours.FAINT : Colours.faded(Colours.BLUE, share));
        figure.row(cell.id(), stored(value), Figure.rounded(share));
      }
    }
    Plot plot = Plot.filling(figure, 0, named(), new Axis("cells", cells.size(), 0, Map.of()));
    figure.add(new Mark.Raster(plot.box(), values().size(), colours.build().toArray()));
    for (int k = 0; k < cells.size(); k++) {
      figure.add(
          new Mark.OfCell(
              cells.get(k).id(),
              new Mark.Patch(plot.band(k + 0.5, 1), Colours.faded(Colours.INK, 0))));
    }
    return figure;
  }

  private static int best(MeasuredTuning.Cell cell) {
    double[] rates = means(cell);
    return IntStream.range(0, rates.length)
        .filter(value -> !Double.isNaN(rates[value]))
        .reduce((a, b) -> rates[b] > rates[a] ? b : a)
        .orElse(0);
  }

  private Figure preferences() {
    Figure figure =
        new Figure(
            "directions",
            "Each cell at its preferred direction, as far out as its direction index. Cells with p"
                + " < "
                + TuningTables.LEVEL
                + " are blue.",
            Figure.NARROW,
            HEIGHT,
            "cell",
            "preferred_direction",
            "direction_index",
            "direction_p");
    Plot plot = polar(figure, 1, "");
    for (MeasuredTuning.Cell cell : tuning.cells()) {
      double angle = Math.toRadians(cell.preferredDirection());
      double index = cell.directionIndex();
      int colour = cell.directionP() < TuningTables.LEVEL ? Colours.BLUE : Colours.GREY;
      figure.ofCell(
          cell.id(),
          () ->
              plot.dot(
                  index * Math.cos(angle), index * Math.sin(angle), Colours.faded(colour, 0.8)));
      figure.row(cell.id(), cell.preferredDirection(), index, cell.directionP());
    }
    return figure;
  }

  /** A cell's tuning curve, and the same around the circle if it is one of directions. */
  List<Figure> curves(int index) {
    MeasuredTuning.Cell cell = tuning.cells().get(index);
    List<Figure> figures = new ArrayList<>(List.of(curve(cell)));
    tuning
        .angles()
        .filter(Angles::coverDirections)
        .ifPresent(own -> figures.add(around(cell, own)));
    return figures;
  }

  private Figure curve(MeasuredTuning.Cell cell) {
    Figure figure =
        new Figure(
            "tuning-curve",
            "The mean rate by " + column() + ", with its 95 % interval over trials.",
            Figure.NARROW,
            HEIGHT,
            "value",
            "rate",
            "rate_low",
            "rate_high");
    double[] numbers = values().stream().mapToDouble(MeasuredTuning::number).toArray();
    boolean numeric = Arrays.stream(numbers).allMatch(Double::isFinite);
    double[] xs = numeric ? numbers : IntStream.range(0, numbers.length).asDoubleStream().toArray();
    double[] highs = cell.rates().stream().mapToDouble(Interval::high).toArray();
    Plot plot =
        Plot.filling(
            figure,
            0,
            numeric ? numbered(xs) : named(),
            Axis.withZero("spikes a second", means(cell), highs));
    for (int value = 0; value < xs.length; value++) {
      Interval rate = cell.rates().get(value);
      plot.segment(xs[value], rate.low(), xs[value], rate.high(), Colours.GREY);
      figure.row(stored(value), rate.value(), rate.low(), rate.high());
    }
    if (numeric) {
      plot.line(xs, means(cell), Colours.BLUE, false);
    }
    plot.dots(xs, means(cell), 3.5, unused -> Colours.BLUE);
    return figure;
  }

  private Figure around(MeasuredTuning.Cell cell, Angles angles) {
    Figure figure =
        new Figure(
            "polar",
            "The same around the circle. The orange line points in the preferred direction, and its"
                + " length is the direction index as a share of the radius.",
            Figure.NARROW,
            HEIGHT,
            "degrees",
            "rate");
    int[] order =
        IntStream.range(0, values().size())
            .filter(value -> angles.ofValue()[value] >= 0)
            .boxed()
            .sorted(Comparator.comparingInt(value -> angles.ofValue()[value]))
            .mapToInt(Integer::intValue)
            .toArray();
    double[] rates = means(cell);
    double peak = rates[best(cell)] > 0 ? rates[best(cell)] : 1;
    double[] xs = new double[order.length + 1];
    double[] ys = new double[xs.length];
    for (int k = 0; k < xs.length; k++) {
      int value = order[k % order.length];
      double degrees = angles.degrees()[angles.ofValue()[value]];
      xs[k] = rates[value] * Math.cos(Math.toRadians(degrees));
      ys[k] = rates[value] * Math.sin(Math.toRadians(degrees));
      if (k < order.length) {
        figure.row(degrees, rates[value]);
      }
    }
    Plot plot = polar(figure, peak, " spikes a second");
    plot.line(xs, ys, Colours.BLUE, false);
    plot.dots(xs, ys, 3, unused -> Colours.BLUE);
    double angle = Math.toRadians(cell.preferredDirection());
    double length = peak * cell.directionIndex();
    plot.segment(0, 0, length * Math.cos(angle), length * Math.sin(angle), Colours.RED);
    return figure;
  }

  /** Two rings and a cross, with angles counted anticlockwise from the right. */
  private static Plot polar(Figure figure, double radius, String unit) {
    double side = HEIGHT - 56;
    Box box = new Box((figure.width() - side) / 2, 28, side, side);
    Axis range = Axis.of("", -radius, radius);
    Plot plot = new Plot(figure, box, range, range);
    double[] turn = IntStream.rangeClosed(0, 60).mapToDouble(k -> k * Math.PI / 30).toArray();
    for (double ring : new double[] {radius / 2, radius}) {
      plot.line(
          Arrays.stream(turn).map(angle -> ring * Math.cos(angle)).toArray(),
          Arrays.stream(turn).map(angle -> ring * Math.sin(angle)).toArray(),
          Colours.BAR,
          1,
          false);
    }
    plot.segment(-radius, 0, radius, 0, Colours.FAINT);
    plot.segment(0, -radius, 0, radius, Colours.FAINT);
    figure.label(box.left() + side + 6, box.centreY(), "0°", 0);
    figure.label(box.centreX(), box.top() - 11, "90°", 0.5);
    figure.label(box.left() - 6, box.centreY(), "180°", 1);
    figure.label(box.centreX(), box.bottom() + 13, "270°", 0.5);
    figure.label(plot.x(0.76 * radius), plot.y(0.76 * radius), Axis.number(radius, 3) + unit, 0);
    return plot;
  }

  /** For each value, a cell's raster over its PSTH. All panels have the same axes. */
  Figure trials(int cell) {
    int panels = Math.min(MOST_PANELS, values().size());
    double longest =
        tuning.spikes().trials().stream()
            .mapToDouble(TrialSpikes.Trial::length)
            .max()
            .orElseThrow();
    double bin = tuning.bin() * Math.ceil(longest / tuning.bin() / MOST_BINS - 1e-6);
    Figure figure =
        new Figure(
            "trials",
            "For each "
                + column()
                + (panels < values().size() ? " of the first " + panels : "")
                + ", the spikes of each trial, with the first at the top, over their mean rate in"
                + " bins of "
                + Axis.number(1000 * bin, 3)
                + " ms. A raster is grey after its trial's end.",
            Figure.WIDE,
            0,
            "value",
            "time_s",
            "rate",
            "trial",
            "spikes");
    double[][] psths = new double[panels][];
    Arrays.setAll(psths, value -> tuning.psth(cell, value, bin));
    Axis rates = Axis.withZero("spikes a second", psths).thinned();
    int columns = Math.min(COLUMNS, panels);
    double pitch = (Figure.WIDE - 60.0) / columns;
    Axis time = Axis.of("time (s)", 0, longest).fitting(pitch - 20);
    for (int value = 0; value < panels; value++) {
      int row = value / columns;
      Box raster = new Box(60 + pitch * (value % columns), 24 + 206.0 * row, pitch - 20, 48);
      Box box = new Box(raster.left(), raster.bottom() + 4, raster.width(), 84);
      figure.growTo(box.bottom() + 42);
      figure.label(
          raster.centreX(), raster.top() - 11, Figure.clipped(values().get(value), 28), 0.5);
      if (!tuning.spikes().observed(cell, value).isEmpty()) {
        raster(figure, raster, value, cell, longest);
      }
      Plot plot = Plot.drawn(figure, box, 9, time, value % columns == 0 ? rates : rates.bare());
      double[] middles =
          IntStream.range(0, psths[value].length).mapToDouble(k -> (k + 0.5) * bin).toArray();
      plot.line(middles, psths[value], Colours.BLUE, 1, false);
      if (middles.length > 0) {
        figure.rows(stored(value), Figure.rounded(middles), Figure.rounded(psths[value]), "", "");
      }
    }
    return figure;
  }

  private void raster(Figure figure, Box box, int value, int cell, double longest) {
    List<TrialSpikes.Trial> trials = tuning.spikes().observed(cell, value);
    int[] colours = new int[trials.size() * RASTER_BINS];
    Arrays.fill(colours, Colours.FAINT);
    for (int row = 0; row < trials.size(); row++) {
      double[] counts = trials.get(row).counts(cell, longest / RASTER_BINS);
      for (int k = 0; k < counts.length; k++) {
        colours[row * RASTER_BINS + k] = Colours.faded(Colours.INK, 1 - Math.pow(0.25, counts[k]));
        if (counts[k] > 0) {
          figure.row(
              stored(value),
              Figure.rounded((k + 0.5) * longest / RASTER_BINS),
              "",
              row,
              (int) counts[k]);
        }
      }
    }
    figure.add(new Mark.Raster(box, RASTER_BINS, colours));
  }

  /** The values at even steps, with as many of their names as fit. */
  private Axis named() {
    int longest = values().stream().mapToInt(String::length).max().orElseThrow();
    int letters = Math.min(longest, Math.max(8, 54 / values().size() - 1));
    int step = (values().size() * (letters + 1) + 55) / 56;
    Axis all =
        Axis.named(
            column(), values().stream().map(own -> Figure.clipped(own, letters)).toList(), false);
    Map<Double, String> ticks = new TreeMap<>(all.ticks());
    ticks.keySet().removeIf(place -> place % step != 0);
    return new Axis(all.label(), all.from(), all.to(), ticks);
  }

  /** Ascending values to scale. Angles are marked where they were shown. */
  private Axis numbered(double[] xs) {
    double room = xs.length > 1 ? 0.05 * (xs[xs.length - 1] - xs[0]) : 1;
    Axis round = Axis.of(column(), xs[0] - room, xs[xs.length - 1] + room);
    if (tuning.angles().filter(own -> own.coverDirections() || own.coverOrientations()).isEmpty()) {
      return round;
    }
    Map<Double, String> ticks = new TreeMap<>();
    Arrays.stream(xs).forEach(x -> ticks.put(x, Axis.number(x, 4)));
    return new Axis(round.label(), round.from(), round.to(), ticks).fitting(Figure.NARROW - 80);
  }

  private static double[] means(MeasuredTuning.Cell cell) {
    return cell.rates().stream().mapToDouble(Interval::value).toArray();
  }

  private Object stored(int value) {
    return new TuningTables(tuning).value(value);
  }

  private List<String> values() {
    return tuning.spikes().values();
  }

  private String column() {
    return Figure.clipped(tuning.spikes().column(), 40);
  }
}
