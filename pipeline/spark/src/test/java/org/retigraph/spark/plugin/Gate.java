package org.retigraph.spark.plugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Lets a test see which executors have reached a piece of work, and keep them there. */
public record Gate(Path folder) {
  /** Names the gate's folder in the environment of executors, and of no other process. */
  public static final String VARIABLE = "RETIGRAPH_TEST_GATE";

  static boolean onExecutor() {
    return System.getenv(VARIABLE) != null;
  }

  /** Signs in, and waits while the gate is shut. */
  static void pass() {
    if (!onExecutor()) {
      return;
    }
    Gate gate = new Gate(Path.of(System.getenv(VARIABLE)));
    try {
      Files.createDirectories(
          gate.register().resolve(Long.toString(ProcessHandle.current().pid())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    while (Files.exists(gate.bar())) {
      LockSupport.parkNanos(50_000_000);
    }
  }

  /** Shuts the gate and forgets earlier visitors. */
  public void shut() throws IOException {
    Files.createDirectories(register());
    for (long pid : visitors()) {
      Files.delete(register().resolve(Long.toString(pid)));
    }
    Files.writeString(bar(), "");
  }

  public void open() throws IOException {
    Files.deleteIfExists(bar());
  }

  /** The process ids of the executors that have come to the gate. */
  public List<Long> visitors() {
    return Arrays.stream(register().toFile().list()).map(Long::valueOf).toList();
  }

  private Path register() {
    return folder.resolve("visitors");
  }

  private Path bar() {
    return folder.resolve("shut");
  }
}
