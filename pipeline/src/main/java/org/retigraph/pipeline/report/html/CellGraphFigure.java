package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Edges;
import org.retigraph.model.data.Rows;
import org.retigraph.model.graph.SmoothGraph;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.stage.group.CellGraph;

/** The cell graph, with its cells on a ring in the order of their groups. */
final class CellGraphFigure {
  private static final double RADIUS = 195;
  private static final int MOST_LABELLED = 48;

  private CellGraphFigure() {}

  static Figure of(CellSurvey survey) {
    CellGraph graph = survey.graph();
    int count = graph.members().length;
    IntFunction<CellSurvey.Cell> cell = node -> survey.cells().get(graph.members()[node]);
    // Within a group, the graph's smoothest signal puts similar cells next to each other.
    DMatrixRMaj smooth = SmoothGraph.embedding(graph.edges(), count, 2);
    int[] order =
        Rows.sortedBy(
            IntStream.range(0, count)
                .mapToDouble(
                    node -> 3 * cell.apply(node).group() + smooth.get(node, smooth.numCols - 1))
                .toArray());
    double[] angles = new double[count];
    IntStream.range(0, count)
        .forEach(k -> angles[order[k]] = 2 * Math.PI * k / count - Math.PI / 2);
    double centre = Figure.NARROW / 2.0;
    Figure figure =
        new Figure(
            "cell-graph",
            "The cell graph, learned so that responses are smooth on it. Colours are the groups,"
                + " and darker lines are stronger edges.",
            Figure.NARROW,
            Figure.NARROW,
            "first",
            "second",
            "weight",
            "first_group",
            "second_group");
    double most = Arrays.stream(graph.edges().weights()).max().orElse(1);
    Edges edges = graph.edges().edges();
    for (int e = 0; e < edges.count(); e++) {
      double weight = graph.edges().weights()[e];
      figure.add(
          chord(
              centre,
              angles[edges.from()[e]],
              angles[edges.to()[e]],
              Colours.faded(Colours.INK, 0.08 + 0.7 * weight / most)));
      CellSurvey.Cell first = cell.apply(edges.from()[e]);
      CellSurvey.Cell second = cell.apply(edges.to()[e]);
      figure.row(first.id(), second.id(), weight, first.group(), second.group());
    }
    for (int node = 0; node < count; node++) {
      figure.add(
          new Mark.OfCell(
              cell.apply(node).id(),
              new Mark.Dot(
                  centre + RADIUS * Math.cos(angles[node]),
                  centre + RADIUS * Math.sin(angles[node]),
                  Math.min(7, 520.0 / count),
                  Colours.series(cell.apply(node).group() - 1),
                  true)));
      if (count <= MOST_LABELLED) {
        figure.label(
            centre + (RADIUS + 22) * Math.cos(angles[node]),
            centre + (RADIUS + 18) * Math.sin(angles[node]),
            Figure.clipped(cell.apply(node).id(), 5),
            0.5);
      }
    }
    return figure;
  }

  /** A curve that bends towards the centre, so that edges between neighbours show too. */
  private static Mark chord(double centre, double from, double to, int colour) {
    Function<DoubleUnaryOperator, double[]> along =
        axis ->
            IntStream.rangeClosed(0, 12)
                .mapToDouble(k -> k / 12.0)
                .map(
                    t -> {
                      double start = axis.applyAsDouble(from);
                      double end = axis.applyAsDouble(to);
                      return centre
                          + RADIUS
                              * ((1 - t) * (1 - t) * start
                                  + 0.6 * t * (1 - t) * (start + end)
                                  + t * t * end);
                    })
                .toArray();
    return new Mark.Line(along.apply(Math::cos), along.apply(Math::sin), colour, 1, false);
  }
}
