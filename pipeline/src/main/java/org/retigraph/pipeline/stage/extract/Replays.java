package org.retigraph.pipeline.stage.extract;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a movie shows again, as a features file keeps it. Vectors cannot show this themselves for a
 * clip that is shorter than their window. Each span is its first frame and the one after its last.
 *
 * @param copies the frames that show what an earlier frame did
 * @param replayed those of them that are not part of a first showing, as a held picture's frames
 *     are
 * @param cuts the frames that do not resemble the one before
 */
public record Replays(List<Copy> copies, List<Span> replayed, List<Span> blank, List<Span> cuts) {
  public static final Replays NONE = new Replays(List.of(), List.of(), List.of(), List.of());

  /** Some consecutive frames. */
  public record Span(int from, int to) {
    public Span {
      if (from < 0 || to <= from) {
        throw new IllegalArgumentException("a span of frames is empty");
      }
    }

    public static List<Span> of(BitSet frames) {
      return frames.stream()
          .filter(frame -> frame == 0 || !frames.get(frame - 1))
          .mapToObj(from -> new Span(from, frames.nextClearBit(from)))
          .toList();
    }
  }

  /**
   * Frames that show what {@code source} and the frames after it did.
   *
   * @param held whether all of them show {@code source} itself
   */
  public record Copy(Span frames, int source, boolean held) {
    public Copy {
      if (source < 0 || source >= frames.from) {
        throw new IllegalArgumentException("a copy comes before its source");
      }
    }

    public int sourceOf(int frame) {
      return held ? source : source + frame - frames.from;
    }
  }

  public Replays {
    copies = List.copyOf(copies);
    replayed = List.copyOf(replayed);
    blank = List.copyOf(blank);
    cuts = List.copyOf(cuts);
  }

  boolean fit(int frames) {
    return Stream.of(copies.stream().map(Copy::frames).toList(), replayed, blank, cuts)
        .flatMap(List::stream)
        .allMatch(span -> span.to <= frames);
  }
}
