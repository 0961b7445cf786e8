package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import org.retigraph.extractors.InputException;

/** Writes a file so that it appears whole or not at all. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Refuses, before any work is done, a target that is no plain file, or is one of the inputs. */
  static void check(Path target, Collection<Path> inputs) {
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new InputException(
          target
              + (Files.isDirectory(target) ? " is a folder" : " is a pipe or a device")
              + ". Give --out a file name.");
    }
    try {
      for (Path input : inputs) {
        if (Files.exists(target) && Files.exists(input) && Files.isSameFile(target, input)) {
          throw new InputException(
              target + " is an input and would be overwritten. Give --out another name.");
        }
      }
    } catch (IOException e) {
      throw Scratch.failure(target, e);
    }
  }

  public static void write(Path target, Writing writing) {
    check(target, List.of());
    Path partial = Scratch.beside(target);
    try {
      Files.createDirectories(Scratch.parent(target));
      Scratch.sweep(target);
      try {
        writing.to(partial);
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException | UncheckedIOException e) {
      throw Scratch.failure(target, e);
    }
  }
}
