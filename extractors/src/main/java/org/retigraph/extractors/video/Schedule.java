package org.retigraph.extractors.video;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;

/**
 * When a video's pictures are shown.
 *
 * @param starts for each picture, the first frame that shows it, ascending from 0
 * @param rate empty if it varies
 */
record Schedule(int[] starts, int frames, Optional<FrameRate> rate) {
  /**
   * One frame for each picture, at the first of the stated rates that they keep to. Times and the
   * container's clock tick are in seconds.
   */
  static Schedule oneEach(double[] times, double tick, Stream<FrameRate> stated) {
    return new Schedule(
        IntStream.range(0, times.length).toArray(),
        times.length,
        stated.filter(rate -> keeps(rate, times, tick)).findFirst());
  }

  private static boolean keeps(FrameRate rate, double[] times, double tick) {
    double frame = 1 / rate.hertz();
    double slack = Math.min(0.5 * frame, Math.max(0.25 * frame, tick));
    return IntStream.range(0, times.length)
        .allMatch(i -> Math.abs(times[i] - times[0] - i * frame) <= slack);
  }

  /**
   * Each picture is held until the next. The first also stands for any time before it.
   *
   * @param ticks when each picture appears, on a clock that ticks at {@code clock}
   * @param end the tick at which the last one goes
   * @param step the ticks in a frame
   */
  static Schedule holding(int[] ticks, int end, int step, FrameRate clock) {
    int[] starts = Arrays.stream(ticks).map(tick -> tick / step).toArray();
    int frames = Math.max(starts[starts.length - 1] + 1, end / step);
    starts[0] = 0;
    return new Schedule(
        starts, frames, Optional.of(new FrameRate(clock.numerator(), clock.denominator() * step)));
  }

  /** The frames that repeat the picture before them. */
  int held() {
    return frames - starts.length;
  }

  int pictureAt(int frame) {
    int found = Arrays.binarySearch(starts, frame);
    return found >= 0 ? found : -found - 2;
  }
}
