package org.retigraph.model.data;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Independent pieces of work on a few threads, with results in the order of the pieces. */
public final class Parallel {
  private Parallel() {}

  public static <T, R> List<R> map(List<T> pieces, int threads, Function<T, R> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<R>> futures =
          pieces.stream().map(piece -> pool.submit(() -> work.apply(piece))).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  /** As many of the threads as fit into half the memory, if each needs {@code bytesEach}. */
  public static int affordable(int threads, long bytesEach) {
    return (int)
        Math.max(
            1, Math.min(threads, Runtime.getRuntime().maxMemory() / 2 / Math.max(1, bytesEach)));
  }
}
