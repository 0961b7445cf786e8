package org.retigraph.pipeline.stage.group;

import java.util.Locale;
import java.util.Optional;
import org.retigraph.model.trains.Bins;

/** When each of some cells fired, trial by trial. By frame, it is their {@link SpikeRates}. */
public final class SpikeTrains extends SpikeRates {
  /** A clock divides a frame if its ticks in one are a whole number to within this share. */
  private static final double WHOLE = 0.005;

  SpikeTrains(SpikeRaster spikes, int[] cells) {
    super(spikes, cells);
  }

  @Override
  public Response in(SpikeRaster other) {
    return other.trains(cells());
  }

  /**
   * The bins that come nearest to a wanted length, in milliseconds, or to the step of the times'
   * clock if that is longer. Where a few steps make a frame, a bin is whole steps.
   */
  public Bins bins(double wanted, double hertz) {
    int known = spikes().mostBinsPerFrame();
    double step = spikes().coarsestClock().step();
    Bins free = Bins.near(Math.max(wanted, 1000 * step / hertz), hertz, known);
    double ticks = Math.rint(1 / step);
    return known == Integer.MAX_VALUE
            && ticks <= 2 * free.perFrame()
            && Math.abs(ticks * step - 1) < WHOLE
        ? Bins.near(wanted, hertz, (int) ticks)
        : free;
  }

  /** What a reader must know if the times are too coarse for some bins. */
  public Optional<String> clockCaveat(Bins bins) {
    SpikeClock clock = spikes().coarsestClock();
    return Optional.of(
            String.format(
                Locale.ROOT,
                "Spike times are rounded to steps of %.2f ms, which would look like coupling. So"
                    + " each spike was moved to a random time within its step, and nothing finer"
                    + " can be seen. Give unrounded times if you have them.",
                1000 * clock.step() / bins.hertz()))
        .filter(unused -> clock.showsIn(bins.perFrame()));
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
