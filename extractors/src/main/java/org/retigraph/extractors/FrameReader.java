package org.retigraph.extractors;

/** One pass over a {@link Movie}. */
@FunctionalInterface
public interface FrameReader extends AutoCloseable {
  /**
   * The next frame; call it at most {@link Movie#frameCount()} times.
   *
   * @throws InputException if the source turns out to be damaged
   */
  Frame next();

  /** Passes over frames, which count as read. A source that can do so leaves them undecoded. */
  default void skip(int count) {
    for (int i = 0; i < count; i++) {
      next();
    }
  }

  @Override
  default void close() {}
}
