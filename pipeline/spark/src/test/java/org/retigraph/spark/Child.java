package org.retigraph.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A process that a test started, with all its output in a file. Closing it kills it. */
record Child(Process process, Path log) implements AutoCloseable {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** The command's own, which suit processes that live briefly and still have to fit models. */
  static final String OPTIONS =
      "@" + Path.of(System.getProperty("retigraph.root"), "config", "jvm.options");

  static Child start(List<String> command, Map<String, String> environment, Path folder)
      throws IOException {
    Path log = Files.createTempFile(folder, "process", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    return new Child(builder.start(), log);
  }

  String output() {
    try {
      return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits for something that the process must live to bring about. */
  void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      assertThat(process.waitFor(50, TimeUnit.MILLISECONDS)).as(this::output).isFalse();
    }
  }

  /** Waits for the end, asserts the exit status, and returns the output. */
  String exitsWith(int status) throws InterruptedException {
    assertThat(process.waitFor()).as(this::output).isEqualTo(status);
    return output();
  }

  /** Kills the process and its own, without warning, as a power cut would. */
  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
