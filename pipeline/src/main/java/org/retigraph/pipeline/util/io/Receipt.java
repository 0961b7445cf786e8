package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.retigraph.pipeline.util.Digest;

/**
 * The proof that Retigraph wrote some files: a line for each, with its SHA-256 and its name.
 *
 * @param folder what the names start from
 */
record Receipt(Path folder, Set<String> lines) {
  /** Has no lines if there is no such file. */
  static Receipt read(Path file) throws IOException {
    Set<String> lines = Files.isRegularFile(file) ? Set.copyOf(Files.readAllLines(file)) : Set.of();
    return new Receipt(Scratch.parent(file), lines);
  }

  static String line(Path folder, String name) {
    return Digest.ofFile(folder.resolve(name), Digest.algorithm("SHA-256")) + "  " + name;
  }

  /** Why a file must not be replaced, to follow its name; empty if it is as it was written. */
  Optional<String> objection(String name) {
    if (lines.stream().noneMatch(line -> line.endsWith("  " + name))) {
      return Optional.of("is not known to be Retigraph's");
    }
    return Files.isRegularFile(folder.resolve(name)) && lines.contains(line(folder, name))
        ? Optional.empty()
        : Optional.of("has been changed since Retigraph wrote it");
  }
}
