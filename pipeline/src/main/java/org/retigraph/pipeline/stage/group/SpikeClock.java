package org.retigraph.pipeline.stage.group;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * The clock to whose ticks spike times were rounded. If some bins hold more ticks than others, any
 * cell's spikes tell when all others can fire, which looks like coupling. Spikes that are spread
 * evenly over their ticks tell nothing of the kind.
 *
 * @param step in frames; 0 if the times show none
 */
record SpikeClock(double step) {
  private static final int FEWEST_INTERVALS = 20;
  private static final int ENOUGH_INTERVALS = 2000;

  /** The shortest interval is tried as up to this many steps. */
  private static final int MOST_STEPS = 1000;

  /** An interval is of whole steps to within this share of a step, and this share of a frame. */
  private static final double OF_A_STEP = 0.1;

  private static final double OF_A_FRAME = 0.03;

  /** The share of the intervals that may miss, as those do that span a dropped frame. */
  private static final double MOST_MISSES = 0.1;

  /** Bins that hold more ticks than this differ too little to show. */
  private static final double MOST_TICKS = 10;

  /** Found from the intervals within each train, so each cell and trial may have its own phase. */
  static SpikeClock of(SpikeCounts spikes) {
    int cells = spikes.cells().size();
    return of(
        IntStream.range(0, spikes.repeats() * cells)
            .mapToObj(k -> spikes.times(k / cells, k % cells))
            .flatMap(Optional::stream)
            .toArray(double[][]::new));
  }

  /** Takes trains of ascending times, in frames. */
  static SpikeClock of(double[]... trains) {
    double[] all =
        Arrays.stream(trains)
            .flatMapToDouble(SpikeClock::intervals)
            .filter(interval -> interval > 1e-6)
            .sorted()
            .toArray();
    if (all.length < FEWEST_INTERVALS) {
      return new SpikeClock(0);
    }
    // The very shortest may be strays, and the longest gather the errors of the frames' times.
    int from = all.length / 100;
    int span = all.length * 9 / 10 - from;
    int count = Math.min(ENOUGH_INTERVALS, span);
    double[] some = new double[count];
    Arrays.setAll(some, i -> all[from + (int) ((long) i * span / count)]);
    // A cell that fires like a pacemaker has one interval, which is no clock's step.
    boolean varied = some[count - 1] > 1.5 * some[0];
    return new SpikeClock(
        IntStream.rangeClosed(1, varied ? MOST_STEPS : 0)
            .mapToDouble(steps -> refined(some, some[0] / steps))
            .filter(step -> step > 0)
            // Rounded, it does not depend on any one spike, which may be held out.
            .map(step -> BigDecimal.valueOf(step).round(new MathContext(3)).doubleValue())
            .findFirst()
            .orElse(0));
  }

  private static DoubleStream intervals(double[] times) {
    return IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1]);
  }

  /** The step near a guess of which ascending intervals are multiples; 0 if there is none. */
  private static double refined(double[] intervals, double guess) {
    double step = guess;
    double length = 0;
    double ticks = 0;
    int misses = 0;
    for (double interval : intervals) {
      double whole = Math.rint(interval / step);
      if (Math.abs(interval - whole * step) < Math.min(OF_A_STEP * step, OF_A_FRAME)) {
        length += interval;
        ticks += whole;
        step = length / ticks;
      } else if (++misses > MOST_MISSES * intervals.length) {
        return 0;
      }
    }
    return step;
  }

  /** Whether its ticks would show in so many bins a frame. */
  boolean showsIn(int perFrame) {
    return step * perFrame * MOST_TICKS > 1;
  }

  /**
   * Moves each spike of a train by up to half a step. Its draw depends on no other spike's time.
   *
   * @param allowed the times to which a spike may move; otherwise it stays
   */
  double[] spread(double[] times, long seed, DoublePredicate allowed) {
    long own = new SplittableRandom(seed).nextLong();
    double[] moved = new double[times.length];
    int sameTick = 0;
    for (int i = 0; i < times.length; i++) {
      sameTick = i > 0 && times[i] == times[i - 1] ? sameTick + 1 : 0;
      SplittableRandom random =
          new SplittableRandom(own + 1009 * Double.doubleToLongBits(times[i]) + sameTick);
      double time = times[i] + step * (random.nextDouble() - 0.5);
      moved[i] = allowed.test(time) ? time : times[i];
    }
    Arrays.sort(moved);
    return moved;
  }
}
