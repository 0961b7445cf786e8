package org.retigraph.extractors.video;

import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;

/** Whether frames keep to a constant rate. */
final class SteadyRate {
  private SteadyRate() {}

  /** Times and the container's clock tick are in seconds. */
  static boolean keeps(FrameRate rate, double[] times, double tick) {
    double frame = 1 / rate.hertz();
    double slack = Math.min(0.5 * frame, Math.max(0.25 * frame, tick));
    return IntStream.range(0, times.length)
        .allMatch(i -> Math.abs(times[i] - times[0] - i * frame) <= slack);
  }
}
