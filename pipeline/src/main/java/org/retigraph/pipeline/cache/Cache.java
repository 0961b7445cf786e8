package org.retigraph.pipeline.cache;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import tools.jackson.core.JacksonException;

/**
 * Costly results on disk, each under a digest of all that it depends on. Entries are published by
 * atomic rename and verified when read, so runs can share a cache, or be killed, and none waits for
 * another. {@link CacheFolder} limits its size. A cache that cannot be written only costs time.
 */
public final class Cache {
  public static final Cache NONE = new Cache(Optional.empty());

  private final Optional<CacheFolder> files;
  private boolean leased;

  /** The bytes that can still be written before the folder's size must be looked at. */
  private long room;

  private Cache(Optional<CacheFolder> files) {
    this.files = files;
  }

  /** The folder that was given to {@link #in}; empty for {@link #NONE}. */
  public Optional<Path> folder() {
    return files.map(own -> own.path().toAbsolutePath());
  }

  public static Cache in(Path folder) {
    return new Cache(Optional.of(new CacheFolder(folder)));
  }

  /** The same cache for one run. Nothing that it uses is evicted while the run can be reached. */
  public Cache forRun() {
    return files.isEmpty() ? this : new Cache(files);
  }

  /** {@code retigraph} in the user's cache folder. */
  public static Path standardFolder() {
    return Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
        .filter(home -> !home.isBlank())
        .map(Path::of)
        .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache"))
        .resolve("retigraph");
  }

  /**
   * A result's address.
   *
   * @param kind what such results are called when the user is told of their reuse
   */
  public record Key<T extends Record>(String kind, Class<T> type, String digest) {}

  public <T extends Record> T computeIfAbsent(Key<T> key, RunLog log, Supplier<T> compute) {
    return computeWithValuesIfAbsent(
            key, log, () -> new WithValues<>(compute.get(), FloatBuffer.allocate(0)))
        .result();
  }

  /** The same for a result that comes with many numbers. */
  public <T extends Record> WithValues<T> computeWithValuesIfAbsent(
      Key<T> key, RunLog log, Supplier<WithValues<T>> compute) {
    return findWithValues(key, log)
        .orElseGet(
            () -> {
              WithValues<T> made = compute.get();
              return new WithValues<>(
                  made.result(), keepWithValues(key, made.result(), made.values(), log));
            });
  }

  /** Whether an entry is there, without verifying it. This counts as a use. */
  public boolean holds(Key<?> key) {
    return files.isPresent() && Files.exists(used(key));
  }

  /** A result, and the numbers that were kept with it, mapped from the entry's file. */
  public record WithValues<T extends Record>(T result, FloatBuffer values) {}

  /** Empty if the entry is missing or damaged. */
  public <T extends Record> Optional<WithValues<T>> findWithValues(Key<T> key, RunLog log) {
    if (files.isEmpty()) {
      return Optional.empty();
    }
    try {
      Optional<WithValues<T>> found = EntryFile.read(used(key), key.digest(), key.type());
      found.ifPresentOrElse(
          entry -> log.reused(key.kind()),
          () -> log.note("A damaged cache entry was computed again."));
      return found;
    } catch (IOException | JacksonException e) {
      return Optional.empty();
    }
  }

  /**
   * Keeps a result and many numbers with it.
   *
   * @return those numbers mapped from the entry, or as they were given if it could not be written
   */
  public <T extends Record> FloatBuffer keepWithValues(
      Key<T> key, T result, FloatBuffer values, RunLog log) {
    if (files.isEmpty()) {
      return values;
    }
    Path file = used(key);
    try {
      FloatBuffer mapped = EntryFile.write(file, key.digest(), result, values);
      grow(Files.size(file), log);
      return mapped;
    } catch (InputException | IOException e) {
      log.note(
          "The cache in "
              + files.get().path()
              + " could not be written, so some work was not kept.");
      return values;
    }
  }

  /** An entry's file, marked as just used. */
  private synchronized Path used(Key<?> key) {
    CacheFolder folder = files.orElseThrow();
    if (!leased) {
      leased = true;
      try {
        Lease.take(folder.leases(), this);
      } catch (IOException readOnlyOrWithoutLocks) {
        // An entry that is evicted stays readable where it is mapped, and is otherwise made again.
      }
    }
    Path file = folder.file(key.digest());
    file.toFile().setLastModified(System.currentTimeMillis());
    return file;
  }

  private synchronized void grow(long bytes, RunLog log) {
    room -= bytes;
    if (room < 0) {
      try {
        room = files.orElseThrow().evict();
      } catch (InputException | IOException e) {
        log.note("The cache could not be kept within its limit. " + e.getMessage());
        room = Long.MAX_VALUE;
      }
    }
  }
}
