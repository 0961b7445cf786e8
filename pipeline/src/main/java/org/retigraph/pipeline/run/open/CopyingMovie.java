package org.retigraph.pipeline.run.open;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.View;
import org.retigraph.extractors.ViewedMovie;
import org.retigraph.model.data.ScratchFile;

/**
 * A movie that is decoded once for all who read small views of it: extractors, the search for
 * replays, and explanations. Whoever reads it first leaves copies of the views that are expected.
 * They only save time, and a frame that has no copy is read again. For one thread at a time.
 */
final class CopyingMovie implements Movie {
  /** Larger views would cost more on disk than they save. */
  private static final int MOST_PIXELS = 1 << 14;

  private static final int LEAST_SHRINKAGE = 4;

  /** One view's copies take at most a tenth of what is free in the temporary folder. */
  private static final int SHARES_OF_DISK = 10;

  private final Movie source;
  private final Map<View, FrameCopies> copies = new HashMap<>();

  /** How many more times each view will be read. */
  private final Map<View, Integer> expected = new HashMap<>();

  CopyingMovie(Movie source) {
    this.source = source;
  }

  Movie source() {
    return source;
  }

  @Override
  public FrameSize size() {
    return source.size();
  }

  @Override
  public int frameCount() {
    return source.frameCount();
  }

  @Override
  public Optional<FrameRate> rate() {
    return source.rate();
  }

  @Override
  public List<String> planes() {
    return source.planes();
  }

  @Override
  public void expect(View view) {
    FrameCopies own = new FrameCopies(view, planes().size());
    long free = new File(System.getProperty("java.io.tmpdir")).getUsableSpace();
    if (view.size().pixels() <= Math.min(MOST_PIXELS, size().pixels() / LEAST_SHRINKAGE)
        && own.bytesEach() * frameCount() <= free / SHARES_OF_DISK) {
      copies.putIfAbsent(view, own);
      expected.merge(view, 1, Integer::sum);
    }
  }

  @Override
  public Movie through(View view) {
    return new ViewedMovie(
        this,
        view,
        () -> {
          expected.computeIfPresent(view, (unused, count) -> count > 1 ? count - 1 : null);
          return new Reader(Optional.ofNullable(copies.get(view)));
        });
  }

  @Override
  public FrameReader open() {
    return new Reader(Optional.empty());
  }

  /** Gives a frame's copy where there is one, and otherwise the whole frame. */
  private final class Reader implements FrameReader {
    private final Optional<FrameCopies> wanted;
    private final ScratchFile scratch = new ScratchFile();
    private final List<FrameCopies> growing = expected.keySet().stream().map(copies::get).toList();
    private @Nullable FrameReader reader;
    private int read;
    private int position;

    Reader(Optional<FrameCopies> wanted) {
      this.wanted = wanted;
    }

    @Override
    public Frame next() {
      int number = position++;
      return wanted.flatMap(own -> own.get(number)).orElseGet(() -> decode(number));
    }

    private Frame decode(int number) {
      if (reader == null) {
        reader = source.open();
      }
      reader.skip(number - read);
      read = number + 1;
      Frame frame = reader.next();
      growing.forEach(own -> own.add(number, frame, scratch));
      return wanted.flatMap(own -> own.get(number)).orElse(frame);
    }

    @Override
    public void skip(int count) {
      position += count;
    }

    @Override
    public void close() {
      try (scratch) {
        if (reader != null) {
          reader.close();
        }
      }
    }
  }
}
