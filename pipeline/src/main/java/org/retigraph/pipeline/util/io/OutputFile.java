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
  private final String kind;
  private final boolean forced;

  private OutputFile(List<Path> files, String kind, Collection<Path> inputs, Overwrite overwrite) {
    this.files = files;
    this.kind = kind;
    forced =
        overwrite == Overwrite.FORCED && files.stream().noneMatch(file -> mayBeRead(file, inputs));
    for (Path file : files) {
      Scratch.requireUsable(file, "another name");
      AtomicFile.check(file, inputs);
    }
    requireReplaceable();
  }

  /** Whether a file lies in a folder of inputs, or describes an input. */
  private static boolean mayBeRead(Path file, Collection<Path> inputs) {
    Path own = Scratch.real(file);
    return inputs.stream()
        .anyMatch(
            input ->
                own.startsWith(Scratch.real(input)) || own.equals(Scratch.real(Sidecar.of(input))));
  }

  /**
   * Checks, before any work is done, that the file may be written.
   *
   * @param kind what it will hold; only a result of the same kind is replaced
   */
  public static OutputFile of(
      Path file, String kind, Collection<Path> inputs, Overwrite overwrite) {
    return new OutputFile(List.of(file), kind, inputs, overwrite);
  }

  /** The same for an array and its {@link Sidecar}. */
  public static OutputFile ofArray(
      Path array, String kind, Collection<Path> inputs, Overwrite overwrite) {
    if (array.equals(Sidecar.of(array))) {
      throw new InputException(
          array + " would be overwritten by its own description. Give --out another name.");
    }
    return new OutputFile(List.of(array, Sidecar.of(array)), kind, inputs, overwrite);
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
                partial,
                Receipt.lines(kind, folder, files.stream().map(OutputFile::name).toList())));
  }

  private void requireReplaceable() {
    try {
      Receipt receipt = Receipt.read(receipt());
      for (Path file : files) {
        if (!forced && Files.exists(file) && Files.size(file) > 0) {
          Optional<String> objection = receipt.objection(name(file), kind);
          if (objection.isPresent()) {
            throw new InputException(
                file
                    + " "
                    + objection.get()
                    + ", and would be overwritten. Give --out another name, or add --force unless"
                    + " it belongs to an input.");
          }
        }
      }
    } catch (IOException e) {
      throw Scratch.failure(files.get(0), e);
    }
  }

  private Path receipt() {
    return files.get(0).resolveSibling("." + name(files.get(0)) + Receipt.SUFFIX);
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
