package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.util.Digest;

/** For each frame of a recording, where what it shows was first shown. */
public final class Showings {
  /** Nothing is shown twice. */
  public static final Showings ALL_NEW =
      new Showings(new int[0], new BitSet(), new BitSet(), new BitSet());

  private final int[] sources;
  private final BitSet replayed;
  private final BitSet blank;
  private final BitSet cuts;
  private final int[] durations;

  /**
   * Takes what a search found.
   *
   * @param sources each frame's first showing; a held picture's frames share its first frame
   * @param replayed the frames that are not part of a first showing
   * @param cuts the frames that do not resemble the frame before them
   */
  Showings(int[] sources, BitSet replayed, BitSet blank, BitSet cuts) {
    this.sources = sources;
    this.replayed = replayed;
    this.blank = blank;
    this.cuts = cuts;
    durations = new int[sources.length];
    IntStream.range(0, sources.length)
        .filter(t -> !replayed.get(t))
        .forEach(t -> durations[sources[t]]++);
  }

  /** Still images, each with the first of those that it must share a fold with. */
  public static Showings ofImages(int[] sources) {
    BitSet later = new BitSet();
    IntStream.range(0, sources.length).filter(image -> sources[image] != image).forEach(later::set);
    return later.isEmpty() ? ALL_NEW : new Showings(sources, later, new BitSet(), new BitSet());
  }

  /** What was found when some features were extracted, through all their stimuli. */
  public static Showings storedWith(FeatureMatrix features) {
    int[] sources = Rows.all(features.byFrame().count());
    BitSet replayed = new BitSet();
    BitSet blank = new BitSet();
    BitSet cuts = new BitSet();
    int next = 0;
    for (int stimulus : Rows.all(features.byStimulus().size())) {
      int first = next;
      next += features.byStimulus().get(stimulus).count();
      Replays own = features.replays(stimulus);
      for (Replays.Copy copy : own.copies()) {
        IntStream.range(copy.frames().from(), copy.frames().to())
            .forEach(t -> sources[first + t] = first + copy.sourceOf(t));
      }
      own.replayed().forEach(span -> replayed.set(first + span.from(), first + span.to()));
      own.blank().forEach(span -> blank.set(first + span.from(), first + span.to()));
      own.cuts().forEach(span -> cuts.set(first + span.from(), first + span.to()));
    }
    return Arrays.equals(sources, Rows.all(sources.length))
        ? ALL_NEW
        : new Showings(sources, replayed, blank, cuts);
  }

  /** Those of one stimulus, for a features file. */
  public Replays stored() {
    List<Replays.Copy> copies = new ArrayList<>();
    for (int from = 0, to = 1; from < sources.length; from = to++) {
      if (sources[from] != from) {
        boolean held = source(to) == sources[from];
        while (to < sources.length && sources[to] == sources[from] + (held ? 0 : to - from)) {
          to++;
        }
        copies.add(new Replays.Copy(new Replays.Span(from, to), sources[from], held));
      }
    }
    return new Replays(
        copies, Replays.Span.of(replayed), Replays.Span.of(blank), Replays.Span.of(cuts));
  }

  /** The first frame that showed the same; the frame itself if none did. */
  public int source(int frame) {
    return frame < sources.length ? sources[frame] : frame;
  }

  /** The frames for which a source was first shown: 1, unless it is a held picture. */
  public int duration(int source) {
    return source < durations.length ? Math.max(1, durations[source]) : 1;
  }

  public boolean replayed(int frame) {
    return replayed.get(frame);
  }

  /** How many of some frames are replays. */
  public int replayedAmong(int[] frames) {
    return (int) Arrays.stream(frames).filter(replayed::get).count();
  }

  /** Whether a frame shows nothing that a model could recognise. */
  public boolean blank(int frame) {
    return blank.get(frame);
  }

  /** Whether a frame does not resemble the one before it. */
  public boolean cutBefore(int frame) {
    return cuts.get(frame);
  }

  /**
   * Cuts what some frames show into parts that take equally long to show once, in the order of
   * their first showings. A long picture may leave a part empty.
   *
   * @return each frame's part
   */
  public int[] parts(int[] frames, int wanted) {
    int[] distinct = Arrays.stream(frames).map(this::source).sorted().distinct().toArray();
    long total = Arrays.stream(distinct).map(this::duration).sum();
    long count = Math.min(wanted, total);
    int[] parts = new int[distinct.length];
    long elapsed = 0;
    for (int i = 0; i < distinct.length; i++) {
      // Part k begins after floor(k total / count) frames.
      parts[i] = (int) (((elapsed + 1) * count - 1) / total);
      elapsed += duration(distinct[i]);
    }
    return Arrays.stream(frames)
        .map(frame -> parts[Arrays.binarySearch(distinct, source(frame))])
        .toArray();
  }

  /** The frames that it takes to show, once, all that some frames show. */
  public int distinctAmong(int[] frames) {
    return Arrays.stream(frames).map(this::source).sorted().distinct().map(this::duration).sum();
  }

  /** Stands for them in cache keys. */
  public String fingerprint() {
    return new Digest()
        .add(sources)
        .add(replayed.stream().toArray())
        .add(blank.stream().toArray())
        .add(cuts.stream().toArray())
        .hex();
  }
}
