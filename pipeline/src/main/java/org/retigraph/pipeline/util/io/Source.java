package org.retigraph.pipeline.util.io;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** A file or folder, and perhaps one array inside it: {@code FILE} or {@code FILE:VARIABLE}. */
public record Source(Path file, Optional<String> variable) {
  public static Source of(Path file) {
    return new Source(file, Optional.empty());
  }

  /** A colon starts a variable's name unless it belongs to a path that exists, or to a drive. */
  public static Source parse(String text, Function<String, Path> resolve) {
    int colon = text.lastIndexOf(':');
    if (colon < 2 || (File.separatorChar == '/' && Files.exists(resolve.apply(text)))) {
      return of(resolve.apply(text));
    }
    return new Source(
        resolve.apply(text.substring(0, colon)), Optional.of(text.substring(colon + 1)));
  }

  /** The file's name without its extension. */
  public String stem() {
    return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  @Override
  public String toString() {
    return file + variable.map(name -> ":" + name).orElse("");
  }
}
