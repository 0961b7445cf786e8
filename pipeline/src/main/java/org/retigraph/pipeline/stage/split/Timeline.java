package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;

/**
 * Frames of movies, in which neighbours in time resemble each other. Time runs within a stimulus,
 * and never from one into the next.
 */
public record Timeline(int[] frames, List<Segment> segments, int safeGap) implements FrameSet {
  /** Shorter gaps leak: the stimulus and the response both change slowly. */
  public static final int LEAST_FRAMES = 42;

  private static final double LEAST_SECONDS = 0.7;

  /**
   * One stimulus's place among the recording's frames.
   *
   * @param period the length of a movie that was played in a loop, or of a clip that it replays;
   *     otherwise infinity
   */
  public record Segment(int first, int length, double period) {
    public boolean holds(int frame) {
      return frame >= first && frame < first + length;
    }

    /** The frames since the start of a frame's own showing of the clip. */
    public int phase(int frame) {
      return Double.isFinite(period) ? (frame - first) % (int) period : frame - first;
    }

    /** The positions of those of some frames that lie in it. */
    public int[] positions(int[] frames) {
      return IntStream.range(0, frames.length).filter(i -> holds(frames[i])).toArray();
    }

    /** The phases of some frames that lie in it. */
    public double[] phases(int[] frames) {
      return Arrays.stream(frames).mapToDouble(this::phase).toArray();
    }
  }

  public Timeline {
    segments = List.copyOf(segments);
  }

  /**
   * The frames of a recording that have a whole vector.
   *
   * @param wanted the frames of each stimulus to use; if empty, all
   */
  public static Timeline of(Recording recording, Lookback lookback, Optional<FrameRange> wanted) {
    IntStream.Builder frames = IntStream.builder();
    List<Segment> segments = new ArrayList<>();
    int gap = Math.max(LEAST_FRAMES, lookback.span());
    int first = 0;
    for (Stimulus stimulus : recording.stimuli()) {
      for (int frame : lookback.frames(stimulus.frames(), wanted)) {
        frames.add(first + frame);
      }
      double period = stimulus.loop() ? stimulus.frames() : Double.POSITIVE_INFINITY;
      segments.add(new Segment(first, stimulus.frames(), period));
      double hertz = stimulus.rate().map(FrameRate::hertz).orElse(0.0);
      gap = Math.max(gap, (int) Math.ceil(LEAST_SECONDS * hertz - 1e-9));
      first += stimulus.frames();
    }
    return new Timeline(frames.build().toArray(), segments, gap);
  }

  @Override
  public int gap(Optional<Integer> wanted) {
    return wanted.orElse(safeGap);
  }

  @Override
  public int stretchLength(int differentFrames) {
    return Math.max(safeGap, (int) Math.sqrt(differentFrames));
  }

  @Override
  public Optional<Timeline> time() {
    return Optional.of(this);
  }

  /** Each stimulus is cut into blocks on its own, so that each fold holds out some of each. */
  @Override
  public Splitter splitter(int gap, long seed) {
    return (times, labels, folds) -> {
      int[] given = Arrays.stream(times).mapToInt(time -> (int) time).toArray();
      int[][] train = new int[folds][0];
      int[][] test = new int[folds][0];
      for (Segment segment : segments) {
        int[] rows = segment.positions(given);
        List<Split> own =
            Splitter.blocked(gap, segment.period())
                .split(segment.phases(Rows.pick(given, rows)), labels.select(rows), folds);
        for (int k = 0; k < folds; k++) {
          Split split = k < own.size() ? own.get(k) : new Split(Rows.all(rows.length), new int[0]);
          train[k] = Rows.merged(train[k], Rows.pick(rows, split.train()));
          test[k] = Rows.merged(test[k], Rows.pick(rows, split.test()));
        }
      }
      return IntStream.range(0, folds)
          .filter(k -> test[k].length > 0)
          .mapToObj(k -> new Split(train[k], test[k]))
          .toList();
    };
  }

  @Override
  public int[] apart(int[] train, int[] scored, int gap) {
    BitSet near = new BitSet();
    for (Segment segment : segments) {
      int length = (int) Math.min(segment.length(), segment.period());
      int reach = Math.min(gap, length);
      // The neighbourhoods one period before and after are those that wrap round.
      int[] shifts =
          Double.isFinite(segment.period()) ? new int[] {-length, 0, length} : new int[1];
      for (int frame : Rows.pick(scored, segment.positions(scored))) {
        for (int shift : shifts) {
          int from = Math.max(0, segment.phase(frame) + shift - reach);
          int to = Math.min(length, segment.phase(frame) + shift + reach + 1);
          if (from < to) {
            near.set(segment.first() + from, segment.first() + to);
          }
        }
      }
    }
    return Arrays.stream(train).filter(frame -> !near.get(firstShowing(frame))).toArray();
  }

  @Override
  public int firstShowing(int frame) {
    for (Segment segment : segments) {
      if (segment.holds(frame)) {
        return segment.first() + segment.phase(frame);
      }
    }
    throw new IndexOutOfBoundsException(frame);
  }

  @Override
  public String describe(int folds, int gap) {
    return frames.length
        + " frames in "
        + folds
        + " blocks, each held out in turn with a gap of "
        + gap
        + " frames.";
  }

  @Override
  public String fingerprint() {
    return segments.toString();
  }

  /**
   * This timeline, with one of its stimuli known to replay a clip.
   *
   * <p>If that stimulus was looped and stops partway through the clip, its first frames follow
   * another part of the clip than they do in the later showings. They are left out.
   */
  Timeline replaying(Segment segment, int clip) {
    boolean cutShort = Double.isFinite(segment.period()) && segment.period() % clip != 0;
    int first = segment.first() + (cutShort ? safeGap : 0);
    return new Timeline(
        Arrays.stream(frames).filter(frame -> !segment.holds(frame) || frame >= first).toArray(),
        segments.stream()
            .map(own -> own.equals(segment) ? new Segment(own.first(), own.length(), clip) : own)
            .toList(),
        safeGap);
  }
}
