package org.retigraph.pipeline.cache;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells other runs since when one has been using a cache. It is an empty file that stays locked
 * until its process ends, however that happens, or until nothing refers to the run any more.
 */
final class Lease {
  private static final Cleaner CLEANER = Cleaner.create();

  /** By file name. Merely opening and closing a file drops this process's own lock on it. */
  private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

  /** A file that is younger than this may be about to be locked. */
  private static final Duration STARTING = Duration.ofMinutes(1);

  private Lease() {}

  /** Takes a lease that lasts as long as its holder can be reached. */
  static void take(Path folder, Object holder) throws IOException {
    String name = UUID.randomUUID().toString();
    Path file = Files.createDirectories(folder).resolve(name);
    OURS.add(name);
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    file.toFile().deleteOnExit();
    CLEANER.register(holder, () -> release(channel, file));
    channel.lock();
  }

  private static void release(FileChannel channel, Path file) {
    try {
      channel.close();
      Files.deleteIfExists(file);
    } catch (IOException leftBehind) {
      // The next run finds it unlocked.
    }
    OURS.remove(file.getFileName().toString());
  }

  /** When the oldest run began that is still going; now if none is. */
  static synchronized Instant oldest(Path folder) throws IOException {
    Instant oldest = Instant.now();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Files.createDirectories(folder))) {
      for (Path file : files) {
        try {
          Instant began = Files.getLastModifiedTime(file).toInstant();
          if (OURS.contains(file.getFileName().toString()) || isLocked(file)) {
            oldest = began.isBefore(oldest) ? began : oldest;
          } else if (began.isBefore(Instant.now().minus(STARTING))) {
            Files.deleteIfExists(file);
          }
        } catch (NoSuchFileException endedMeanwhile) {
          // That run needs nothing any more.
        }
      }
    }
    return oldest;
  }

  private static boolean isLocked(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file);
        FileLock lock = channel.tryLock(0, Long.MAX_VALUE, true)) {
      return lock == null;
    }
  }
}
