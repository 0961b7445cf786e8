package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.trains.Bins;

/** When each of some cells fired, trial by trial. By frame, it is their {@link SpikeRates}. */
public final class SpikeTrains extends SpikeRates {
  /** The times are on a grid if their phases on it agree this well. Enough of them are tried. */
  private static final double ON_GRID = 0.95;

  private static final int ENOUGH_TIMES = 4000;
  private static final int FEWEST_TIMES = 100;

  SpikeTrains(SpikeRaster spikes, int[] cells) {
    super(spikes, cells);
  }

  @Override
  public Response in(SpikeRaster other) {
    return other.trains(cells());
  }

  /**
   * The bins that come nearest to a wanted length, in milliseconds. Times that were rounded to a
   * coarse grid get whole steps of it, as some bins would otherwise hold more steps than others.
   */
  public Bins bins(double wanted, double hertz) {
    Bins free = Bins.near(wanted, hertz, spikes().mostBinsPerFrame());
    double[] times = spikes().times().limit(ENOUGH_TIMES).toArray();
    return IntStream.rangeClosed(1, 2 * free.perFrame())
        .filter(steps -> times.length >= FEWEST_TIMES && onGrid(times, steps))
        .filter(unused -> spikes().mostBinsPerFrame() == Integer.MAX_VALUE)
        .mapToObj(steps -> Bins.near(wanted, hertz, steps))
        .findFirst()
        .orElse(free);
  }

  private static boolean onGrid(double[] times, int steps) {
    double turn = 2 * Math.PI * steps;
    return Math.hypot(
            Arrays.stream(times).map(time -> Math.cos(turn * time)).sum(),
            Arrays.stream(times).map(time -> Math.sin(turn * time)).sum())
        > ON_GRID * times.length;
  }

  @Override
  public Optional<String> caveat(String target, int[] frames) {
    return Optional.of(
            "Some spikes are known only as counts by frame, so the spike trains are modelled by"
                + " frame. Give spike times to see refractoriness, bursts and synchrony.")
        .filter(unused -> spikes().mostBinsPerFrame() == 1);
  }

  @Override
  public String question(Optional<String> chosenAs) {
    return outputs() == 1
        ? "the cell's spike train"
        : "the spike trains of " + outputs() + " cells";
  }
}
