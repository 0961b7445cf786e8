package org.retigraph.pipeline.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;

class CacheLimitTest {
  /** Each entry takes a little over 100 kB. */
  private static final FloatBuffer VALUES = FloatBuffer.allocate(25_000);

  record Note(int number) {}

  @TempDir Path folder;

  private static Cache.Key<Note> key(int number) {
    return new Cache.Key<>("notes", Note.class, new Digest().add(number).hex());
  }

  private Path file(int number) {
    return new CacheFolder(folder).file(key(number).digest());
  }

  /** Entries 0 to 4 as a run left them that ended an hour ago, with 0 the oldest. */
  private void fill() throws IOException {
    for (int number = 0; number < 5; number++) {
      EntryFile.write(file(number), key(number).digest(), new Note(number), VALUES);
      Files.setLastModifiedTime(
          file(number), FileTime.from(Instant.now().minusSeconds(3600 - number)));
    }
    new CacheFolder(folder).setLimit(550_000);
  }

  private int[] left() {
    return IntStream.range(0, 20).filter(number -> Files.exists(file(number))).toArray();
  }

  @Test
  void beyondItsLimitItDropsWhatWasUsedLongestAgo() throws IOException {
    fill();
    assertThat(left()).containsExactly(0, 1, 2, 3, 4);
    Cache cache = Cache.in(folder);
    assertThat(cache.findWithValues(key(0), new RunLog())).isPresent();
    cache.keepWithValues(key(5), new Note(5), VALUES, new RunLog());
    assertThat(left()).containsExactly(0, 3, 4, 5);
  }

  @Test
  void nothingIsEvictedThatARunningJobHasUsed() throws IOException {
    fill();
    Cache running = Cache.in(folder);
    running.findWithValues(key(1), new RunLog());
    for (int number = 5; number < 12; number++) {
      running.keepWithValues(key(number), new Note(number), VALUES, new RunLog());
    }
    try {
      Cli.run("cache", "--cache", folder, "--limit", "0.0001").succeeded();
      assertThat(left()).containsExactly(1, 5, 6, 7, 8, 9, 10, 11);
    } finally {
      Reference.reachabilityFence(running);
    }
  }

  @Test
  void theLeaseOfAKilledRunProtectsNothing() throws IOException {
    fill();
    Path lease = Files.createDirectories(folder.resolve("runs")).resolve("killed");
    Files.setLastModifiedTime(Files.createFile(lease), FileTime.fromMillis(0));
    assertThat(Cli.run("cache", "--cache", folder, "--limit", "0.00025").succeeded().out())
        .contains("2 entries", "Its limit is 0.00025 GB");
    assertThat(lease).doesNotExist();
  }

  @Test
  void aLimitMustBeAboveZero() {
    Cli.run("cache", "--cache", folder, "--limit", "0").refused("above 0");
    assertThat(Cli.run("cache", "--cache", folder).succeeded().out()).contains("limit is 20 GB");
  }
}
