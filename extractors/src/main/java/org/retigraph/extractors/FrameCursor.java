package org.retigraph.extractors;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads overlapping ranges of frames in one pass. In a loop, the start follows the end. */
final class FrameCursor implements AutoCloseable {
  private final Movie movie;
  private final int overlap;
  private final boolean loop;
  private final List<Frame> start = new ArrayList<>();
  private final Deque<Frame> recent = new ArrayDeque<>();
  private @Nullable FrameReader reader;
  private int position;

  FrameCursor(Movie movie, int overlap, boolean loop) {
    this.movie = movie;
    this.overlap = overlap;
    this.loop = loop;
  }

  /**
   * Frames {@code from} to {@code to - 1}; at most {@code overlap} of them were asked for before.
   */
  List<Frame> read(int from, int to) {
    while (loop && position < overlap) {
      advance();
    }
    if (position < from) {
      reader().skip(from - position);
      position = from;
      recent.clear();
    }
    while (position < from + overlap) {
      advance();
    }
    List<Frame> frames = new ArrayList<>(recent);
    while (position < to) {
      frames.add(advance());
    }
    return frames;
  }

  private FrameReader reader() {
    if (reader == null) {
      reader = movie.open();
    }
    return reader;
  }

  private Frame advance() {
    Frame frame =
        position < movie.frameCount() ? reader().next() : start.get(position - movie.frameCount());
    if (loop && position < overlap) {
      start.add(frame);
    }
    position++;
    recent.addLast(frame);
    if (recent.size() > overlap) {
      recent.removeFirst();
    }
    return frame;
  }

  @Override
  public void close() {
    if (reader != null) {
      reader.close();
    }
  }
}
