package org.retigraph.pipeline.cache;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Folders;
import tools.jackson.core.JacksonException;

/**
 * Costly results on disk, each under a digest of all that it depends on. Entries are published by
 * atomic rename and verified when read, so runs can share a cache, or be killed, without any lock.
 * A cache that cannot be written only costs time.
 */
public final class Cache {
  public static final Cache NONE = new Cache(Optional.empty());

  private static final Pattern OURS = Pattern.compile("\\.?[0-9a-f]{64}(\\.partial-.*)?");

  private final Optional<Path> entries;

  private Cache(Optional<Path> entries) {
    this.entries = entries;
  }

  /** The folder that was given to {@link #in}; empty for {@link #NONE}. */
  public Optional<Path> folder() {
    return entries.map(stages -> stages.toAbsolutePath().resolveSibling(""));
  }

  public static Cache in(Path folder) {
    return new Cache(Optional.of(folder.resolve("stages")));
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

  /** Whether an entry is there, without verifying it. */
  public boolean holds(Key<?> key) {
    return entries.isPresent() && Files.exists(file(key));
  }

  /** A result, and the numbers that were kept with it, mapped from the entry's file. */
  public record WithValues<T extends Record>(T result, FloatBuffer values) {}

  /** Empty if the entry is missing or damaged. */
  public <T extends Record> Optional<WithValues<T>> findWithValues(Key<T> key, RunLog log) {
    if (entries.isEmpty()) {
      return Optional.empty();
    }
    try {
      Optional<WithValues<T>> found = EntryFile.read(file(key), key.digest(), key.type());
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
    if (entries.isEmpty()) {
      return values;
    }
    try {
      return EntryFile.write(file(key), key.digest(), result, values);
    } catch (InputException | IOException e) {
      log.note(
          "The cache in " + entries.get() + " could not be written, so some work was not kept.");
      return values;
    }
  }

  private Path file(Key<?> key) {
    return entries.orElseThrow().resolve(key.digest().substring(0, 2)).resolve(key.digest());
  }

  /** How much a cache holds. */
  public record Size(int entries, long bytes) {}

  public Size size() throws IOException {
    List<Path> files = files();
    return new Size(files.size(), files.stream().mapToLong(file -> file.toFile().length()).sum());
  }

  /** Deletes the entries and nothing else. */
  public void clear() throws IOException {
    for (Path file : files()) {
      Files.deleteIfExists(file);
    }
  }

  private List<Path> files() throws IOException {
    if (entries.filter(Files::isDirectory).isEmpty()) {
      return List.of();
    }
    return Folders.files(entries.get().toRealPath()).stream()
        .filter(file -> OURS.matcher(file.getFileName().toString()).matches())
        .toList();
  }
}
