package org.retigraph.pipeline.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.io.AtomicFile;

/**
 * The files of a {@link Cache}, and the limit on their size. An entry's time of modification is
 * that of its last use. Beyond the limit, those that were used longest ago are deleted, but none
 * that has been used since a run began that is still going.
 */
public record CacheFolder(Path path) {
  /** In bytes. */
  public static final long DEFAULT_LIMIT = 20_000_000_000L;

  private static final Pattern OURS = Pattern.compile("\\.?[0-9a-f]{64}(\\.partial-.*)?");

  /** Eviction leaves this share of the limit free, so that it need not come at every write. */
  private static final double SPARE = 0.1;

  /** How much a cache holds. */
  public record Size(int entries, long bytes) {}

  private record Entry(File file, long bytes, long usedMillis) {}

  Path file(String digest) {
    return path.resolve("stages").resolve(digest.substring(0, 2)).resolve(digest);
  }

  Path leases() {
    return path.resolve("runs");
  }

  /** In bytes. It is kept in the folder, so that all who share a cache agree on it. */
  public long limit() throws IOException {
    Path file = path.resolve("limit");
    try {
      return Files.exists(file) ? Long.parseLong(Files.readString(file).strip()) : DEFAULT_LIMIT;
    } catch (NumberFormatException e) {
      throw new InputException(
          file + " holds no number of bytes. Set it again with 'retigraph cache --limit GB'.", e);
    }
  }

  /** Sets the limit, and deletes what is beyond it. */
  public void setLimit(long bytes) throws IOException {
    if (bytes < 1) {
      throw new InputException(
          "The cache's limit must be above 0. To keep nothing, use --no-cache.");
    }
    AtomicFile.write(path.resolve("limit"), partial -> Files.writeString(partial, bytes + "\n"));
    evict();
  }

  public Size size() {
    List<Entry> entries = entries();
    return new Size(entries.size(), entries.stream().mapToLong(Entry::bytes).sum());
  }

  /** Deletes the entries and nothing else. */
  public void clear() throws IOException {
    for (Entry entry : entries()) {
      Files.deleteIfExists(entry.file.toPath());
    }
  }

  /** Keeps to the limit as far as it may, and gives the bytes after which to look again. */
  long evict() throws IOException {
    long limit = limit();
    List<Entry> entries = entries();
    long size = entries.stream().mapToLong(Entry::bytes).sum();
    if (size > limit) {
      Instant inUse = Lease.oldest(leases());
      for (Entry entry : entries) {
        // The time is read again, as another run may just have taken the entry up.
        if (size > (1 - SPARE) * limit
            && entry.file.lastModified() < inUse.toEpochMilli()
            && entry.file.delete()) {
          size -= entry.bytes;
        }
      }
    }
    return size > limit ? (long) (SPARE * size) : limit - size;
  }

  /** Those that were used longest ago come first. Other runs may add and delete some meanwhile. */
  private List<Entry> entries() {
    return within(path.resolve("stages").toFile())
        .flatMap(CacheFolder::within)
        .filter(file -> OURS.matcher(file.getName()).matches())
        .map(file -> new Entry(file, file.length(), file.lastModified()))
        .sorted(Comparator.comparingLong(Entry::usedMillis))
        .toList();
  }

  private static Stream<File> within(File folder) {
    return Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream);
  }
}
