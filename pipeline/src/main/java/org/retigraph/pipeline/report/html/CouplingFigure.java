package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.run.TrainResults;

/** The graph of coupled cells: on their mosaic, or round a circle if their places are not known. */
final class CouplingFigure {
  /** More lines than this would hide the cells. */
  private static final int MOST_EDGES = 600;

  private static final int MOST_LABELS = 40;

  private CouplingFigure() {}

  static Figure of(TrainResults trains, LabUnits units) {
    int cells = trains.model().cells();
    IntFunction<Optional<Centre>> centre = cell -> trains.cells().profile(cell).centre();
    Predicate<TrainModel.Edge> placed =
        edge -> centre.apply(edge.from()).isPresent() && centre.apply(edge.to()).isPresent();
    boolean mosaic = 2 * trains.edges().stream().filter(placed).count() >= trains.edges().size();
    List<TrainModel.Edge> edges =
        trains.strongest(edge -> !mosaic || placed.test(edge), MOST_EDGES);
    String caption =
        (mosaic
                ? "The graph on the mosaic, whose outlines are the centres at one standard"
                    + " deviation."
                : "The graph, with the cells in order round a circle, as too few have a known"
                    + " place.")
            + " After a spike of the cell at an edge's thin end, the cell at its thick end fires"
            + " more (orange) or less (blue). Stronger edges are darker."
            + (edges.size() < trains.edges().size()
                ? " It shows the "
                    + edges.size()
                    + " strongest"
                    + (mosaic ? " between cells that have a centre." : ".")
                : "");
    Figure figure = new Figure("coupling", caption, Figure.NARROW, 0, "from", "to", "weight");
    IntFunction<String> label =
        cell -> cells <= MOST_LABELS ? Figure.clipped(trains.id(cell), 8) : "";
    double[][] places =
        mosaic ? onMosaic(figure, trains, label, units) : onCircle(figure, trains, label);
    double most = Math.abs(edges.get(0).weight());
    for (TrainModel.Edge edge : edges) {
      double[] from = places[edge.from()];
      double[] to = places[edge.to()];
      int colour =
          Colours.faded(
              edge.weight() > 0 ? Colours.RED : Colours.BLUE,
              0.15 + 0.75 * Math.abs(edge.weight()) / most);
      figure.add(Mark.Line.between(from[0], from[1], to[0], to[1], colour, 0.8));
      figure.add(
          Mark.Line.between(
              (from[0] + 3 * to[0]) / 4, (from[1] + 3 * to[1]) / 4, to[0], to[1], colour, 2.4));
      figure.row(trains.id(edge.from()), trains.id(edge.to()), Figure.rounded(edge.weight()));
    }
    return figure;
  }

  /** Draws the cells that have a centre, and gives their places in the figure's pixels. */
  private static double[][] onMosaic(
      Figure figure, TrainResults trains, IntFunction<String> label, LabUnits units) {
    int cells = trains.model().cells();
    IntFunction<Optional<Centre>> centre = cell -> trains.cells().profile(cell).centre();
    int[] shown =
        IntStream.range(0, cells).filter(cell -> centre.apply(cell).isPresent()).toArray();
    List<Centre> centres =
        Arrays.stream(shown).mapToObj(centre).map(Optional::orElseThrow).toList();
    Mosaic mosaic = Mosaic.of(trains.cells().atlas(), units);
    Plot plot =
        mosaic.draw(
            figure,
            "",
            IntStream.range(0, shown.length)
                .mapToObj(
                    k ->
                        new Mosaic.Outline(
                            centres.get(k),
                            Optional.of(trains.id(shown[k])),
                            "",
                            Colours.GREY,
                            false))
                .toList());
    double[][] places = new double[cells][];
    for (int k = 0; k < shown.length; k++) {
      double[] place = mosaic.place(centres.get(k), k);
      places[shown[k]] = new double[] {plot.x(place[0]), plot.y(place[1])};
      figure.label(plot.x(place[0]), plot.y(place[1]) - 10, label.apply(shown[k]), 0.5);
    }
    return places;
  }

  private static double[][] onCircle(
      Figure figure, TrainResults trains, IntFunction<String> label) {
    int cells = trains.model().cells();
    figure.growTo(figure.width());
    double middle = figure.width() / 2.0;
    double[][] places = new double[cells][];
    for (int cell = 0; cell < cells; cell++) {
      double across = middle * Math.sin(2 * Math.PI * cell / cells);
      double down = -middle * Math.cos(2 * Math.PI * cell / cells);
      places[cell] = new double[] {middle + 0.8 * across, middle + 0.8 * down};
      figure.add(
          new Mark.OfCell(
              trains.id(cell),
              new Mark.Dot(places[cell][0], places[cell][1], 2, Colours.INK, true)));
      figure.label(middle + 0.9 * across, middle + 0.9 * down, label.apply(cell), 0.5);
    }
    return places;
  }
}
