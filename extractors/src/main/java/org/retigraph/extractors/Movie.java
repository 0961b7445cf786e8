package org.retigraph.extractors;

import java.util.List;
import java.util.Optional;

/** Frames of one size, in display order. A movie can be read any number of times. */
public interface Movie {
  FrameSize size();

  int frameCount();

  /** The frame rate, if the source states a constant one. */
  Optional<FrameRate> rate();

  /** The name of each of the frames' colour planes. A grey movie has one. */
  default List<String> planes() {
    return Planes.GREY;
  }

  /** Starts at frame 0. Each reader is independent of the others and belongs to one thread. */
  FrameReader open();

  /**
   * The latest frame, up to this one, that is quick to skip to, if some are quicker than others.
   */
  default int entryBefore(int frame) {
    return frame;
  }

  /** A part of each frame, or a smaller copy of it. */
  default Movie through(View view) {
    return view.steps().isEmpty() ? this : new ViewedMovie(this, view, this::open);
  }

  /**
   * Says that the movie will be read once {@link #through} a view. It may then keep what that view
   * shows while it is read for something else, so as not to be decoded again.
   */
  default void expect(View view) {}

  /** A movie of frames that are already in memory. */
  static Movie of(List<Frame> frames) {
    List<Frame> kept = List.copyOf(frames);
    if (kept.stream().map(frame -> List.of(frame.size(), frame.planes().size())).distinct().count()
        != 1) {
      throw new InputException(
          "A movie needs at least one frame, and all frames of one size and number of planes.");
    }
    return new Movie() {
      @Override
      public FrameSize size() {
        return kept.get(0).size();
      }

      @Override
      public int frameCount() {
        return kept.size();
      }

      @Override
      public Optional<FrameRate> rate() {
        return Optional.empty();
      }

      @Override
      public List<String> planes() {
        return Planes.numbered(kept.get(0).planes().size());
      }

      @Override
      public FrameReader open() {
        return kept.iterator()::next;
      }
    };
  }
}
