package org.retigraph.pipeline.stage.split.replay;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.stage.extract.Replays;

/**
 * Finds all that a movie shows again, in time nearly proportional to its length.
 *
 * <p>A replay is a {@link Match} that is stronger than the movie's own {@link Chance}. That rule is
 * applied to the frames as they are, and again to their spectra, which a shift leaves alone. Stills
 * that merely recur, in whatever order, are found apart from that, as {@link HeldPictures}.
 */
public final class ReplaySearch {
  /** Copies differ by up to this share of the contrast nearby: a correlation of 0.9. */
  static final double TOLERANCE = 0.1;

  /** Frames that are this share of the contrast apart do not resemble each other. */
  private static final double CUT = 0.25;

  /** The frames from which the share of pictures that recur is estimated. */
  private static final int SAMPLE = 128;

  /**
   * The lengths, in frames, by which a stimulus is judged.
   *
   * @param shortest a picture that is held for less is only an element of a sequence
   * @param gap what keeps trained and scored frames apart
   */
  public record Scales(int shortest, int gap) {
    /** A picture that is held this long evokes a response of its own. */
    private static final double SHORTEST_SECONDS = 0.1;

    /** Taken for the frame rate if that is not known. */
    private static final double ASSUMED_HERTZ = 30;

    /**
     * Those for vectors that see {@code span} frames. One that sees a single frame can learn any by
     * heart.
     */
    public static Scales of(Optional<FrameRate> rate, int span, int gap) {
      double hertz = rate.map(FrameRate::hertz).orElse(ASSUMED_HERTZ);
      return new Scales(
          Math.max(1, (int) Math.min(span, Math.ceil(SHORTEST_SECONDS * hertz - 0.01))), gap);
    }
  }

  private final Likeness likeness;

  /** The same of the frames' spectra, if they are pictures. */
  private final Optional<Likeness> ofSpectra;

  private final BitSet blank;
  private final Showings replays;
  private final Showings replaysAndStills;

  /**
   * Searches frames in time.
   *
   * @param stimuli for each stimulus, a table whose row t is its frame t
   * @param frames those that can be read, ascending and numbered through all stimuli
   * @param size that of the pictures in the rows, if they are pictures and not features
   */
  public ReplaySearch(
      List<Vectors> stimuli, int[] frames, Optional<FrameSize> size, Scales scales) {
    likeness = new Likeness(new Sketches(stimuli, frames), TOLERANCE);
    HeldPictures held = new HeldPictures(likeness, scales);
    blank = held.blank();
    Sources sources = new Sources(likeness.sketches().count());
    new Matcher(likeness, sources, blank).joinReplays(Optional::of);
    ofSpectra =
        size.map(own -> new Spectra(stimuli, own))
            .filter(Spectra::shiftable)
            .map(spectra -> new Likeness(spectra.sketches(frames), Matcher.MOSTLY_SAME));
    ofSpectra.ifPresent(
        own ->
            new Matcher(own, sources, blank)
                .joinReplays(new ShiftedCopies(likeness.sketches())::around));
    replays = showings(sources, new BitSet(), new BitSet(), scales.gap());
    replaysAndStills = showings(sources, held.join(sources), held.beginnings(), scales.gap());
  }

  /** The response to a replay outlasts it, so a blank screen within a gap after it goes with it. */
  private Showings showings(Sources found, BitSet firstShowings, BitSet cuts, int gap) {
    Sketches sketches = likeness.sketches();
    int[] sources = found.toArray();
    BitSet replayed = new BitSet();

    BitSet shownAgain = new BitSet();
    Arrays.stream(sketches.frames())
        .filter(t -> sources[t] != t)
        .forEach(t -> shownAgain.set(sources[t]));
    int paused = 0;
    for (int t : sketches.frames()) {
      boolean pause = blank.get(t) && sources[t] == t && !shownAgain.get(t) && sketches.follows(t);
      paused = pause ? paused + 1 : 0;
      if (pause && paused <= gap && replayed.get(t - 1)) {
        sources[t] = sources[t - 1];
      }
      replayed.set(t, sources[t] != t && !firstShowings.get(t));
      cuts.set(t, sketches.follows(t) && (cuts.get(t) || !likeness.within(t, t - 1, CUT)));
    }
    return Showings.of(sources, replayed, blank, cuts);
  }

  /** The stretches that are shown again, at the same place or a little aside. */
  public Showings replays() {
    return replays;
  }

  /** Those, and the stills that are shown again in any order. */
  public Showings replaysAndStills() {
    return replaysAndStills;
  }

  /**
   * How much some ascending frames show.
   *
   * @param others the frames among which their pictures may recur
   */
  public Replays.Variety variety(int[] frames, int[] others) {
    int[] changes = among(frames, likeness.changes());
    // A grating that drifts keeps its spectrum, and is one picture.
    int[] pictures = among(frames, ofSpectra.orElse(likeness).changes());
    return new Replays.Variety(
        changes.length - replays.replayedAmong(changes),
        (int)
            Arrays.stream(pictures)
                .filter(t -> !blank.get(t) && !replaysAndStills.replayed(t))
                .count(),
        recurringShare(frames, others));
  }

  private static int[] among(int[] frames, int[] some) {
    return Arrays.stream(some).filter(t -> Arrays.binarySearch(frames, t) >= 0).toArray();
  }

  /** It is 1 if the frames are all blank, as the levels of a flicker are. */
  private double recurringShare(int[] frames, int[] others) {
    int[] pictures = Arrays.stream(frames).filter(t -> !blank.get(t)).toArray();
    return Arrays.stream(
            Rows.sample(pictures, Math.min(SAMPLE, pictures.length), new SplittableRandom(0)))
        .mapToDouble(t -> recursAmong(others, t) ? 1 : 0)
        .average()
        .orElse(1);
  }

  private boolean recursAmong(int[] others, int frame) {
    int source = replaysAndStills.source(frame);
    for (int other : others) {
      if (likeness.within(frame, other, TOLERANCE / 2)
          && likeness.apart(frame, other)
          && likeness.apart(source, replaysAndStills.source(other))) {
        return true;
      }
    }
    return false;
  }
}
