package org.retigraph.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.launcher.JavaModuleOptions;
import org.retigraph.spark.plugin.Gate;

/**
 * A Spark master and two workers with one core each, as processes on 127.0.0.1. Spark cannot turn
 * off their status pages, so those are bound there too.
 */
final class Standalone implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Path HOME = Path.of("target", "spark-home").toAbsolutePath();
  private static final String JARS = HOME.resolve("jars") + File.separator + "*";
  private static final Pattern ADDRESS =
      Pattern.compile("Starting Spark master at (spark://\\S+)\\s");

  private final Path folder;
  private final Gate gate;
  private final List<Child> workers = new ArrayList<>();
  private final Child master;

  /**
   * Most of these processes' time goes into loading Spark's classes. The first driver archives them
   * as it ends, and the later processes map them from this file.
   */
  private final Path classes;

  Standalone(Path folder, Gate gate) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.gate = gate;
    classes = folder.resolve("spark.jsa");
    // Spark knows an installation by this file.
    Files.writeString(HOME.resolve("RELEASE"), "");
    Files.write(
        folder.resolve("spark-defaults.conf"),
        List.of(
            "spark.ui.enabled false",
            "spark.master.rest.enabled false",
            "spark.driver.host " + LOOPBACK,
            "spark.driver.bindAddress " + LOOPBACK,
            "spark.default.parallelism 4",
            "spark.files.useFetchCache false",
            // The archive serves only a class path that begins as the driver's does.
            "spark.executor.extraClassPath " + JARS,
            "spark.executor.extraJavaOptions '%s' '-XX:SharedArchiveFile=%s'"
                .formatted(Child.OPTIONS, classes)));
    master = daemon("org.apache.spark.deploy.master.Master", environment());
  }

  String address() throws InterruptedException {
    master.await(() -> ADDRESS.matcher(master.output()).find());
    return ADDRESS.matcher(master.output()).results().findFirst().orElseThrow().group(1);
  }

  /** Starts as many workers as are missing. */
  void ensureTwoWorkers() throws IOException, InterruptedException {
    Map<String, String> environment = environment();
    environment.put(Gate.VARIABLE, gate.folder().toString());
    while (workers.size() < 2) {
      workers.add(
          daemon(
              "org.apache.spark.deploy.worker.Worker",
              environment,
              "--cores",
              "1",
              "--memory",
              "1g",
              "--work-dir",
              Files.createTempDirectory(folder, "worker").toString(),
              address()));
    }
    for (Child worker : workers) {
      worker.await(() -> worker.output().contains("Successfully registered with master"));
    }
  }

  /** The process ids of the living executors. */
  List<Long> executors() {
    return workers.stream()
        .flatMap(worker -> worker.process().children())
        .map(ProcessHandle::pid)
        .toList();
  }

  /** Kills a worker together with its executor. */
  void killWorker() {
    workers.remove(0).close();
  }

  /** The command that {@code spark-submit} would run. */
  List<String> submit() {
    return command("org.apache.spark.deploy.SparkSubmit", "-XX:ArchiveClassesAtExit=" + classes);
  }

  /** The command that Spark's scripts would run for one of its main classes. */
  private List<String> command(String mainClass, String untilArchived) {
    List<String> command =
        new ArrayList<>(List.of(Child.JAVA, Child.OPTIONS, "-Xmx1g", "-Xlog:disable"));
    command.add(Files.exists(classes) ? "-XX:SharedArchiveFile=" + classes : untilArchived);
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
    command.addAll(List.of("-cp", JARS, mainClass));
    return command;
  }

  Map<String, String> environment() {
    return new HashMap<>(
        Map.of(
            "JAVA_HOME", System.getProperty("java.home"),
            "SPARK_HOME", HOME.toString(),
            "SPARK_SCALA_VERSION", "2.13",
            "SPARK_CONF_DIR", folder.toString(),
            "SPARK_LOCAL_DIRS", folder.toString(),
            "SPARK_LOCAL_IP", LOOPBACK,
            "SPARK_LOCAL_HOSTNAME", LOOPBACK));
  }

  private Child daemon(String mainClass, Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> command = command(mainClass, "-Xshare:auto");
    command.addAll(List.of("--host", LOOPBACK, "--port", "0", "--webui-port", "0"));
    command.addAll(List.of(arguments));
    return Child.start(command, environment, folder);
  }

  @Override
  public void close() {
    workers.forEach(Child::close);
    master.close();
  }
}
