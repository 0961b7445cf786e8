package org.retigraph.pipeline.analysis;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.stage.group.CellGraph;
import org.retigraph.pipeline.stage.group.Information;
import org.retigraph.pipeline.stage.group.Reliability;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/**
 * What the spikes alone say about each cell.
 *
 * @param responses each cell's mean spike count in each frame
 * @param agreement the adjusted Rand index between the groups of even and of odd repeats; NaN if
 *     there is one repeat
 */
public record CellSurvey(
    List<Cell> cells, CellGraph graph, List<double[]> responses, double agreement) {
  /**
   * One cell. Values that are undefined for it are NaN.
   *
   * @param rate spikes in each bin
   * @param information Equation 87, in bits for each spike
   * @param rank by information, from 1
   * @param group from 1; 0 for a cell whose response never changes
   * @param reliability the correlation between the means of even and of odd repeats
   * @param lowPass the correlation of its response with the mean of its neighbours' on the graph
   * @param highPass the variance of its response less that mean, as a share of its own
   */
  public record Cell(
      String id,
      double rate,
      double information,
      int rank,
      int group,
      double reliability,
      double lowPass,
      double highPass) {}

  /** Surveys the cells; with no number of groups given, there are 4, or as many as cells fire. */
  public static CellSurvey of(SpikeRaster spikes, OptionalInt groupCount, long seed) {
    List<double[]> responses = responses(spikes, repeat -> true);
    CellGraph graph = CellGraph.of(responses);
    if (graph.members().length == 0) {
      throw new InputException(
          "No cell's response ever changes, so there is nothing to survey. Check the spikes' axes"
              + " and unit.");
    }
    int count = groupCount.orElse(Math.min(4, graph.members().length));
    int[] groups = graph.groups(count, seed);
    DMatrixRMaj signals = CellGraph.signals(responses, graph.members());
    DMatrixRMaj high = graph.edges().highPass(signals);
    double[] information =
        IntStream.range(0, spikes.cells())
            .mapToDouble(cell -> Information.of(spikes.meanCounts(cell, spikes::inUse)))
            .toArray();
    int[] ranked = Rows.sortedBy(Arrays.stream(information).map(bits -> -bits).toArray());
    int[] ranks = Rows.sortedBy(Rows.asDoubles(ranked));

    List<Cell> cells =
        IntStream.range(0, responses.size())
            .mapToObj(
                cell -> {
                  int node = Arrays.binarySearch(graph.members(), cell);
                  double lowPass = Double.NaN;
                  double highPass = Double.NaN;
                  if (node >= 0 && graph.members().length > 1) {
                    double[] rest = Dense.row(high, node);
                    double[] low = Dense.row(signals, node);
                    Dense.addScaled(low, -1, rest);
                    lowPass = Dense.correlation(responses.get(cell), low);
                    highPass = Dense.dot(rest, rest);
                  }

                  return new Cell(
                      spikes.ids().get(cell),
                      Arrays.stream(responses.get(cell)).average().orElseThrow(),
                      information[cell],
                      ranks[cell] + 1,
                      groups[cell] + 1,
                      Reliability.of(spikes, cell),
                      lowPass,
                      highPass);
                })
            .toList();
    List<int[]> regrouped =
        IntStream.range(0, spikes.repeats() > 1 ? 2 : 0)
            .mapToObj(parity -> CellGraph.of(responses(spikes, repeat -> repeat % 2 == parity)))
            .filter(half -> half.members().length >= count)
            .map(half -> half.groups(count, seed))
            .toList();
    return new CellSurvey(
        cells,
        graph,
        responses,
        regrouped.size() == 2 && count > 1
            ? adjustedRandIndex(regrouped.get(0), regrouped.get(1))
            : Double.NaN);
  }

  private static List<double[]> responses(SpikeRaster spikes, IntPredicate repeats) {
    return spikes.filledMeanCounts(
        Rows.all(spikes.frames()), trial -> repeats.test(trial.repeat()));
  }

  /** 1 for the same grouping under any names, and about 0 for unrelated ones. */
  public static double adjustedRandIndex(int[] first, int[] second) {
    double both = pairsAlike(first.length, i -> List.of(first[i], second[i]));
    double inFirst = pairsAlike(first.length, i -> first[i]);
    double inSecond = pairsAlike(first.length, i -> second[i]);
    double expected = inFirst * inSecond / pairsAlike(first.length, i -> 0);
    return (both - expected) / ((inFirst + inSecond) / 2 - expected);
  }

  private static double pairsAlike(int count, IntFunction<Object> kind) {
    return IntStream.range(0, count)
        .mapToObj(kind)
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
        .values()
        .stream()
        .mapToDouble(size -> size * (size - 1) / 2.0)
        .sum();
  }

  /** The cells from the most informative down. */
  public List<Cell> ranked() {
    return cells.stream().sorted(Comparator.comparingInt(Cell::rank)).toList();
  }
}
