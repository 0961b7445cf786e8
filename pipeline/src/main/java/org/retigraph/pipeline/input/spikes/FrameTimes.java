package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.io.Source;

/** When frames appeared, in ascending seconds, and the pace that they keep. Immutable. */
final class FrameTimes {
  /** An interval of more than this many usual ones is a pause; a dropped frame makes one of two. */
  static final double PAUSE = 2.5;

  /** In usual intervals: how far from its place a pulse may be, and still be that of its frame. */
  static final double JITTER = 0.25;

  /** How far recorded frame times may be from the stated rate. */
  private static final double RATE_TOLERANCE = 0.05;

  final Source source;
  final double[] seconds;

  /** Where people find each time, such as "line 7". */
  final IntFunction<String> place;

  /** The median interval. */
  final double usual;

  /** Whether most frames have the usual length. Only then is a pulse surely late, or a stray. */
  final boolean steady;

  /** The interval before each time, but with pulses that catch up spread evenly. */
  private final double[] pace;

  FrameTimes(Source source, double[] seconds, IntFunction<String> place) {
    this.source = source;
    this.seconds = seconds;
    this.place = place;
    usual = median(1);
    steady =
        count() > 3
            && IntStream.range(1, count()).filter(this::isOdd).count() <= Math.max(2, count() / 4);
    pace = new double[count()];
    for (int from = 0, to; from < count() - 1; from = to) {
      to = caughtUp(from).orElse(from + 1);
      Arrays.fill(pace, from + 1, to + 1, (seconds[to] - seconds[from]) / (to - from));
    }
  }

  int count() {
    return seconds.length;
  }

  /** The median time from a pulse to the one that comes some steps later. */
  double median(int step) {
    double[] spans =
        IntStream.range(step, count())
            .mapToDouble(i -> seconds[i] - seconds[i - step])
            .sorted()
            .toArray();
    return spans.length == 0 ? Double.NaN : spans[(spans.length - 1) / 2];
  }

  /** The recorded interval before a time. */
  double before(int i) {
    return seconds[i] - seconds[i - 1];
  }

  double pace(int i) {
    return pace[i];
  }

  boolean isOdd(int i) {
    return Math.abs(before(i) / usual - 1) > JITTER;
  }

  boolean isAfterPause(int i) {
    return pace[i] > PAUSE * usual;
  }

  /**
   * If the pulse after one comes early or late, the first by which there have been as many pulses
   * as there is room for frames. Those between then shift nothing. The later a pulse is, the more
   * may bunch up behind it.
   */
  OptionalInt caughtUp(int from) {
    if (!steady || !isOdd(from + 1)) {
      return OptionalInt.empty();
    }
    int last = (int) Math.min(count() - 1, from + 2 + 2 * Math.ceil(before(from + 1) / usual));
    return IntStream.rangeClosed(from + 2, last)
        .filter(to -> Math.round((seconds[to] - seconds[from]) / usual) == to - from)
        .findFirst();
  }

  FrameTimes only(int[] kept) {
    return new FrameTimes(
        source,
        Arrays.stream(kept).mapToDouble(i -> seconds[i]).toArray(),
        k -> place.apply(kept[k]));
  }

  /** When a frame went: at the next time, or after the usual interval if a pause follows. */
  double end(int i) {
    return i + 1 < count() && !isAfterPause(i + 1) ? seconds[i + 1] : seconds[i] + usual;
  }

  /** To 0.01 Hz. It is a mean, as the median of times that were rounded is a rounded one. */
  Optional<FrameRate> rate() {
    return IntStream.range(1, count())
        .filter(i -> !isAfterPause(i))
        .mapToDouble(this::pace)
        .average()
        .stream()
        .mapToObj(interval -> new FrameRate(Math.max(1, Math.round(100 / interval)), 100))
        .findFirst();
  }

  void requireRate(FrameRate rate) {
    if (!suits(usual, rate)) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "%s has %.6g frames in a second, but the stimulus has %.6g. Check spikes.clock-unit"
                  + " and --rate.",
              source,
              1 / usual,
              rate.hertz()));
    }
  }

  /** Times that were rounded to whole milliseconds are off by up to one. */
  static boolean suits(double interval, FrameRate rate) {
    return Math.abs(interval - 1 / rate.hertz()) <= RATE_TOLERANCE / rate.hertz() + 1e-3;
  }
}
