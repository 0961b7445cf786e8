package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * When frames appeared, as a rig's pulses record it. One pulse too many or too few would shift
 * every later frame, and one of each leaves the count right, so the intervals are judged too.
 *
 * @param seconds ascending
 * @param positions where each time stands in the source, from 0
 * @param judged whether the times are pulses that may be wrong
 */
record FrameTimes(Source source, double[] seconds, int[] positions, boolean judged) {
  /** An interval of more than this many usual ones is a pause; a dropped frame makes one of two. */
  static final double PAUSE = 2.5;

  /** In usual intervals: how far from its place a pulse may be, and still be that of its frame. */
  private static final double JITTER = 0.25;

  /** From this many usual intervals on, a frame was held or a pulse was lost. */
  private static final double LONG = 1.5;

  /** How far recorded frame times may be from the stated rate. */
  private static final double RATE_TOLERANCE = 0.05;

  /** Fewer intervals have no range to compare one with. */
  private static final int FEWEST_JUDGED = 10;

  private static final String UNLESS =
      " If the times are right as they are, add --set spikes.check-frame-times=false.";

  /** Leaves out stray pulses, if nothing suggests that others were lost. */
  static FrameTimes of(Source source, double[] seconds, boolean judged, RunLog log) {
    FrameTimes all =
        new FrameTimes(source, seconds, IntStream.range(0, seconds.length).toArray(), judged);
    if (!judged || !all.steady()) {
      return all;
    }
    FrameTimes clean = all.only(all.withoutStrays());
    int[] held = clean.held();
    if (clean.count() < all.count()) {
      if (held.length > 0) {
        throw new InputException(
            source
                + " has a stray pulse at "
                + clean.firstStray()
                + ", and a long interval before "
                + clean.place(held[0])
                + ", where one may be lost. The frames between would be shifted. Remove the stray"
                + " pulse, and add any lost one."
                + UNLESS);
      }
      log.note(
          "Stray pulses left out of "
              + source
              + ": "
              + (all.count() - clean.count())
              + ", the first at "
              + clean.firstStray()
              + ".");
    } else if (held.length > 0) {
      log.note(
          "Frames of "
              + source
              + " that were held for about two intervals: "
              + held.length
              + ", the first before "
              + clean.place(held[0])
              + ". If a pulse was lost there instead, add it.");
    }
    return clean;
  }

  int count() {
    return seconds.length;
  }

  /** The median interval. */
  double usual() {
    return median(1);
  }

  private double median(int step) {
    double[] spans =
        IntStream.range(step, count())
            .mapToDouble(i -> seconds[i] - seconds[i - step])
            .sorted()
            .toArray();
    return spans.length == 0 ? Double.NaN : spans[(spans.length - 1) / 2];
  }

  private double before(int i) {
    return seconds[i] - seconds[i - 1];
  }

  /** Where frames have no usual length, no pulse is certainly a stray. */
  private boolean steady() {
    double usual = usual();
    return count() > 3
        && IntStream.range(1, count()).filter(i -> Math.abs(before(i) / usual - 1) > JITTER).count()
            <= Math.max(2, count() / 4);
  }

  private int[] withoutStrays() {
    double usual = usual();
    IntStream.Builder kept = IntStream.builder().add(0);
    int last = 0;
    for (int i = 1; i < count(); i++) {
      double due = seconds[last] + usual;
      int best = i;
      while (best + 1 < count()
          && Math.abs(seconds[best + 1] - due) < Math.abs(seconds[best] - due)) {
        best++;
      }
      // A frame that came early or late shifts nothing.
      boolean inStep = keepsStep(i - 1, i + 1, usual) || keepsStep(i - 2, i + 2, usual);
      if (!inStep && Math.abs(seconds[best] - due) <= JITTER * usual) {
        i = best;
      }
      if (inStep || seconds[i] - seconds[last] >= usual / 2) {
        kept.add(i);
        last = i;
      }
    }
    return kept.build().toArray();
  }

  /** Whether two times have as many pulses between them as there is room for frames. */
  private boolean keepsStep(int from, int to, double usual) {
    return from >= 0
        && to < count()
        && Math.round((seconds[to] - seconds[from]) / usual) == to - from;
  }

  /** Whether the intervals around the one before a time make up for its length. */
  private boolean isMadeUp(int i, double usual) {
    return keepsStep(i - 1, i + 1, usual)
        || keepsStep(i - 2, i, usual)
        || keepsStep(i - 2, i + 1, usual);
  }

  /** The times that end an interval of about two usual ones. */
  private int[] held() {
    double usual = usual();
    return IntStream.range(1, count())
        .filter(i -> before(i) > LONG * usual && before(i) <= PAUSE * usual)
        .filter(i -> !isMadeUp(i, usual))
        .toArray();
  }

  private FrameTimes only(int[] kept) {
    return new FrameTimes(
        source,
        Arrays.stream(kept).mapToDouble(i -> seconds[i]).toArray(),
        Arrays.stream(kept).map(i -> positions[i]).toArray(),
        judged);
  }

  private String firstStray() {
    return Timing.place(
        source,
        IntStream.range(0, count()).filter(i -> positions[i] != i).findFirst().orElse(count()));
  }

  private String place(int i) {
    return Timing.place(source, positions[i]);
  }

  /**
   * The times of a stimulus's frames: for one repeat or for all, and perhaps one more for the end.
   *
   * @throws InputException if they do not fit its length and rate in just one way
   */
  FrameTimes fitted(int frames, Optional<FrameRate> rate, RunLog log) {
    if (count() < Math.max(2, frames) || count() % frames > 1) {
      throw miscount(frames);
    }
    if (judged && steady()) {
      requirePausesInPlace(frames);
    }
    FrameTimes times = judged ? onePulseEach(frames, rate, log) : this;
    if (judged) {
      times.requireNoSlip(frames);
    }
    if (rate.isPresent() && !suits(times.usual(), rate.get())) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "%s has %.6g frames in a second, but the stimulus has %.6g. Check spikes.clock-unit"
                  + " and --rate.",
              source,
              1 / times.usual(),
              rate.get().hertz()));
    }

    return times;
  }

  /**
   * A pulse that is far too close to another, or far from all, may be a stray. It has shifted
   * frames if there is a time to spare, or if a pulse seems lost. This holds for any cadence, since
   * the intervals are compared with the range of the others.
   */
  private void requireNoSlip(int frames) {
    double[] sorted = IntStream.range(1, count()).mapToDouble(this::before).sorted().toArray();
    if (sorted.length < FEWEST_JUDGED) {
      return;
    }
    int rare = Math.max(2, sorted.length / 50);
    double shortest = (1 - JITTER) * sorted[rare];
    double longest = sorted[sorted.length - 1 - rare];
    double usual = usual();
    boolean steady = steady();
    double pause = PAUSE * (steady ? usual : longest);
    IntPredicate apart = i -> i == 0 || i == count() || before(i) > pause;
    OptionalInt stray =
        IntStream.range(0, count() - count() % frames)
            .filter(
                i ->
                    (apart.test(i) && apart.test(i + 1) && count() % frames == 0)
                        || (i > 0 && before(i) < shortest && !(steady && isMadeUp(i, usual))))
            .findFirst();
    OptionalInt lost =
        (steady
                ? Arrays.stream(held())
                : IntStream.range(1, count())
                    .filter(i -> before(i) > longest + shortest && before(i) <= pause))
            .filter(i -> i % frames != 0)
            .findFirst();
    if (stray.isPresent() && (lost.isPresent() || count() % frames == 1)) {
      throw new InputException(
          source
              + " has a pulse at "
              + place(stray.getAsInt())
              + " that may be a stray, and "
              + (lost.isPresent()
                  ? "a long interval before " + place(lost.getAsInt()) + ", where one may be lost"
                  : "one time more than frames")
              + ". Frames would be shifted. Remove the stray pulse, and add any lost one."
              + UNLESS);
    }
  }

  /** Times that were rounded to whole milliseconds are off by up to one. */
  private static boolean suits(double interval, FrameRate rate) {
    return Math.abs(interval - 1 / rate.hertz()) <= RATE_TOLERANCE / rate.hertz() + 1e-3;
  }

  private InputException miscount(int frames) {
    double usual = usual();
    boolean strays = positions[count() - 1] >= count();
    return new InputException(
        source
            + " has "
            + count()
            + " frame times"
            + (strays ? " without its stray pulses (the first at " + firstStray() + ")" : "")
            + ", but the stimulus has "
            + frames
            + " frames."
            + IntStream.range(1, count())
                .filter(
                    i ->
                        Math.abs(before(i) / usual - 1) > 2 * JITTER
                            && (i % frames != 0 || before(i) < usual))
                .mapToObj(i -> " The first odd interval comes before " + place(i) + ".")
                .findFirst()
                .orElse("")
            + " Give one for each frame or, without spikes.triggers, for each frame of every"
            + " repeat."
            + (strays ? UNLESS : ""));
  }

  /** Several pulses for each frame, such as its two edges, look like as many repeats. */
  private FrameTimes onePulseEach(int frames, Optional<FrameRate> rate, RunLog log) {
    int repeats = count() / frames;
    if (repeats < 2
        || frames < 2
        || (seconds[frames] - seconds[frames - 1]) > PAUSE * median(2)
        || (steady() && before(frames) > LONG * usual())) {
      return this;
    }
    if (rate.isEmpty()) {
      String pulses = String.format(Locale.ROOT, "%.4g", 2 / median(2));
      if (repeats % 2 == 0) {
        throw new InputException(
            String.format(
                Locale.ROOT,
                "%s has %d times for %d frames, and no pause after the first repeat. They may be %d"
                    + " repeats at %s Hz, or both edges of each pulse for %d at %.4g Hz. Say which"
                    + " with --rate.",
                source,
                count(),
                frames,
                repeats,
                pulses,
                repeats / 2,
                1 / median(2)));
      }
      log.note(
          source
              + " was read as "
              + repeats
              + " repeats at "
              + pulses
              + " Hz with no pause between. If each frame has several pulses, give --rate.");
      return this;
    }
    int pulses = (int) Math.round(2 / (median(2) * rate.get().hertz()));
    if (pulses < 2 || repeats % pulses != 0 || !suits(median(pulses), rate.get())) {
      return this;
    }
    log.note(
        source
            + " has "
            + pulses
            + " times for each frame, as when both edges of a pulse are recorded. The first of each"
            + " was used.");
    FrameTimes firsts = only(IntStream.range(0, count()).filter(i -> i % pulses == 0).toArray());
    // Edges that were lost or added would have put later ones out of step.
    if (!firsts.steady() || firsts.withoutStrays().length < firsts.count()) {
      throw firsts.miscount(frames);
    }
    firsts.requirePausesInPlace(frames);
    return firsts;
  }

  /**
   * A pause that just misses the end of a repeat, or isolates a pulse, shows a slip in the count.
   */
  private void requirePausesInPlace(int frames) {
    if (frames > 1 && count() % frames == 1 && before(1) < (1 - JITTER) * usual()) {
      throw new InputException(
          source
              + " has one time more than frames, and the first, at "
              + place(0)
              + ", is too close to the next. If it is a stray pulse, remove it."
              + UNLESS);
    }
    double longest = PAUSE * usual();
    IntPredicate paused = i -> i == 0 || (i < count() && before(i) > longest);
    int near = Math.max(1, frames / 50);
    for (int i = 1; i < count() - count() % frames; i++) {
      int boundary = Math.round((float) i / frames) * frames;
      if (i != boundary
          && paused.test(i)
          && (paused.test(i - 1)
              ? count() % frames == 1
              : boundary > 0
                  && boundary < count() - 1
                  && Math.abs(i - boundary) <= near
                  && !paused.test(boundary))) {
        throw new InputException(
            source
                + " has a pause before "
                + place(i)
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
}
