package org.retigraph.pipeline.experiment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.InputException;
import org.retigraph.model.Trainer;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.io.Folders;

/** Loads users' code, and tells when it has changed. */
final class PluginCode {
  /** One class from each of our modules. */
  private static final List<Class<?>> OURS =
      List.of(Extractor.class, Trainer.class, PluginCode.class);

  /** By class, since the code that was loaded stays the same when its files change. */
  private static final ClassValue<String> FINGERPRINTS =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          // Code from nowhere, as from jshell, gets a key that no other process will ever meet.
          return location(type)
              .map(PluginCode::digest)
              .orElseGet(() -> UUID.randomUUID().toString());
        }
      };

  private PluginCode() {}

  static List<Path> jarsIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new InputException(
          folder + " is not a folder. Give --plugins the folder that holds the jars.");
    }
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> jars =
          files
              .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
              .sorted()
              .toList();
      if (jars.isEmpty()) {
        throw new InputException(folder + " holds no .jar file. Put the plug-in's jar there.");
      }
      return jars;
    }
  }

  static ClassLoader loader(List<Path> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      // The class loader would pass over a broken jar in silence.
      new ZipFile(jar.toFile()).close();
      urls.add(jar.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), PluginCode.class.getClassLoader());
  }

  /**
   * Stands for a provider's code, so that an edited one never meets its old results. It covers the
   * jar, the folder of classes or the source file that the class came from, and with a plug-in jar
   * the other jars beside it. Our own providers raise their version instead.
   */
  static String fingerprint(Class<?> type, List<Path> jars, Function<Path, String> checksum) {
    Optional<Path> location = location(type);
    if (type.getName().startsWith("org.retigraph.")
        && OURS.stream().anyMatch(ours -> location(ours).equals(location))) {
      return "";
    }
    boolean fromJars = jars.stream().anyMatch(jar -> location.equals(Optional.of(whole(jar))));
    return FINGERPRINTS.get(type)
        + (fromJars ? jars.stream().map(checksum).collect(Collectors.joining()) : "");
  }

  private static Optional<Path> location(Class<?> type) {
    try {
      CodeSource source = type.getProtectionDomain().getCodeSource();
      return source == null || source.getLocation() == null
          ? Optional.empty()
          : Optional.of(whole(Path.of(source.getLocation().toURI()))).filter(Files::exists);
    } catch (URISyntaxException | IllegalArgumentException | FileSystemNotFoundException e) {
      return Optional.empty();
    }
  }

  private static Path whole(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** A folder may be the working folder, full of data, so only its classes count. */
  private static String digest(Path location) {
    try {
      List<Path> files =
          Files.isDirectory(location)
              ? Folders.files(location.toRealPath()).stream()
                  .filter(file -> file.toString().endsWith(".class"))
                  .toList()
              : List.of(location);
      Digest digest = new Digest();
      files.forEach(file -> digest.add(Digest.ofFile(file, Digest.algorithm("SHA-256"))));
      return digest.hex();
    } catch (IOException | UncheckedIOException unreadable) {
      return UUID.randomUUID().toString();
    }
  }
}
