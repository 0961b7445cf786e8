package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One cell's spikes in one repeat. Time is counted in frames, so 2.5 is the middle of the third
 * frame, however long that one was shown.
 *
 * @param times ascending, and none in a missing frame; nobody changes them
 * @param missing the frames during any part of which the cell was not observed
 */
record SpikeTrain(int frames, double[] times, BitSet missing) {
  /** The time at some share of a frame. Rounding never moves it into the next. */
  static double time(int frame, double share) {
    return Math.min(frame + share, Math.nextDown(frame + 1.0));
  }

  /** The spikes that some trains have from one frame up to another. */
  static DoubleStream within(SpikeTrain[] trains, int from, int to) {
    return Arrays.stream(trains)
        .flatMapToDouble(train -> Arrays.stream(train.times))
        .filter(time -> time >= from && time < to);
  }

  /** Whether some frame has more spikes than a count can hold. */
  boolean overflows() {
    return IntStream.range(Short.MAX_VALUE, times.length)
        .anyMatch(i -> (int) times[i] == (int) times[i - Short.MAX_VALUE]);
  }

  /** The counts when each frame is cut into equal bins. All bins of a missing frame are missing. */
  short[] counts(int binsPerFrame) {
    short[] counts = new short[Math.multiplyExact(frames, binsPerFrame)];
    for (double time : times) {
      int frame = (int) time;
      counts[frame * binsPerFrame + (int) ((time - frame) * binsPerFrame)]++;
    }
    for (int frame = missing.nextSetBit(0); frame >= 0; frame = missing.nextSetBit(frame + 1)) {
      Arrays.fill(counts, frame * binsPerFrame, (frame + 1) * binsPerFrame, SpikeCounts.MISSING);
    }
    return counts;
  }
}
