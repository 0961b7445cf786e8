package org.retigraph.extractors;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/**
 * One thread's pass over consecutive frames. It may reuse work between overlapping windows, but a
 * vector must depend, to the last bit, on the frames of its own window alone.
 */
public interface FeatureStream extends AutoCloseable {
  void push(Frame frame);

  /** Describes the newest window. Call it only after a whole window has been pushed. */
  FeatureVector describe();

  @Override
  default void close() {}

  /** This stream, with something more to free when it is closed. */
  default FeatureStream closing(Runnable free) {
    FeatureStream stream = this;
    return new FeatureStream() {
      @Override
      public void push(Frame frame) {
        stream.push(frame);
      }

      @Override
      public FeatureVector describe() {
        return stream.describe();
      }

      @Override
      public void close() {
        stream.close();
        free.run();
      }
    };
  }

  /**
   * A stream that prepares each frame once and describes a window from its prepared frames, oldest
   * first.
   */
  static <T> FeatureStream sliding(
      int window, Function<Frame, T> prepare, Function<List<T>, FeatureVector> describe) {
    Deque<T> recent = new ArrayDeque<>();
    return new FeatureStream() {
      @Override
      public void push(Frame frame) {
        if (recent.size() == window) {
          recent.removeFirst();
        }
        recent.addLast(prepare.apply(frame));
      }

      @Override
      public FeatureVector describe() {
        return describe.apply(List.copyOf(recent));
      }
    };
  }
}
