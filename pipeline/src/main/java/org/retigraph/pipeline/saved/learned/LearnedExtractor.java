package org.retigraph.pipeline.saved.learned;

import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.Layout;

/**
 * A model's shared filters, on the features that it was trained on.
 *
 * @param first the extractors that make those features
 */
record LearnedExtractor(List<Extractor> first, Filters filters) implements Extractor {
  @Override
  public int window() {
    return firstWindow() + filters.lookback();
  }

  private int firstWindow() {
    return first.stream().mapToInt(Extractor::window).max().orElseThrow();
  }

  @Override
  public Layout layout() {
    return filters.layout();
  }

  @Override
  public int chunkLength() {
    return Math.max(window(), first.stream().mapToInt(Extractor::chunkLength).min().orElseThrow());
  }

  @Override
  public long streamBytes() {
    return first.stream().mapToLong(Extractor::streamBytes).sum()
        + 2L * Float.BYTES * filters.binning().inputs() * (filters.lookback() + 1);
  }

  @Override
  public boolean seesColour() {
    return first.stream().anyMatch(Extractor::seesColour);
  }

  @Override
  public FeatureStream open() {
    return new Pass();
  }

  private final class Pass implements FeatureStream {
    private final List<FeatureStream> streams = first.stream().map(Extractor::open).toList();
    private final Deque<float[]> newestFirst = new ArrayDeque<>();
    private int missing = firstWindow() - 1;

    @Override
    public void push(Frame frame) {
      streams.forEach(stream -> stream.push(frame));
      if (missing > 0) {
        missing--;
        return;
      }
      if (newestFirst.size() > filters.lookback()) {
        newestFirst.removeLast();
      }
      FloatBuffer features = FloatBuffer.allocate(filters.binning().inputOf().length);
      streams.forEach(stream -> features.put(stream.describe().values()));
      newestFirst.addFirst(filters.binning().read(features.array()));
    }

    @Override
    public FeatureVector describe() {
      return FeatureVector.of(filters.vector().apply(List.copyOf(newestFirst)));
    }

    @Override
    public void close() {
      streams.forEach(FeatureStream::close);
    }
  }
}
