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

  @Override
  default void close() {}
}
