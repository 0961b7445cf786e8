package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** Spike times as plain lists: a MATLAB cell array of them, or a single one. */
final class TimeLists {
  private final Source source;
  private long padding;

  private TimeLists(Source source) {
    this.source = source;
  }

  static SpikeTimes ofCells(Source source, Variable.Cells array, Optional<Names> axes, RunLog log) {
    int[] shape = array.shape();
    if (shape.length != 2 || shape[0] == 0 || shape[1] == 0) {
      throw new InputException(
          source
              + " has shape "
              + NumericArray.text(shape)
              + ". Give a cell array of cells x repeats.");
    }
    boolean cellsFirst = cellsFirst(source, shape, axes);
    TimeLists lists = new TimeLists(source);
    double[][][] times = new double[shape[cellsFirst ? 1 : 0]][shape[cellsFirst ? 0 : 1]][];
    for (int item = 0; item < shape[0] * shape[1]; item++) {
      int row = item % shape[0];
      int column = item / shape[0];
      times[cellsFirst ? column : row][cellsFirst ? row : column] =
          lists.train(SpikeTimes.values(array.item().apply(item), source + "{" + (item + 1) + "}"));
    }
    if (axes.isEmpty() && shape[1] > 1) {
      log.note(
          source
              + " was read as "
              + shape[0]
              + " cells x "
              + shape[1]
              + " repeats. If it is the other way round, add --spike-axes repeat,cell.");
    }
    return lists.finish(times, log);
  }

  static SpikeTimes ofOneCell(Source source, NumericArray array, RunLog log) {
    if (OrientedArray.longAxes(array).length > 1) {
      throw new InputException(
          source
              + " has shape "
              + array.shapeText()
              + ", but spikes.unit says that it holds times. Give one cell's list, a cell array, or"
              + " a table with the header cell,time; for counts, leave out spikes.unit.");
    }
    TimeLists lists = new TimeLists(source);
    return lists.finish(new double[][][] {{lists.train(SpikeTimes.values(array, source))}}, log);
  }

  private static boolean cellsFirst(Source source, int[] shape, Optional<Names> axes) {
    boolean row = shape[0] == 1 && shape[1] > 1;
    String names =
        axes.map(Names::toString).orElse("").toLowerCase(Locale.ROOT).replaceFirst(",time$", "");
    // MATLAB makes a row by default, whether of cells or of one cell's repeats.
    if (names.equals("cell,repeat") || (names.isEmpty() && !row)) {
      return true;
    }
    if (names.equals("repeat,cell")) {
      return false;
    }
    if ((row || shape[1] == 1) && (names.equals("cell") || names.equals("repeat"))) {
      return names.equals("cell") != row;
    }
    throw new InputException(
        source
            + " has shape "
            + NumericArray.text(shape)
            + ", and nothing says which axis is which. Give --spike-axes cell,repeat or"
            + " repeat,cell.");
  }

  /** Without NaNs, and without the zeros that fill a list up to a common length. */
  private double[] train(double[] stored) {
    double[] times = Arrays.stream(stored).filter(time -> !Double.isNaN(time)).toArray();
    if (!Arrays.stream(times).allMatch(Double::isFinite)) {
      throw new InputException(source + " holds an infinite spike time. Remove it.");
    }
    int end = times.length;
    while (end > 0 && times[end - 1] == 0) {
      end--;
    }
    // One zero that keeps the times in order is a spike.
    if (end == times.length - 1 && (end == 0 || times[end - 1] < 0)) {
      end++;
    }
    padding += stored.length - end;
    return Arrays.copyOf(times, end);
  }

  private SpikeTimes finish(double[][][] times, RunLog log) {
    if (padding > 0) {
      log.note("NaNs and trailing zeros in " + source + " left out as padding: " + padding + ".");
    }
    return SpikeTimes.numbered(times);
  }
}
