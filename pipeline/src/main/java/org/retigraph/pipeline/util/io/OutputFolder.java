package org.retigraph.pipeline.util.io;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;

/**
 * A folder of results that appears whole or not at all. It is built beside its place and renamed
 * into it. A {@link Receipt} for its files goes with it, and a folder that holds anything else, or
 * in which a file was changed, is not replaced unless the user insists.
 */
public final class OutputFolder {
  private static final String MANIFEST = ".retigraph-files";

  /** File browsers drop these into any folder that they show. */
  private static final Set<String> LITTER = Set.of(".DS_Store", "Thumbs.db");

  private final Path folder;
  private final String kind;
  private final Overwrite overwrite;

  /**
   * Checks, before any work is done, that the folder may be written.
   *
   * @param kind what it will hold; only a result of the same kind is replaced
   */
  public OutputFolder(Path path, String kind, Collection<Path> inputs, Overwrite overwrite) {
    this.kind = kind;
    this.overwrite = overwrite;
    try {
      folder = Scratch.real(path);
      // A run that was killed between its two renames left the earlier result aside.
      if (!Files.exists(folder) && Files.exists(previous().resolve(MANIFEST))) {
        Files.move(previous(), folder);
      }
      requireReplaceable();
      for (Path input : inputs) {
        if (Scratch.real(input).startsWith(folder)) {
          throw refusal("holds the input " + input.getFileName());
        }
      }
    } catch (IOException e) {
      throw Scratch.failure(path, e);
    }
  }

  /** Has {@code writing} fill a new, empty folder, which then replaces this one. */
  public void write(Writing writing) {
    Path partial = Scratch.beside(folder);
    try {
      Files.createDirectories(partial);
      Scratch.sweep(folder);
      try {
        writing.to(partial);
        Files.write(partial.resolve(MANIFEST), Receipt.lines(kind, partial, names(partial)));
        swapIn(partial);
      } finally {
        Folders.delete(partial);
      }
    } catch (IOException | UncheckedIOException e) {
      throw Scratch.failure(folder, e);
    }
  }

  private void swapIn(Path partial) throws IOException {
    try {
      requireReplaceable();
    } catch (InputException e) {
      // The folder changed during the work, which must not be lost for that.
      Path beside =
          IntStream.iterate(2, k -> k + 1)
              .mapToObj(k -> folder.resolveSibling(folder.getFileName() + "-" + k))
              .filter(Files::notExists)
              .findFirst()
              .orElseThrow();
      Files.move(partial, beside, StandardCopyOption.ATOMIC_MOVE);
      throw new InputException(
          folder
              + " was changed during the run, so it is not replaced. The new result is in "
              + beside
              + ".",
          e);
    }
    Folders.delete(previous());
    if (Files.exists(folder)) {
      keepAdditions(partial);
      Files.move(folder, previous(), StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(partial, folder, StandardCopyOption.ATOMIC_MOVE);
    Folders.delete(previous());
  }

  /** Forcing gives up edits to the result, but not the files that were added to it. */
  private void keepAdditions(Path partial) throws IOException {
    Receipt receipt = Receipt.read(folder.resolve(MANIFEST));
    for (String name : names(folder)) {
      Path copy = partial.resolve(name);
      if (!receipt.lists(name)) {
        // The new result may have a file of that name.
        while (Files.exists(copy)) {
          copy = copy.resolveSibling("earlier-" + copy.getFileName());
        }
        Files.createDirectories(Scratch.parent(copy));
        Files.copy(
            folder.resolve(name),
            copy,
            StandardCopyOption.COPY_ATTRIBUTES,
            LinkOption.NOFOLLOW_LINKS);
      }
    }
  }

  private Path previous() {
    return folder.resolveSibling("." + folder.getFileName() + ".retigraph-previous");
  }

  private void requireReplaceable() throws IOException {
    Scratch.requireUsable(folder, "a new folder");
    if (!Files.exists(folder)) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      throw refusal("is a file");
    }
    Path manifest = folder.resolve(MANIFEST);
    if (!Files.exists(manifest)) {
      // Not even --force empties a folder that was never a result: it could be anybody's home.
      List<String> names = names(folder);
      if (!names.isEmpty()) {
        throw refusal(
            "holds '" + names.get(0) + "', which Retigraph did not write, so it is not replaced");
      }
    } else if (overwrite == Overwrite.UNCHANGED) {
      requireUnchanged(manifest);
    }
    if (Path.of("").toRealPath().startsWith(folder)
        || !Files.getFileStore(folder).equals(Files.getFileStore(Scratch.parent(folder)))) {
      throw refusal("is the working folder or a mount point, which cannot be replaced in one step");
    }
  }

  private void requireUnchanged(Path manifest) throws IOException {

    Receipt receipt = Receipt.read(manifest);
    for (String name : names(folder)) {
      Optional<String> objection = receipt.objection(name, kind);
      if (objection.isPresent()) {
        throw forceable(
            "holds '" + name + "', which " + objection.get() + ", so it is not replaced");
      }
    }
  }

  private InputException forceable(String cause) {
    return new InputException(folder + " " + cause + ". Give --out a new folder, or add --force.");
  }

  private InputException refusal(String cause) {
    return new InputException(folder + " " + cause + ". Give --out a new folder.");
  }

  private static List<String> names(Path root) throws IOException {
    return Folders.files(root).stream()
        .filter(file -> !LITTER.contains(file.getFileName().toString()))
        .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
        .filter(
            name ->
                !name.equals(MANIFEST) && !(name.startsWith(".") && name.endsWith(Receipt.SUFFIX)))
        .toList();
  }
}
