package org.retigraph.extractors;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns each window of consecutive frames into a vector. Immutable and safe to share between
 * threads: all that changes lives in a {@link FeatureStream}.
 */
public interface Extractor {
  /** How many frames a vector sees: the newest, and {@code window() - 1} before it. */
  int window();

  Layout layout();

  FeatureStream open();

  /**
   * All that it sees of a frame, if that is a part or a smaller copy. Its streams then take frames
   * whole or as this view shows them, and an extraction holds only the small ones.
   */
  default Optional<View> view() {
    return Optional.empty();
  }

  /** How many vectors make a worthwhile piece of work for one thread: some seconds at most. */
  default int chunkLength() {
    return 512;
  }

  /** About how much memory one stream holds; it limits how many run side by side. */
  default long streamBytes() {
    return 0;
  }

  /** Whether it reads the frames' colour planes, and not only their grey. */
  default boolean seesColour() {
    return false;
  }

  /** An extractor that looks at each window afresh. The function gets frames oldest first. */
  static Extractor overWindows(
      int window, Layout layout, Function<List<Frame>, FeatureVector> describe) {
    return new Extractor() {
      @Override
      public int window() {
        return window;
      }

      @Override
      public Layout layout() {
        return layout;
      }

      @Override
      public FeatureStream open() {
        return FeatureStream.sliding(window, Function.identity(), describe);
      }
    };
  }
}
