package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Gap;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * Frames of movies, in which neighbours in time resemble each other. Time runs within a stimulus,
 * and never from one into the next.
 *
 * @param frames those that may be trained on
 * @param testFrames those of test stimuli, which are only scored
 * @param safeGap frames further apart than this share neither their input nor their response
 * @param span the frames that one vector sees
 * @param found all that is shown again, of which {@code showings} has what must share a fold
 * @param groups the user's, which share a fold though they show different things
 */
public record Timeline(
    int[] frames,
    int[] testFrames,
    List<Segment> segments,
    int safeGap,
    int span,
    Showings showings,
    Showings found,
    Showings groups)
    implements FrameSet {
  /**
   * One stimulus's place among the recording's frames.
   *
   * @param loop whether its start followed its end
   */
  public record Segment(int first, int length, boolean loop, Use use, Holdout holdout) {
    public Segment with(Holdout other) {
      return new Segment(first, length, loop, use, other);
    }

    public boolean holds(int frame) {
      return frame >= first && frame < first + length;
    }

    /** The positions of those of some frames that lie in it. */
    public int[] positions(int[] frames) {
      return IntStream.range(0, frames.length).filter(i -> holds(frames[i])).toArray();
    }
  }

  public Timeline {
    segments = List.copyOf(segments);
  }

  /**
   * The frames of a recording that have a whole vector.
   *
   * @param wanted the frames of each stimulus to train on; if empty, all
   */
  public static Timeline of(Recording recording, Lookback lookback, Optional<FrameRange> wanted) {
    IntStream.Builder frames = IntStream.builder();
    IntStream.Builder testFrames = IntStream.builder();
    List<Segment> segments = new ArrayList<>();
    int gap = 0;
    int first = 0;
    for (Stimulus stimulus : recording.stimuli()) {
      boolean test = stimulus.use() == Use.TEST;
      for (int frame : lookback.frames(stimulus.frames(), test ? Optional.empty() : wanted)) {
        (test ? testFrames : frames).add(first + frame);
      }
      segments.add(
          new Segment(first, stimulus.frames(), stimulus.loop(), stimulus.use(), Holdout.DEFAULT));
      double hertz = stimulus.rate().map(FrameRate::hertz).orElse(0.0);
      gap = Math.max(gap, Gap.frames(lookback.span(), hertz));
      first += stimulus.frames();
    }
    return new Timeline(
        frames.build().toArray(),
        testFrames.build().toArray(),
        segments,
        gap,
        lookback.span(),
        Showings.ALL_NEW,
        Showings.ALL_NEW,
        Showings.ALL_NEW);
  }

  /** The frames of the whole recording, whether they take part or not. */
  public int length() {
    return segments.stream().mapToInt(Segment::length).sum();
  }

  public Timeline with(Showings again, Showings all) {
    return new Timeline(frames, testFrames, segments, safeGap, span, again, all, groups);
  }

  public Timeline with(List<Segment> others) {
    return new Timeline(frames, testFrames, others, safeGap, span, showings, found, groups);
  }

  public Timeline withGroups(Showings others) {
    return new Timeline(frames, testFrames, segments, safeGap, span, showings, found, others);
  }

  @Override
  public Showings together() {
    return showings.and(groups);
  }

  Timeline withSafeGap(int gap) {
    return new Timeline(frames, testFrames, segments, gap, span, showings, found, groups);
  }

  /** With one of its stimuli once more at the end. */
  Timeline showingAgain(Segment segment) {
    List<Segment> longer = new ArrayList<>(segments);
    longer.add(new Segment(length(), segment.length, segment.loop, segment.use, segment.holdout));
    return with(longer).with(showings, found.withCopy(segment.first, length(), segment.length));
  }

  Segment segmentOf(int frame) {
    for (Segment segment : segments) {
      if (segment.holds(frame)) {
        return segment;
      }
    }
    throw new IndexOutOfBoundsException(frame);
  }

  /** Those of a stimulus's frames that take part. */
  int[] framesOf(Segment segment) {
    return Arrays.stream(segment.use == Use.TEST ? testFrames : frames)
        .filter(segment::holds)
        .toArray();
  }

  @Override
  public Holdout holdout(int frame) {
    return segmentOf(frame).holdout;
  }

  /** The same, apart from each test stimulus of which more than the trials is to be new. */
  Timeline apartFromTests(int gap) {
    Timeline rest = this;
    for (Segment segment : segments) {
      if (segment.use == Use.TEST && segment.holdout.by() != HeldOutBy.TRIALS) {
        rest = rest.apartFrom(segment, gap);
      }
    }
    return rest;
  }

  /** Without the frames that show any of a stimulus, or are within a gap of one that does. */
  Timeline apartFrom(Segment test, int gap) {
    int[] tested = IntStream.range(test.first, test.first + test.length).toArray();
    int[] rest = apart(frames, tested, gap).train();
    return new Timeline(rest, testFrames, segments, safeGap, span, showings, found, groups);
  }

  @Override
  public Timeline only(Use use, boolean byRepeats) {
    int[] own =
        Arrays.stream(frames)
            .filter(t -> segmentOf(t).use == use && holdout(t).byRepeats() == byRepeats)
            .toArray();
    return new Timeline(own, new int[0], segments, safeGap, span, showings, found, groups);
  }

  @Override
  public int stretchLength(int differentFrames) {
    return Math.max(safeGap, (int) Math.sqrt(differentFrames));
  }

  /**
   * Cuts the first showings into blocks, and each replay goes with its first showing. Each stimulus
   * is cut on its own, so that each fold holds out some of each. Those that are held out by trials
   * have their showings dealt out instead.
   */
  @Override
  public Splitter splitter(int gap, long seed) {
    return (times, folds) -> {
      int[] given = Arrays.stream(times).mapToInt(time -> (int) time).toArray();
      Showings together = together();
      int[] sources = Arrays.stream(given).map(together::source).toArray();
      int[] blockOf = new int[given.length];
      int[] dealt =
          IntStream.range(0, given.length).filter(row -> holdout(sources[row]).dealt()).toArray();
      int[] dealtTo = new Dealer(this, together, gap).foldsOf(Rows.pick(given, dealt), folds);
      IntStream.range(0, dealt.length).forEach(i -> blockOf[dealt[i]] = dealtTo[i]);
      for (Segment segment : segments.stream().filter(own -> !own.holdout.dealt()).toList()) {
        int[] rows = segment.positions(sources);
        int[] blocks = together.parts(Rows.pick(given, rows), folds);
        IntStream.range(0, rows.length).forEach(i -> blockOf[rows[i]] = blocks[i]);
      }
      BitSet unscored = trainedOnly();
      List<Split> splits = new ArrayList<>();
      for (int block : Rows.all(folds)) {
        int[] test =
            IntStream.range(0, given.length)
                .filter(row -> blockOf[row] == block && !unscored.get(given[row]))
                .map(row -> given[row])
                .toArray();
        Split kept = apart(given, test, gap);
        if (kept.test().length > 0) {
          splits.add(new Split(rowsOf(kept.train(), given), rowsOf(kept.test(), given)));
        }
      }
      return splits;
    };
  }

  /**
   * Full-field steps within a movie that is held out by its pictures. They show no new one, and all
   * their cycles would be a single stretch of one fold, which would outweigh all others.
   */
  BitSet trainedOnly() {
    BitSet steps = showings.steps();
    segments.stream()
        .filter(own -> own.holdout.by() != HeldOutBy.STIMULUS)
        .forEach(own -> steps.clear(own.first, own.first + own.length));
    return steps;
  }

  private static int[] rowsOf(int[] some, int[] given) {
    BitSet wanted = Separation.setOf(some);
    return IntStream.range(0, given.length).filter(row -> wanted.get(given[row])).toArray();
  }

  @Override
  public Split apart(int[] train, int[] scored, int gap) {
    return new Separation(this, gap).of(groups.apart(train, scored), scored);
  }

  @Override
  public String fingerprint() {
    return segments
        + groups.fingerprint()
        + " "
        + (showings == Showings.ALL_NEW ? "" : span + showings.fingerprint())
        + (segments.stream().anyMatch(own -> own.holdout.dealt()) ? found.fingerprint() : "");
  }
}
