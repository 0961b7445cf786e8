package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * Keeps what a fold scores out of what it trains on. A frame's window is the frames that its vector
 * sees. Afterwards no scored window shares a frame, or a copy of one, with a training window.
 */
record Separation(Timeline timeline, int gap) {
  Split of(int[] train, int[] test) {
    Showings showings = timeline.showings();
    BitSet reserved = reserved(test);
    int[] outside = Arrays.stream(train).filter(t -> !reserved.get(showings.source(t))).toArray();
    if (showings == Showings.ALL_NEW) {
      return new Split(outside, test);
    }
    // A replay's first frames still see the clip before it. Taking that clip out of training as
    // well would soon leave none, so they are not scored.
    int[] scored = notSeeing(showings.sourcesOf(outside), test);
    return new Split(notSeeing(seenBy(scored), outside), scored);
  }

  /** The sources within a gap of a scored frame, in its first showing or in its own. */
  private BitSet reserved(int[] test) {
    Showings showings = timeline.showings();
    BitSet own = setOf(test);
    BitSet sources = showings.sourcesOf(test);
    BitSet reserved = new BitSet();
    for (int direction : new int[] {1, -1}) {
      reserved.or(spread(sources, direction, gap, frame -> false));
      if (showings != Showings.ALL_NEW) {
        // Beyond a cut the stimulus is unrelated, and a gap there would only waste frames.
        reserved.or(sources(spread(own, direction, gap, showings::cutBefore)));
      }
    }
    return reserved;
  }

  /** The sources of all that some frames' windows show. */
  private BitSet seenBy(int[] frames) {
    return sources(spread(setOf(frames), -1, reach(), frame -> false));
  }

  private BitSet sources(BitSet frames) {
    return timeline.showings().sourcesOf(frames.stream().toArray());
  }

  static BitSet setOf(int[] frames) {
    BitSet set = new BitSet();
    Arrays.stream(frames).forEach(set::set);
    return set;
  }

  /** Those of some frames whose windows show none of some sources. Blank frames show nothing. */
  private int[] notSeeing(BitSet sources, int[] frames) {
    Showings showings = timeline.showings();
    BitSet showing = new BitSet();
    IntStream.range(0, timeline.length())
        .filter(t -> sources.get(showings.source(t)) && !showings.blank(t))
        .forEach(showing::set);
    BitSet seeing = spread(showing, 1, reach(), frame -> false);
    return Arrays.stream(frames).filter(frame -> !seeing.get(frame)).toArray();
  }

  /** The earlier frames in a window; a user who shortens the gap shortens this too. */
  private int reach() {
    return Math.min(gap, timeline.span() - 1);
  }

  /** Some frames, and those up to a distance after them (+1) or before them (-1). */
  private BitSet spread(BitSet frames, int direction, int distance, IntPredicate stopsBefore) {
    BitSet reached = new BitSet();
    for (Timeline.Segment segment : timeline.segments()) {
      int left = -1;
      // In a loop, a second lap carries the end round to the start.
      for (int lap = segment.loop() ? 0 : 1; lap < 2; lap++) {
        for (int i = 0; i < segment.length(); i++) {
          int frame = segment.first() + (direction > 0 ? i : segment.length() - 1 - i);
          boolean stops = stopsBefore.test(direction > 0 ? frame : frame + 1);
          left = frames.get(frame) ? distance : stops || left < 0 ? -1 : left - 1;
          if (left >= 0) {
            reached.set(frame);
          }
        }
      }
    }
    return reached;
  }
}
