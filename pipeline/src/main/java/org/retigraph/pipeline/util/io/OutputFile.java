package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;

/**
 * A result that is one file, or an array and its description. A hidden {@link Receipt} goes beside
 * it, so that it can be replaced later without the risk of losing anybody's work.
 */
public final class OutputFile {
  private final List<Path> files;
  private final Overwrite overwrite;

  private OutputFile(List<Path> files, Collection<Path> inputs, Overwrite overwrite) {
    this.files = files;
    this.overwrite = overwrite;
    for (Path file : files) {
      Scratch.requireUsable(file, "another name");
      AtomicFile.check(file, inputs);
    }
    requireReplaceable();
  }

  /** Checks, before any work is done, that the file may be written. */
  public static OutputFile of(Path file, Collection<Path> inputs, Overwrite overwrite) {
    return new OutputFile(List.of(file), inputs, overwrite);
  }

  /** The same for an array and its {@link Sidecar}. */
  public static OutputFile ofArray(Path array, Collection<Path> inputs, Overwrite overwrite) {
    if (array.equals(Sidecar.of(array))) {
      throw new InputException(
          array + " would be overwritten by its own description. Give --out another name.");
    }
    return new OutputFile(List.of(array, Sidecar.of(array)), inputs, overwrite);
  }

  /** Runs the work that writes the files, and then keeps the proof that they are ours. */
  public void write(Runnable writing) {
    requireReplaceable();
    writing.run();
    Path folder = Scratch.parent(receipt());
    AtomicFile.write(
        receipt(),
        partial ->
            Files.write(
                partial, files.stream().map(file -> Receipt.line(folder, name(file))).toList()));
  }

  private void requireReplaceable() {
    try {
      Receipt receipt = Receipt.read(receipt());
      for (Path file : files) {
        if (overwrite == Overwrite.UNCHANGED && Files.exists(file) && Files.size(file) > 0) {
          Optional<String> objection = receipt.objection(name(file));
          if (objection.isPresent()) {
            throw new InputException(
                file
                    + " "
                    + objection.get()
                    + ", and would be overwritten. Give --out another name, or add --force.");
          }
        }
      }
    } catch (IOException e) {
      throw Scratch.failure(files.get(0), e);
    }
  }

  private Path receipt() {
    return files.get(0).resolveSibling("." + name(files.get(0)) + ".retigraph");
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
