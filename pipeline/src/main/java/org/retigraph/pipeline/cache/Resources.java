package org.retigraph.pipeline.cache;

import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.support.Journal;
import org.retigraph.pipeline.support.Progress;

/** What one run works with. None of it changes a result. */
public record Resources(int threads, Cache cache, Progress progress, Journal journal) {
  /** Refuses, before allocating it, something that could never fit. */
  public static void requireMemory(long bytes, String what) {
    long most = Runtime.getRuntime().maxMemory();
    if (bytes > most) {
      throw new InputException(
          what
              + " need "
              + (bytes >> 20)
              + " MB, but Java may use "
              + (most >> 20)
              + " MB. Use fewer of them, or allow more with JAVA_OPTS=-Xmx"
              + (2 * (bytes >> 30) + 2)
              + "g.");
    }
  }
}
