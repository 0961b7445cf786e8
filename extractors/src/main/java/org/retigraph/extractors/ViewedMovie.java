package org.retigraph.extractors;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A movie as a view shows it.
 *
 * @param readers starts a pass whose frames are whole, or as the view shows them already
 */
public record ViewedMovie(Movie whole, View view, Supplier<FrameReader> readers) implements Movie {
  @Override
  public FrameSize size() {
    return view.size();
  }

  @Override
  public int frameCount() {
    return whole.frameCount();
  }

  @Override
  public Optional<FrameRate> rate() {
    return whole.rate();
  }

  @Override
  public List<String> planes() {
    return whole.planes();
  }

  @Override
  public FrameReader open() {
    UnaryOperator<Frame> filter = view.filter();
    FrameReader reader = readers.get();
    return new FrameReader() {
      @Override
      public Frame next() {
        return filter.apply(reader.next());
      }

      @Override
      public void skip(int count) {
        reader.skip(count);
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }
}
