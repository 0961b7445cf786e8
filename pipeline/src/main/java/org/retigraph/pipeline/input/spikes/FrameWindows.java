package org.retigraph.pipeline.input.spikes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * The half-open span of time of each frame, in seconds. A slot is a frame's place in the whole
 * recording: {@code repeat * frames + frame}.
 */
final class FrameWindows {

  private static final int ROUNDING_ULPS = 4;

  /** In seconds: an overlap below this comes from rounding, as no rig measures so finely. */
  private static final double TOUCH = 1e-6;

  /** Stops within this share of the stimulus end only the triggers' own pulses. */
  private static final double PULSE = 0.1;

  /** The share by which a rig's clock and a stated rate may disagree. */
  private static final double DRIFT = 0.005;

  /** When each pass through {@link #starts} begins. */
  private final double[] origins;

  private final double[] starts;
  private final double[] ends;

  /** For each pass, how many of its frames were shown before its trial stopped. */
  private final int[] shown;

  FrameWindows(Source spikes, Timing timing, int frames, Optional<FrameRate> rate, RunLog log) {
    SpikeSettings settings = timing.settings();
    origins =
        Arrays.stream(timing.triggers().length == 0 ? new double[1] : timing.triggers())
            .map(trigger -> trigger + timing.offset())
            .toArray();
    if (timing.frameTimes().isEmpty()) {
      FrameRate exact = rate.orElseThrow(() -> noRate(spikes));
      Memory.require(16L * frames, "The times of " + frames + " frames");
      IntToDoubleFunction edge = frame -> (double) frame * exact.denominator() / exact.numerator();
      starts = IntStream.range(0, frames).mapToDouble(edge).toArray();
      ends = IntStream.rangeClosed(1, frames).mapToDouble(edge).toArray();
    } else {
      FrameTimes times = timing.frameTimes().get().fitted(frames, rate, log);
      starts = recordedStarts(times, timing.triggers(), frames);
      ends = IntStream.range(0, starts.length).mapToDouble(times::end).toArray();
      notePauses(times, log);
    }
    shown = new int[origins.length];
    Arrays.fill(shown, starts.length);
    settings.triggers().ifPresent(triggers -> cutShort(triggers, timing));
    settings.triggers().ifPresent(this::requireApart);
  }

  private static InputException noRate(Source spikes) {
    return new InputException(
        "Nothing says when the frames were shown, so the spikes in "
            + spikes
            + " cannot be matched to them. Give --rate HZ or, as for a video of variable rate,"
            + " --set spikes.frame-times=FILE.");
  }

  private static double[] recordedStarts(FrameTimes recorded, double[] triggers, int frames) {
    Source source = recorded.source;
    double[] times = recorded.seconds;
    int count = times.length - times.length % frames;
    if (triggers.length > 0 && count > frames) {
      throw new InputException(
          source
              + " has "
              + times.length
              + " frame times, but the stimulus has "
              + frames
              + " frames. Give those of one repeat, or leave out spikes.triggers.");
    }
    if (triggers.length > 0 && triggers[0] > 0 && times[0] >= triggers[0]) {
      throw new InputException(
          source
              + " seems to count from the start of the recording. With spikes.triggers, give frame"
              + " times that count from the trigger.");
    }
    return Arrays.copyOf(times, count);
  }

  private static void notePauses(FrameTimes times, RunLog log) {
    long pauses = IntStream.range(1, times.count()).filter(times::isAfterPause).count();
    if (pauses > 0) {
      log.note(
          "Pauses in "
              + times.source
              + ": "
              + pauses
              + ". The frame before each was given the usual length, and later spikes were left"
              + " out.");
    }
  }

  /** A trial that stops before the middle of a frame did not show that frame. */
  private void cutShort(Source triggers, Timing timing) {
    double longest = Arrays.stream(timing.lengths()).max().orElse(0);
    double whole = ends[ends.length - 1] - starts[0];
    if (longest < PULSE * whole) {
      return;
    }
    if (longest < (1 - DRIFT) * whole - meanLength()) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "No trial of %s lasts more than %.6g s, but the stimulus lasts %.6g s. Check the"
                  + " frame rate. If the stimulus did go on, name the starts alone, as in"
                  + " FILE:COLUMN.",
              triggers,
              longest,
              whole));
    }
    // An offset may be a delay, which comes after the stops too.
    double spare = Math.max(0, longest - timing.offset() - ends[ends.length - 1]);
    for (int pass = 0; pass < shown.length; pass++) {
      double stop = ends[ends.length - 1] + spare - (longest - timing.lengths()[pass]);
      shown[pass] = lastAtOrBefore(starts, stop - meanLength() / 2) + 1;
    }
  }

  /** The slots that were never shown. */
  LongStream unshown() {
    return IntStream.range(0, shown.length)
        .boxed()
        .flatMapToLong(
            pass ->
                LongStream.range(
                    (long) pass * starts.length + shown[pass], (pass + 1L) * starts.length));
  }

  /** Jitter may cut into a repeat's last frame, but no further. */
  private void requireApart(Source triggers) {
    for (int i = 1; i < origins.length; i++) {
      if (origins[i] - origins[i - 1] < starts[Math.max(0, shown[i - 1] - 1)] - starts[0]) {
        throw new InputException(
            String.format(
                Locale.ROOT,
                "%s has triggers %.6g s apart, but the stimulus lasts %.6g s. Give one trigger for"
                    + " each repeat, and check spikes.clock-unit and the frame rate.",
                triggers,
                origins[i] - origins[i - 1],
                ends[ends.length - 1] - starts[0]));
      }
    }
  }

  long slots() {
    return (long) origins.length * starts.length;
  }

  double start() {
    return origins[0] + starts[0];
  }

  double end() {
    return origins[origins.length - 1] + ends[ends.length - 1];
  }

  /** The slot that holds a time, or -1. A time that only rounding puts before an edge is on it. */
  long slot(double time) {
    double slack = slack(time);
    int pass = lastAtOrBefore(origins, time - starts[0] + slack);
    if (pass < 0) {
      return -1;
    }
    double since = time - origins[pass] + slack;
    int frame = lastAtOrBefore(starts, since);
    return frame >= 0 && since < ends[frame] ? (long) pass * starts.length + frame : -1;
  }

  /** How much of its slot has passed at a time, from 0 to 1. */
  double share(double time, long slot) {
    int frame = (int) (slot % starts.length);
    double since = time - origins[(int) (slot / starts.length)] + slack(time);
    return (since - starts[frame]) / (ends[frame] - starts[frame]);
  }

  private double slack(double time) {
    return ROUNDING_ULPS * Math.ulp(Math.abs(time) + Math.abs(origins[0]));
  }

  /** A frame's mean length. */
  double meanLength() {
    return IntStream.range(0, starts.length).mapToDouble(i -> ends[i] - starts[i]).sum()
        / starts.length;
  }

  /** The slots that share some time with a span. */
  LongStream slotsWithin(double from, double to) {
    if (to - from < TOUCH) {
      return LongStream.empty();
    }
    int firstPass = Math.max(0, lastAtOrBefore(origins, from - ends[ends.length - 1]));
    return IntStream.rangeClosed(firstPass, lastAtOrBefore(origins, to - starts[0]))
        .boxed()
        .flatMapToLong(
            pass ->
                IntStream.rangeClosed(
                        lastAtOrBefore(ends, from - origins[pass] + TOUCH) + 1,
                        lastAtOrBefore(starts, to - origins[pass] - TOUCH))
                    .mapToLong(frame -> (long) pass * starts.length + frame));
  }

  /** One for each repeat of a stimulus of some length. */
  List<Spikes.Showing> showings(int frames) {
    List<Spikes.Showing> showings = new ArrayList<>();
    for (double origin : origins) {
      for (int first = 0; first < starts.length; first += frames) {
        showings.add(new Spikes.Showing(origin + starts[first], origin + ends[first + frames - 1]));
      }
    }
    return showings;
  }

  private static int lastAtOrBefore(double[] ascending, double value) {
    int found = Arrays.binarySearch(ascending, value);
    return found >= 0 ? found : -found - 2;
  }
}
