package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;

/** Hidden files and folders beside a result, in which it is built before it takes its name. */
final class Scratch {
  private static final String MARK = ".partial-";

  private Scratch() {}

  static Path beside(Path target) {
    return target.resolveSibling(
        "."
            + target.getFileName()
            + MARK
            + ProcessHandle.current().pid()
            + "-"
            + UUID.randomUUID());
  }

  /** Removes what processes that were killed left beside a target. */
  static void sweep(Path target) throws IOException {
    Pattern ours =
        Pattern.compile(
            Pattern.quote("." + target.getFileName() + MARK) + "(\\d{1,18})-[0-9a-f-]{36}");
    try (Stream<Path> siblings = Files.list(parent(target))) {
      for (Path sibling : siblings.toList()) {
        Matcher match = ours.matcher(sibling.getFileName().toString());
        if (match.matches() && ProcessHandle.of(Long.parseLong(match.group(1))).isEmpty()) {
          Folders.delete(sibling);
        }
      }
    }
  }

  /** Refuses a place where nothing could be written; {@code cure} is what to give --out instead. */
  static void requireUsable(Path target, String cure) {
    Path existing = target.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
      existing = parent(existing);
    }
    if (!Files.exists(existing)) {
      throw new InputException(
          existing + " is a link that leads nowhere. Give --out " + cure + ".");
    }
    Path folder = existing.equals(target.toAbsolutePath()) ? parent(existing) : existing;
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new InputException(
          target
              + " cannot be made, because "
              + folder
              + " is not a writable folder. Give --out "
              + cure
              + ".");
    }
  }

  /** With its links resolved, if it exists. */
  static Path real(Path path) {
    try {
      return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  static Path parent(Path target) {
    Path parent = target.toAbsolutePath().getParent();
    if (parent == null) {
      throw new InputException("Nothing can be written as " + target + ". Name a path inside it.");
    }
    return parent;
  }

  static InputException failure(Path target, Exception cause) {
    Throwable root = cause instanceof UncheckedIOException unchecked ? unchecked.getCause() : cause;
    return new InputException(
        target
            + " could not be written ("
            + root
            + "). Check the free space and the permissions; any earlier result is unharmed.",
        cause);
  }
}
