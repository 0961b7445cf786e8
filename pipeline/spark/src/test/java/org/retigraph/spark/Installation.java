package org.retigraph.spark;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.retigraph.pipeline.cli.Main;
import org.retigraph.spark.plugin.Gate;
import org.retigraph.spark.plugin.GatedExtractor;
import org.retigraph.spark.plugin.GatedTransform;

/** Retigraph's jars, laid out as in the archive, and the two ways to run them. */
record Installation(Path folder) {
  private static final Path ROOT = Path.of(System.getProperty("retigraph.root"));

  static Installation in(Path folder) throws IOException, URISyntaxException {
    List<Path> jars = new ArrayList<>();
    jars.add(Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    Pattern.compile(File.pathSeparator)
        .splitAsStream(Files.readString(ROOT.resolve("pipeline/target/runtime.classpath")))
        .map(Path::of)
        .forEach(jars::add);
    Path lib = Files.createDirectories(folder.resolve("lib"));
    for (Path jar : jars) {
      Files.copy(jar, lib.resolve(jar.getFileName()));
    }
    Files.copy(
        Path.of("target", "retigraph-spark.jar"),
        Files.createDirectory(folder.resolve("spark")).resolve("retigraph-spark.jar"));
    writePlugin(Files.createDirectory(folder.resolve("plugins")).resolve("gated.jar"));
    return new Installation(folder);
  }

  private static void writePlugin(Path jar) throws IOException {
    String classes = Gate.class.getPackageName().replace('.', '/');
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.list(Path.of("target", "test-classes", classes))) {
      for (Path file : files.toList()) {
        out.putNextEntry(new ZipEntry(classes + "/" + file.getFileName()));
        Files.copy(file, out);
      }
      for (Class<?> provider : List.of(GatedExtractor.class, GatedTransform.class)) {
        out.putNextEntry(
            new ZipEntry("META-INF/services/" + provider.getInterfaces()[0].getName()));
        out.write(provider.getName().getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  /** Starts a command line without Spark. */
  Child local(String line) throws IOException {
    List<String> command = List.of(Child.JAVA, Child.OPTIONS, "-cp", "lib/*", Main.class.getName());
    return start(new ArrayList<>(command), line, Map.of());
  }

  /** Starts a command line with the shell function from the manual. */
  Child submit(Standalone spark, String master, String line) throws IOException {
    String function =
        Pattern.compile("(?ms)^retigraph_spark\\(\\) \\{.*?^}")
            .matcher(Files.readString(ROOT.resolve("docs/how-to/spark.md")))
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    String sparkSubmit =
        spark.submit().stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
    String script =
        """
        spark-submit() { exec %s "$@"; }
        %s
        retigraph_spark "$@"
        """
            .formatted(sparkSubmit, function);
    Map<String, String> environment = spark.environment();
    environment.put("RETIGRAPH", folder.toString());
    environment.put("MASTER", master);
    return start(new ArrayList<>(List.of("bash", "-c", script, "bash")), line, environment);
  }

  private Child start(List<String> command, String line, Map<String, String> environment)
      throws IOException {
    command.addAll(List.of(line.split(" ")));
    command.addAll(List.of("--plugins", "plugins"));
    return Child.start(command, environment, folder);
  }
}
