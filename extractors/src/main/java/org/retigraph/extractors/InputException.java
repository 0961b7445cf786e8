package org.retigraph.extractors;

import java.nio.file.Files;
import java.nio.file.Path;

/** Input that cannot be used. The message names the cause and the cure, and is fit to show. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Refuses a path that is not a readable file with something in it. */
  public static void requireFile(Path file) {
    if (!Files.exists(file)) {
      throw new InputException(file + " does not exist. Check the path.");
    }
    if (!Files.isRegularFile(file)) {
      throw new InputException(file + " is not a file. Name a file.");
    }
    if (!Files.isReadable(file)) {
      throw new InputException(file + " cannot be read. Check its permissions.");
    }
    if (file.toFile().length() == 0) {
      throw new InputException(file + " is empty. Save or copy it again.");
    }
  }
}
