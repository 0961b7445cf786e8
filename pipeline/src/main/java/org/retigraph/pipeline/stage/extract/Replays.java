package org.retigraph.pipeline.stage.extract;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a movie shows again, as a features file keeps it. Vectors cannot show this themselves for a
 * clip that is shorter than their window. Each span is its first frame and the one after its last.
 *
 * @param copies the frames that show what an earlier frame did
 * @param replayed those of them that are not part of a first showing, as a held picture's frames
 *     are
 * @param cuts the frames that do not resemble the one before
 * @param withoutStills the same without the stills that merely recur; older files do not tell them
 *     apart, nor have they a {@code variety}
 */
public record Replays(
    List<Copy> copies,
    List<Span> replayed,
    List<Span> blank,
    List<Span> cuts,
    Optional<Replays> withoutStills,
    Optional<Variety> variety) {
  public static final Replays NONE =
      new Replays(List.of(), List.of(), List.of(), List.of(), Optional.empty(), Optional.empty());

  /**
   * How much a stimulus shows, once what it shows again is left out.
   *
   * @param changes how often the picture changes outside its replays
   * @param pictures the different pictures, of which one that only drifts counts once, and a blank
   *     not at all
   * @param recurring the share of its frames whose picture comes up elsewhere all the same
   */
  public record Variety(int changes, int pictures, double recurring) {
    /** Even a natural movie now and then comes back to a picture. */
    public boolean mostlyNew() {
      return recurring <= 0.5;
    }
  }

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
            .allMatch(span -> span.to <= frames)
        && withoutStills.stream().allMatch(own -> own.fit(frames));
  }
}
