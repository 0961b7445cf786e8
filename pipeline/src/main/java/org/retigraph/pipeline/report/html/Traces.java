package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Mark;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/**
 * Draws responses over some frames of one stimulus.
 *
 * @param frames of the recording, ascending
 * @param first the stimulus's first frame, from which time is counted
 */
record Traces(int[] frames, int first, LabUnits units) {
  private static final double HEIGHT = 150;
  private static final double BELOW = 42;

  /** The frames' numbers in their stimulus. */
  int[] numbers() {
    return Arrays.stream(frames).map(frame -> frame - first).toArray();
  }

  /** When each frame begins, in the unit of the {@link #axis}. */
  double[] times() {
    return Arrays.stream(numbers()).mapToDouble(units::time).toArray();
  }

  Axis axis() {
    return units.timeAxis(frames[0] - first, frames[frames.length - 1] - first + 1);
  }

  /** Opens a caption, if these are not all of so many frames. */
  String excerpt(int all) {
    return frames.length < all
        ? "An excerpt, " + units.duration(frames.length) + " of " + units.duration(all) + ". "
        : "";
  }

  /** Adds a panel whose axis holds 0 and some values. */
  Plot panel(Figure figure, String label, boolean last, double[]... values) {
    return panel(figure, HEIGHT, Axis.withZero(label, values), last);
  }

  /** Adds a panel under all that a figure has. The last one gets the axis of time. */
  Plot panel(Figure figure, double height, Axis vertical, boolean last) {
    Box box = new Box(76, figure.height() + 12, figure.width() - 92, height);
    figure.growTo(box.bottom() + (last ? BELOW : 0));
    return Plot.drawn(figure, box, 9, last ? axis() : axis().bare(), vertical);
  }

  /** What was recorded, as a grey bar for each frame. */
  void recorded(Plot plot, double[] values) {
    double[] times = times();
    IntStream.range(0, times.length)
        .filter(i -> values[i] != 0)
        .forEach(i -> plot.patch(times[i], 0, times[i] + units.time(1), values[i], Colours.BAR));
  }

  /** A line through the middle of each frame. */
  void line(Plot plot, double[] values, int colour) {
    double[] middles = Arrays.stream(times()).map(start -> start + units.time(0.5)).toArray();
    plot.line(middles, values, colour, false);
  }

  /** The trials that show these frames. */
  Stream<SpikeRaster.Trial> trials(SpikeRaster spikes) {
    return spikes.trials().stream().filter(trial -> trial.holds(frames[0]));
  }

  /** A cell's count in each of the frames; negative where it was not observed. */
  IntStream counts(SpikeRaster.Trial trial, int cell) {
    return Arrays.stream(frames).map(t -> trial.counts()[cell][t - trial.firstFrame()]);
  }

  /** A row for each trial: darker with more spikes, and faint where the cell was not observed. */
  Mark raster(Box box, List<SpikeRaster.Trial> trials, int cell) {
    return new Mark.Raster(
        box,
        frames.length,
        trials.stream()
            .flatMapToInt(trial -> counts(trial, cell))
            .map(n -> n < 0 ? Colours.FAINT : Colours.faded(Colours.INK, 1 - Math.pow(0.25, n)))
            .toArray());
  }
}
