package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.input.Interruption;
import org.retigraph.model.rate.probe.ProbeableModel;

/** One pass over a model's stimuli, for each cell's triggered average and its highest rate. */
final class MovieScan {
  /** Rows whose inputs are held at once. */
  private static final int BLOCK = 4096;

  /**
   * The frame in which the model gives a cell its highest rate.
   *
   * @param stretch reads the inputs up to that frame
   */
  record Highest(float rate, Supplier<FrameSample> stretch) {}

  private final ProbeableModel model;
  private final ProbeableModel.Parts parts;
  private final List<Vectors> stimuli;
  private final int[] cells;
  private final Highest[] highest;

  /** By cell of the scan, lag bin and input. */
  private final float[][][] sums;

  private final double[] spikes;
  private final double[] totals;
  private final int frames;

  /**
   * Scans the training rows and some others, which count only for the highest rates.
   *
   * @param cells ascending
   * @param counts a cell's mean count in every row
   */
  MovieScan(
      ProbeableModel model,
      ProbeableModel.Parts parts,
      AtlasProbe.Fitted fitted,
      int[] cells,
      IntFunction<double[]> counts) {
    this.model = model;
    this.parts = parts;
    this.cells = cells;
    stimuli = fitted.stimuli();
    frames = fitted.rows().length;
    highest = new Highest[cells.length];
    sums = new float[cells.length][parts.lags().count()][parts.binning().inputs()];
    spikes = new double[cells.length];
    totals = new double[parts.binning().inputs()];
    float[][] fired =
        Arrays.stream(cells)
            .mapToObj(
                cell -> Floats.rows(Dense.asRow(Rows.pick(counts.apply(cell), fitted.rows())))[0])
            .toArray(float[][]::new);
    scan(fitted.rows(), (block, first) -> trigger(block, fired, first));
    scan(fitted.tested(), (block, first) -> {});
  }

  private void scan(int[] rows, ObjIntConsumer<FrameSample> visitor) {
    for (int first = 0; first < rows.length; first += BLOCK) {
      FrameSample block =
          FrameSample.of(
              parts,
              stimuli,
              rows,
              IntStream.range(first, Math.min(rows.length, first + BLOCK)).toArray());
      float[][] rates = model.rates(block.series(), block.positions());
      for (int c = 0; c < cells.length; c++) {
        float[] own = rates[cells[c]];
        for (int i = 0; i < own.length; i++) {
          if (highest[c] == null || own[i] > highest[c].rate) {
            int[] picked = {first + i};
            highest[c] = new Highest(own[i], () -> FrameSample.of(parts, stimuli, rows, picked));
          }
        }
      }
      visitor.accept(block, first);
    }
  }

  /** Spikes are few, so each adds its own past, as differences of the frames' running sums. */
  private void trigger(FrameSample block, float[][] fired, int first) {
    float[][] series = block.series();
    float[][] before = new float[series[0].length + 1][series.length];
    for (int at = 0; at + 1 < before.length; at++) {
      for (int input = 0; input < series.length; input++) {
        before[at + 1][input] = before[at][input] + series[input][at];
      }
    }
    for (int input = 0; input < series.length; input++) {
      for (int at : block.positions()) {
        totals[input] += series[input][at];
      }
    }
    int[] edges = parts.lags().edges();
    for (int c = 0; c < cells.length; c++) {
      Interruption.check();
      for (int i = 0; i < block.positions().length; i++) {
        float count = fired[c][first + i];
        int next = block.positions()[i] + 1;
        for (int bin = 0; count > 0 && bin < sums[c].length; bin++) {
          addDifference(
              sums[c][bin], count, before[next - edges[bin]], before[next - edges[bin + 1]]);
        }
        spikes[c] += count > 0 ? count : 0;
      }
    }
  }

  private static void addDifference(float[] sum, float factor, float[] to, float[] from) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * (to[i] - from[i]);
    }
  }

  Highest highest(int cell) {
    return highest[Arrays.binarySearch(cells, cell)];
  }

  /** Less the movie's mean. Inputs that share a place, as along a bar, are averaged. */
  WholeField triggeredAverage(int cell, CellWindow screen) {
    int c = Arrays.binarySearch(cells, cell);
    float[][] average = new float[sums[c].length][totals.length];
    for (int bin = 0; bin < average.length && spikes[c] > 0; bin++) {
      int width = parts.lags().width(bin);
      for (int input = 0; input < totals.length; input++) {
        average[bin][input] =
            (float)
                ((sums[c][bin][input] / spikes[c] - width * totals[input] / frames)
                    / Math.sqrt(width));
      }
    }
    double places =
        (double) Arrays.stream(screen.places()).distinct().count()
            * screen.display().planes().size();
    return WholeField.of(screen, average, places / totals.length);
  }
}
