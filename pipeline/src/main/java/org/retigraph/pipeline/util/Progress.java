package org.retigraph.pipeline.util;

import java.util.List;

/** Tells the user how long work is taking. Implementations are safe to call from any thread. */
@FunctionalInterface
public interface Progress {
  Progress SILENT = (label, total) -> count -> {};

  /** Begins a piece of work of {@code total} units. */
  Task start(String label, long total);

  /** Tells what was read, before the slow work begins. */
  default void read(List<String> lines) {}

  /** A piece of work under way. */
  @FunctionalInterface
  interface Task {
    /** Adds units that are done, or a part of one. */
    void advance(double units);
  }
}
