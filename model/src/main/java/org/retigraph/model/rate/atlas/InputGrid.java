package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Window;

/** Where on the screen, and in which plane, each of a model's inputs lies. */
final class InputGrid {
  /** Places whose values agree as well as this show the same thing. */
  private static final double ALIKE = 0.99;

  private final Corner corner;
  private final double height;
  private final double width;
  private final Optional<Double> pixelSize;
  private final List<String> planeNames;
  private final double squareHeight;
  private final double squareWidth;

  /** By input; rows and columns count squares. */
  private final int[] rows;

  private final int[] columns;
  private final int[] planes;

  InputGrid(Tiling tiling, Binning binning) {
    List<Tiling.Tile> tiles = tiling.tiles();
    int[] inputOf = binning.inputOf();
    if (tiles.size() != inputOf.length) {
      throw new IllegalArgumentException(
          "the model takes " + inputOf.length + " features, but the tiling has " + tiles.size());
    }
    corner = Tiling.corner(tiles);
    height = Tiling.height(tiles);
    width = Tiling.width(tiles);
    pixelSize = tiling.pixelSize();
    planeNames = tiles.stream().map(Tiling.Tile::plane).distinct().toList();
    rows = new int[binning.inputs()];
    columns = new int[rows.length];
    planes = new int[rows.length];
    squareHeight = side(tiles, inputOf, Tiling.Tile::row) + tiles.get(0).height();
    squareWidth = side(tiles, inputOf, Tiling.Tile::column) + tiles.get(0).width();
    for (int f = 0; f < inputOf.length; f++) {
      if (inputOf[f] >= 0) {
        rows[inputOf[f]] = (int) ((tiles.get(f).row() - corner.top()) / squareHeight);
        columns[inputOf[f]] = (int) ((tiles.get(f).column() - corner.left()) / squareWidth);
        planes[inputOf[f]] = planeNames.indexOf(tiles.get(f).plane());
      }
    }
  }

  /** The farthest that two features of one input lie apart, along one axis. */
  private static double side(
      List<Tiling.Tile> tiles, int[] inputOf, ToDoubleFunction<Tiling.Tile> middle) {
    return IntStream.range(0, inputOf.length)
        .filter(f -> inputOf[f] >= 0)
        .boxed()
        .collect(
            Collectors.groupingBy(
                f -> inputOf[f],
                Collectors.summarizingDouble(f -> middle.applyAsDouble(tiles.get(f)))))
        .values()
        .stream()
        .mapToDouble(range -> range.getMax() - range.getMin())
        .max()
        .orElse(0);
  }

  /** Finds from some frames along which axes the stimulus varies. */
  Display display(FrameSample sample, LagBins lags) {
    return new Display(
        height,
        width,
        height > 2.01 * squareHeight && varies(sample, columns),
        width > 2.01 * squareWidth && varies(sample, rows),
        planeNames,
        lags.edges(),
        pixelSize,
        Optional.of(corner));
  }

  /** Whether the two ends of the lines of inputs differ, in the mean over the lines. */
  private boolean varies(FrameSample sample, int[] lineOf) {
    float[][] series = sample.series();
    return IntStream.range(0, lineOf.length)
            .filter(input -> FloatLoops.dot(series[input], series[input]) > 0)
            .boxed()
            .collect(
                Collectors.groupingBy(input -> lineOf[input] * planeNames.size() + planes[input]))
            .values()
            .stream()
            .filter(line -> line.size() > 1)
            .mapToDouble(
                line ->
                    FloatLoops.dot(
                        FloatLoops.normalise(series[line.get(0)].clone()),
                        FloatLoops.normalise(series[line.get(line.size() - 1)].clone())))
            .average()
            .orElse(0)
        < ALIKE;
  }

  /**
   * Lays out a cell's window. Inputs that differ only along an axis that tells nothing are joined.
   */
  CellWindow place(Window window, Display display) {
    int[] down = display.hasRows() ? Rows.pick(rows, window.inputs()) : new int[window.size()];
    int[] across =
        display.hasColumns() ? Rows.pick(columns, window.inputs()) : new int[window.size()];
    IntSummaryStatistics ys = Arrays.stream(down).summaryStatistics();
    IntSummaryStatistics xs = Arrays.stream(across).summaryStatistics();
    Patch patch =
        new Patch(
            ys.getMin(),
            xs.getMin(),
            ys.getMax() - ys.getMin() + 1,
            xs.getMax() - xs.getMin() + 1,
            display.hasRows() ? squareHeight : height,
            display.hasColumns() ? squareWidth : width,
            display.corner());
    int[] places = new int[window.size()];
    int[] steps = new int[window.size()];
    Arrays.setAll(places, i -> (down[i] - ys.getMin()) * patch.columns() + across[i] - xs.getMin());
    Arrays.setAll(steps, i -> planes[window.inputs()[i]] * display.bins() + window.bins()[i]);
    return new CellWindow(display, patch, places, steps);
  }

  /** Lays out every input at every lag bin, by bin and then input. */
  CellWindow placeAll(LagBins lags, Display display) {
    return place(Window.of(lags, rows.length, Rows.all(lags.count() * rows.length)), display);
  }

  /** The patterns of one plane, which is the first that varies. */
  ShownPatterns patterns(FrameSample sample, Display display) {
    float[][] series = sample.series();
    int plane =
        IntStream.range(0, planes.length)
            .filter(input -> FloatLoops.dot(series[input], series[input]) > 0)
            .map(input -> planes[input])
            .min()
            .orElse(0);
    Map<ShownPatterns.Square, Integer> inputs = new LinkedHashMap<>();
    for (int input = 0; input < planes.length; input++) {
      if (planes[input] == plane) {
        inputs.merge(
            new ShownPatterns.Square(
                display.hasRows() ? rows[input] : 0, display.hasColumns() ? columns[input] : 0),
            input,
            (one, other) -> FloatLoops.dot(series[one], series[one]) > 0 ? one : other);
      }
    }
    return new ShownPatterns(inputs, sample);
  }
}
