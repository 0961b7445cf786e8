package org.retigraph.pipeline.stage.split.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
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
  private Showings(int[] sources, BitSet replayed, BitSet blank, BitSet cuts) {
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
    return of(sources, later, new BitSet(), new BitSet());
  }

  /**
   * Frames that must share a fold though they show different things.
   *
   * @param sources each frame's first frame of the same group
   */
  public static Showings ofGroups(int[] sources) {
    return of(sources, new BitSet(), new BitSet(), new BitSet());
  }

  static Showings of(int[] sources, BitSet replayed, BitSet blank, BitSet cuts) {
    return Arrays.equals(sources, Rows.all(sources.length))
        ? ALL_NEW
        : new Showings(sources, replayed, blank, cuts);
  }

  /** Those of a features file, whose frames begin at {@code first} among {@code count}. */
  public static Showings restored(Replays own, int first, int count) {
    int[] sources = Rows.all(count);
    for (Replays.Copy copy : own.copies()) {
      IntStream.range(copy.frames().from(), copy.frames().to())
          .forEach(t -> sources[first + t] = first + copy.sourceOf(t));
    }
    return of(
        sources,
        frames(own.replayed(), first),
        frames(own.blank(), first),
        frames(own.cuts(), first));
  }

  /** The plain arrays that the cache keeps. */
  public record Kept(int[] sources, long[] replayed, long[] blank, long[] cuts) {
    public Showings showings() {
      return sources.length == 0
          ? ALL_NEW
          : new Showings(
              sources, BitSet.valueOf(replayed), BitSet.valueOf(blank), BitSet.valueOf(cuts));
    }
  }

  public Kept kept() {
    return new Kept(sources, replayed.toLongArray(), blank.toLongArray(), cuts.toLongArray());
  }

  private static BitSet frames(List<Replays.Span> spans, int first) {
    BitSet frames = new BitSet();
    spans.forEach(span -> frames.set(first + span.from(), first + span.to()));
    return frames;
  }

  /** Frames go together if either of the two says so. */
  public Showings and(Showings other) {
    if (this == ALL_NEW || other == ALL_NEW) {
      return this == ALL_NEW ? other : this;
    }
    Sources both = new Sources(Math.max(sources.length, other.sources.length));
    for (int[] own : List.of(sources, other.sources)) {
      IntStream.range(0, own.length).forEach(t -> both.join(t, own[t]));
    }
    return of(
        both.toArray(),
        union(replayed, other.replayed),
        union(blank, other.blank),
        union(cuts, other.cuts));
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet union = (BitSet) first.clone();
    union.or(second);
    return union;
  }

  /** The same, where the frames from {@code to} on show again those from {@code from} on. */
  public Showings withCopy(int from, int to, int length) {
    int[] longer =
        IntStream.range(0, to + length).map(t -> source(t < to ? t : t - to + from)).toArray();
    BitSet again = (BitSet) replayed.clone();
    again.set(to, to + length);
    BitSet pauses = (BitSet) blank.clone();
    blank.get(from, from + length).stream().forEach(t -> pauses.set(to + t));
    return new Showings(longer, again, pauses, cuts);
  }

  /** Only what some frames show, in all its showings. Everything else counts as new. */
  public Showings touching(IntPredicate frames) {
    BitSet kept = new BitSet();
    IntStream.range(0, sources.length).filter(frames).forEach(t -> kept.set(sources[t]));
    BitSet stillReplayed = new BitSet();
    replayed.stream().filter(t -> kept.get(sources[t])).forEach(stillReplayed::set);
    return of(
        IntStream.range(0, sources.length)
            .map(t -> kept.get(sources[t]) ? sources[t] : t)
            .toArray(),
        stillReplayed,
        blank,
        cuts);
  }

  /** Those of one stimulus, for a features file. */
  public Replays stored(Optional<Replays> withoutStills, Optional<Replays.Variety> variety) {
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
        copies,
        Replays.Span.of(replayed),
        Replays.Span.of(blank),
        Replays.Span.of(cuts),
        withoutStills,
        variety);
  }

  /** The first frame that showed the same; the frame itself if none did. */
  public int source(int frame) {
    return frame < sources.length ? sources[frame] : frame;
  }

  /** The sources of some frames. */
  public BitSet sourcesOf(int[] frames) {
    BitSet shown = new BitSet();
    Arrays.stream(frames).map(this::source).forEach(shown::set);
    return shown;
  }

  /** Those of some frames that show nothing that any of the others show. */
  public int[] apart(int[] frames, int[] others) {
    BitSet shown = sourcesOf(others);
    return Arrays.stream(frames).filter(t -> !shown.get(source(t))).toArray();
  }

  /** Whether each of some frames is its own source. */
  public boolean allNew(int[] frames) {
    return Arrays.stream(frames).allMatch(frame -> source(frame) == frame);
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

  /** The runs of blank screens that step between levels again and again. */
  public BitSet steps() {
    BitSet steps = new BitSet();
    for (Replays.Span run : Replays.Span.of(blank)) {
      if (cuts.get(run.from() + 1, run.to()).cardinality() > 2
          && 2 * replayed.get(run.from(), run.to()).cardinality() >= run.to() - run.from()) {
        steps.set(run.from(), run.to());
      }
    }
    return steps;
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
