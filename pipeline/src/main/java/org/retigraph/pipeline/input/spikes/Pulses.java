package org.retigraph.pipeline.input.spikes;

import static org.retigraph.pipeline.input.spikes.FrameTimes.JITTER;
import static org.retigraph.pipeline.input.spikes.FrameTimes.PAUSE;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;

/**
 * Finds one time for each frame among a rig's pulses. One pulse too many or too few would shift
 * every later frame, and one of each leaves the count right, so the intervals are judged too.
 *
 * @param times without the pulses that are surely strays
 * @param firstStray where the first of those was
 * @param judged whether the times are pulses that may be wrong
 */
record Pulses(FrameTimes times, Optional<String> firstStray, boolean judged) {
  /** From this many usual intervals on, a frame was held or a pulse was lost. */
  private static final double LONG = 1.5;

  /** Fewer intervals of uneven frames have no range to compare one with. */
  private static final int FEWEST_JUDGED = 10;

  private static final String UNLESS =
      " If the times are right as they are, add --set spikes.check-frame-times=false.";

  /** Leaves out stray pulses, if nothing suggests that others were lost. */
  static Pulses of(FrameTimes all, boolean judged, RunLog log) {
    if (!judged || !all.steady) {
      return new Pulses(all, Optional.empty(), judged);
    }
    int[] kept = withoutStrays(all);
    FrameTimes clean = all.only(kept);
    Optional<String> stray =
        IntStream.range(0, all.count())
            .filter(i -> i == kept.length || kept[i] != i)
            .mapToObj(all.place)
            .findFirst();
    int[] held = held(clean).toArray();
    if (stray.isPresent() && held.length > 0) {
      throw slip(clean, "a stray pulse at " + stray.get(), OptionalInt.of(held[0]));
    }
    if (stray.isPresent()) {
      log.leftOut(all.count() - clean.count() + " of " + all.count() + " frame times, as strays");
      log.note(
          "Stray pulses left out of "
              + all.source
              + ": "
              + (all.count() - clean.count())
              + ", the first at "
              + stray.get()
              + ".");
    } else if (held.length > 0) {
      log.note(
          "Frames of "
              + all.source
              + " that were held for about two intervals: "
              + held.length
              + ", the first before "
              + clean.place.apply(held[0])
              + ". If a pulse was lost there instead, add it.");
    }
    return new Pulses(clean, stray, true);
  }

  private static int[] withoutStrays(FrameTimes all) {
    double[] seconds = all.seconds;
    IntStream.Builder kept = IntStream.builder().add(0);
    int last = 0;
    for (int i = 1; i < all.count(); i++) {
      OptionalInt inStep = last == i - 1 ? all.caughtUp(last) : OptionalInt.empty();
      if (inStep.isPresent()) {
        IntStream.rangeClosed(i, inStep.getAsInt()).forEach(kept);
        last = inStep.getAsInt();
        i = last;
        continue;
      }
      double due = seconds[last] + all.usual;
      int best = i;
      while (best + 1 < all.count()
          && Math.abs(seconds[best + 1] - due) < Math.abs(seconds[best] - due)) {
        best++;
      }
      if (Math.abs(seconds[best] - due) <= JITTER * all.usual) {
        i = best;
      }
      if (seconds[i] - seconds[last] >= all.usual / 2) {
        kept.add(i);
        last = i;
      }
    }
    return kept.build().toArray();
  }

  /** The times that end an interval of about two usual ones. */
  private static IntStream held(FrameTimes times) {
    return IntStream.range(1, times.count())
        .filter(i -> times.pace(i) > LONG * times.usual && !times.isAfterPause(i));
  }

  /**
   * The times of a stimulus's frames: for one repeat or for all, and perhaps one more for the end.
   *
   * @throws InputException if they do not fit its length and rate in just one way
   */
  FrameTimes fitted(int frames, Optional<FrameRate> rate, RunLog log) {
    if (times.count() < Math.max(2, frames) || times.count() % frames > 1) {
      throw miscount(times, frames);
    }
    FrameTimes each = judged ? oneForEachFrame(frames, rate, log) : times;
    if (judged) {
      requirePausesInPlace(each, frames);
      requireNoSlip(each, frames);
    }
    rate.ifPresent(each::requireRate);
    return each;
  }

  private InputException miscount(FrameTimes own, int frames) {
    return new InputException(
        own.source
            + " has "
            + own.count()
            + " frame times"
            + firstStray.map(at -> " without its stray pulses (the first at " + at + ")").orElse("")
            + ", but the stimulus has "
            + frames
            + " frames."
            + IntStream.range(1, own.count())
                .filter(i -> Math.abs(own.pace(i) / own.usual - 1) > 2 * JITTER)
                .filter(i -> i % frames != 0 || own.pace(i) < own.usual)
                .mapToObj(i -> " The first odd interval comes before " + own.place.apply(i) + ".")
                .findFirst()
                .orElse("")
            + " Give one for each frame or, without spikes.triggers, for each frame of every"
            + " repeat."
            + (firstStray.isPresent() ? UNLESS : ""));
  }

  /** Several pulses for each frame, such as its two edges, look like as many repeats. */
  private FrameTimes oneForEachFrame(int frames, Optional<FrameRate> rate, RunLog log) {
    int repeats = times.count() / frames;
    double pair = times.median(2);
    if (repeats < 2
        || frames < 2
        || times.pace(frames) > (times.steady ? LONG * times.usual : PAUSE * pair)) {
      return times;
    }
    if (rate.isEmpty()) {
      // A pause that is out of place says more than the lack of one.
      requirePausesInPlace(times, frames);
      String reading = String.format(Locale.ROOT, "%d repeats at %.4g Hz", repeats, 2 / pair);
      if (repeats % 2 == 0) {
        throw new InputException(
            String.format(
                Locale.ROOT,
                "%s has %d times for %d frames, and no pause after the first repeat. They may be"
                    + " %s, or both edges of each pulse for %d at %.4g Hz. Say which with --rate.",
                times.source,
                times.count(),
                frames,
                reading,
                repeats / 2,
                1 / pair));
      }
      log.note(
          times.source
              + " was read as "
              + reading
              + " with no pause between. If each frame has several pulses, give --rate.");
      return times;
    }
    int pulses = (int) Math.round(2 / (pair * rate.get().hertz()));
    if (pulses < 2
        || repeats % pulses != 0
        || !FrameTimes.suits(times.median(pulses), rate.get())) {
      return times;
    }
    log.note(
        times.source
            + " has "
            + pulses
            + " times for each frame, as when both edges of a pulse are recorded. The first of each"
            + " was used.");
    FrameTimes firsts =
        times.only(IntStream.range(0, times.count()).filter(i -> i % pulses == 0).toArray());
    // Edges that were lost or added would have put later ones out of step.
    if (!firsts.steady || withoutStrays(firsts).length < firsts.count()) {
      throw miscount(firsts, frames);
    }
    return firsts;
  }

  /** A pause that just misses the end of a repeat shows a slip in the count. */
  private static void requirePausesInPlace(FrameTimes own, int frames) {
    for (int i = 1; own.steady && i < own.count() - own.count() % frames; i++) {
      int boundary = Math.round((float) i / frames) * frames;
      if (own.isAfterPause(i)
          && boundary > 0
          && boundary < own.count() - 1
          && Math.abs(i - boundary) <= Math.max(1, frames / 50)
          && !own.isAfterPause(boundary)) {
        throw new InputException(
            own.source
                + " has a pause before "
                + own.place.apply(i)
                + ", which is frame "
                + i % frames
                + " of "
                + frames
                + " and not the start of a repeat. A stray or a lost pulse has shifted the frames:"
                + " remove or add it."
                + UNLESS);
      }
    }
  }

  /**
   * A pulse that is far too close to another, or far from all, may be a stray. It has shifted
   * frames if there is a time to spare, or if a pulse seems lost. This holds for any cadence, since
   * the intervals are compared with the range of the others.
   */
  private static void requireNoSlip(FrameTimes own, int frames) {
    int count = own.count();
    double[] sorted = IntStream.range(1, count).mapToDouble(own::before).sorted().toArray();
    if (!own.steady && sorted.length < FEWEST_JUDGED) {
      return;
    }
    int rare = Math.max(2, sorted.length / 50);
    double shortest = (1 - JITTER) * (own.steady ? own.usual : sorted[rare]);
    double longest = own.steady ? own.usual : sorted[sorted.length - 1 - rare];
    double twoFrames = own.steady ? LONG * own.usual : longest + shortest;
    IntPredicate apart = i -> i == 0 || i == count || own.pace(i) > PAUSE * longest;
    OptionalInt lost =
        IntStream.range(1, count)
            .filter(i -> own.pace(i) > twoFrames && !apart.test(i) && i % frames != 0)
            .findFirst();
    for (int i = 0; (lost.isPresent() || count % frames == 1) && i < count - count % frames; i++) {
      String pulse = "a pulse at " + own.place.apply(i) + " that may be a stray, ";
      // Nothing says that the first pulse is on time, so those after it cannot have caught up.
      if (i > 0 && (i == 1 ? own.before(i) : own.pace(i)) < shortest) {
        throw slip(own, pulse + "close to that at " + own.place.apply(i - 1), lost);
      }
      if (apart.test(i) && apart.test(i + 1)) {
        throw slip(own, pulse + "with a pause before " + own.place.apply(Math.max(1, i)), lost);
      }
    }
  }

  private static InputException slip(FrameTimes own, String stray, OptionalInt lost) {
    return new InputException(
        own.source
            + " has "
            + stray
            + (lost.isPresent()
                ? ", and a long interval before "
                    + own.place.apply(lost.getAsInt())
                    + ", where one may be lost"
                : ", and one time more than frames")
            + ". Frames would be shifted. Remove the stray pulse, and add any lost one."
            + UNLESS);
  }
}
