package org.retigraph.model.data;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Results that depend on the features but not on the labels, so that the fits of many cells need
 * them made only once. It keeps the latest result of each type. Safe to share between threads.
 */
public final class SharedWork {
  private record Entry(Object key, CompletableFuture<Object> result) {}

  private final Map<Class<?>, Entry> latest = new ConcurrentHashMap<>();

  private final Optional<SharedWork> acrossFolds;

  /** For fits that share nothing with those of other training frames. */
  public SharedWork() {
    acrossFolds = Optional.empty();
  }

  /** For the fits of one fold, given the store of all folds of the same features. */
  public SharedWork(SharedWork acrossFolds) {
    this.acrossFolds = Optional.of(acrossFolds);
  }

  /** A store that fits of other training frames see too, so its keys must name their frames. */
  public SharedWork acrossFolds() {
    return acrossFolds.orElse(this);
  }

  /**
   * The result for a key, which must hold all that could make it differ between the fits. A caller
   * waits if another is making it.
   */
  public <T> T get(Class<T> type, Object key, Supplier<T> make) {
    Entry own = new Entry(key, new CompletableFuture<>());
    Entry entry =
        latest.compute(type, (unused, old) -> old != null && old.key().equals(key) ? old : own);
    if (entry.result() != own.result()) {
      // If the other caller failed, this one meets the same error at first hand.
      Object made = entry.result().exceptionally(failure -> failure).join();
      return type.isInstance(made) ? type.cast(made) : make.get();
    }
    try {
      T made = make.get();
      own.result().complete(made);
      return made;
    } finally {
      own.result().cancel(false);
    }
  }

  /** Frees the results. */
  public void clear() {
    latest.clear();
  }
}
