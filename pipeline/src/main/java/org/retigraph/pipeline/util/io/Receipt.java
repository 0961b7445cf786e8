package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.pipeline.util.Digest;

/**
 * The proof that Retigraph wrote some files: their kind, and then a line for each, with its SHA-256
 * and its name.
 *
 * @param folder what the names start from
 */
record Receipt(Path folder, List<String> lines) {
  /** Ends the name of a single file's receipt. */
  static final String SUFFIX = ".retigraph";

  /** Has no lines if there is no such file. */
  static Receipt read(Path file) throws IOException {
    return new Receipt(
        Scratch.parent(file),
        Files.isRegularFile(file)
            ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList()
            : List.of());
  }

  static List<String> lines(String kind, Path folder, List<String> names) {
    return Stream.concat(Stream.of(kind), names.stream().map(name -> line(folder, name))).toList();
  }

  /** A stored result may list its files without checksums. They are ours, but count as changed. */
  boolean lists(String name) {
    return lines.stream().skip(1).anyMatch(line -> line.equals(name) || line.endsWith("  " + name));
  }

  private static String line(Path folder, String name) {
    return Digest.ofFile(folder.resolve(name), Digest.algorithm("SHA-256")) + "  " + name;
  }

  /** Why a file must not be replaced, to follow its name; empty if it is as it was written. */
  Optional<String> objection(String name, String kind) {
    if (!lists(name)) {
      return Optional.of("is not known to be Retigraph's");
    }
    if (!lines.get(0).equals(kind)) {
      return Optional.of("is from another kind of result (" + lines.get(0) + ")");
    }

    return Files.isRegularFile(folder.resolve(name)) && lines.contains(line(folder, name))
        ? Optional.empty()
        : Optional.of("has been changed since Retigraph wrote it");
  }
}
