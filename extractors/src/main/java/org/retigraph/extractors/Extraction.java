package org.retigraph.extractors;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Runs an extractor over a movie, on several threads and in bounded memory. The movie is read once;
 * each thread takes a chunk of frames together with the frames that its first window needs.
 */
public final class Extraction {
  private static final long CHUNK_BYTES = 64L << 20;
  private static final long CHUNK_FEATURE_BYTES = 16L << 20;

  /** Large frames get fewer threads, so that memory does not grow with the number of cores. */
  private static final long MOST_BYTES = 1400L << 20;

  /** Receives results on the extraction's threads, in any order. */
  @FunctionalInterface
  public interface Sink {
    void accept(Chunk chunk, List<FeatureVector> vectors);

    /** Called just before a chunk is accepted, with the CPU time that describing it took. */
    default void took(Chunk chunk, double seconds) {}

    /** Called after each single vector, for showing progress. */
    default void described() {}
  }

  private final Movie movie;
  private final Extractor extractor;
  private final boolean loop;

  /**
   * Plans an extraction.
   *
   * @param loop whether the movie was played in a loop, so that its first windows hold its end
   */
  public Extraction(Movie movie, Extractor extractor, boolean loop) {
    if (movie.frameCount() < extractor.window()) {
      throw new InputException(
          "The movie has "
              + movie.frameCount()
              + " frames, but the extractor's window needs "
              + extractor.window()
              + ". Use a longer movie or a shorter window.");
    }
    extractor.view().ifPresent(movie::expect);
    this.movie = extractor.view().map(movie::through).orElse(movie);
    this.extractor = extractor;
    this.loop = loop;
  }

  /** The size of the frames that the extractor is given. */
  public FrameSize seenSize() {
    return movie.size();
  }

  /** The first frame that gets a vector; all later ones get one too. */
  public int firstFrame() {
    return loop ? 0 : overlap();
  }

  public int vectorCount() {
    return movie.frameCount() - firstFrame();
  }

  /** The pieces of work, in the order that reading allows: windows that wrap round come last. */
  public List<Chunk> chunks() {
    List<Chunk> chunks = new ArrayList<>(cut(overlap(), movie.frameCount()));
    if (loop) {
      chunks.addAll(cut(0, overlap()));
    }
    return chunks;
  }

  /** All vectors in frame order, for movies whose features fit in memory. */
  public List<FeatureVector> all(int threads) {
    FeatureVector[] all = new FeatureVector[vectorCount()];
    run(
        chunks(),
        threads,
        (chunk, vectors) ->
            System.arraycopy(
                vectors.toArray(FeatureVector[]::new),
                0,
                all,
                chunk.first() - firstFrame(),
                chunk.length()));
    return List.of(all);
  }

  /** Extracts some of {@link #chunks()}, or parts of them, which must be in that order. */
  public void run(List<Chunk> wanted, int threads, Sink sink) {
    long bytesEach = (chunkLength() + overlap()) * frameBytes() + extractor.streamBytes();
    int workers =
        (int)
            Math.max(
                1,
                Math.min(
                    threads,
                    Math.min(Runtime.getRuntime().maxMemory() / 2, MOST_BYTES) / bytesEach));
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    Deque<Future<?>> running = new ArrayDeque<>();
    try (FrameCursor cursor = new FrameCursor(movie, overlap(), loop)) {
      for (Chunk chunk : wanted) {
        int newest = chunk.first() + (chunk.first() < overlap() ? movie.frameCount() : 0);
        List<Frame> frames = cursor.read(newest - overlap(), newest + chunk.length());
        running.add(pool.submit(() -> deliver(chunk, frames, sink)));
        if (running.size() > workers) {
          await(running.remove());
        }
      }
      running.forEach(Extraction::await);
    } finally {
      pool.shutdownNow();
    }
  }

  private void deliver(Chunk chunk, List<Frame> frames, Sink sink) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long start = clock.getCurrentThreadCpuTime();
    List<FeatureVector> vectors = describe(chunk, frames, sink);
    sink.took(chunk, (clock.getCurrentThreadCpuTime() - start) / 1e9);
    sink.accept(chunk, vectors);
  }

  private List<FeatureVector> describe(Chunk chunk, List<Frame> frames, Sink sink) {
    List<FeatureVector> vectors = new ArrayList<>();
    try (FeatureStream stream = extractor.open()) {
      frames.subList(0, overlap()).forEach(stream::push);
      for (Frame frame : frames.subList(overlap(), frames.size())) {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException();
        }
        stream.push(frame);
        vectors.add(checked(stream.describe(), chunk.first() + vectors.size()));
        sink.described();
      }
    }
    return vectors;
  }

  /** Plug-ins and users' networks can return anything. */
  private FeatureVector checked(FeatureVector vector, int frame) {
    float[] values = vector.values();
    if (values.length != extractor.layout().size()) {
      throw new InputException(
          "The extractor gave "
              + values.length
              + " values for frame "
              + frame
              + ", but its layout has "
              + extractor.layout().size()
              + ". Correct the extractor.");
    }
    for (int i = 0; i < values.length; i++) {
      if (!Float.isFinite(values[i])) {
        throw new InputException(
            "The extractor gave "
                + values[i]
                + " for feature "
                + i
                + " of frame "
                + frame
                + ". Features must be finite: correct the extractor or its settings.");
      }
    }
    return vector;
  }

  private List<Chunk> cut(int from, int to) {
    return IntStream.iterate(from, first -> first < to, first -> first + chunkLength())
        .mapToObj(first -> new Chunk(first, Math.min(chunkLength(), to - first)))
        .toList();
  }

  private int chunkLength() {
    long vectorBytes = (long) Float.BYTES * extractor.layout().size();
    long fitting = Math.min(CHUNK_BYTES / frameBytes(), CHUNK_FEATURE_BYTES / vectorBytes);
    return (int) Math.min(extractor.chunkLength(), Math.max(extractor.window(), fitting));
  }

  private long frameBytes() {
    int planes = movie.planes().size();
    // A frame in colour holds its grey as well.
    return (long) Float.BYTES * movie.size().pixels() * (planes == 1 ? 1 : planes + 1);
  }

  private int overlap() {
    return extractor.window() - 1;
  }

  private static void await(Future<?> task) {
    try {
      task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("extraction was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
