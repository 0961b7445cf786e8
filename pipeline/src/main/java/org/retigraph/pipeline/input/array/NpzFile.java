package org.retigraph.pipeline.input.array;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.retigraph.extractors.InputException;

/**
 * What {@code numpy.savez} writes: a zip of {@code .npy} files. The chosen one is unpacked whole.
 */
final class NpzFile {
  private static final String SUFFIX = ".npy";

  private NpzFile() {}

  static List<Variable> variables(Path file) throws IOException {
    List<Variable> variables = new ArrayList<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : zip.stream().filter(e -> e.getName().endsWith(SUFFIX)).toList()) {
        String name = entry.getName().substring(0, entry.getName().length() - SUFFIX.length());
        Supplier<NumericArray> array =
            () -> Damage.guard(file, () -> unpack(file, entry, file + ":" + name));
        try (InputStream in = zip.getInputStream(entry)) {
          long room = room(file, entry);
          List<Variable> fields = NpyRecords.variables(() -> open(file, entry), room, file, name);
          variables.addAll(
              fields.isEmpty()
                  ? List.of(
                      new Variable.Numbers(name, NpyHeader.read(in, room, name).shape(), array))
                  : fields);
        } catch (InputException e) {
          // One pickled entry must not spoil the others; choosing it repeats the refusal.
          variables.add(new Variable.Numbers(name, new int[0], array));
        }
      }
    }
    if (variables.isEmpty()) {
      throw new InputException(
          file
              + " is a zip archive without NumPy arrays. Unpack it, or save a spreadsheet as .xlsx"
              + " or CSV.");
    }
    return variables;
  }

  private static long room(Path file, ZipEntry entry) throws IOException {
    return Math.min(entry.getSize(), Files.size(file) * SizeLimits.MOST_COMPRESSION);
  }

  /** An entry's bytes; closing them closes the archive. */
  private static InputStream open(Path file, ZipEntry entry) throws IOException {
    ZipFile zip = new ZipFile(file.toFile());
    return new BufferedInputStream(zip.getInputStream(entry)) {
      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }

  private static NumericArray unpack(Path file, ZipEntry entry, String name) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(open(file, entry), new CRC32())) {
      NumericArray array =
          BufferArray.unpack(in, NpyHeader.read(in, room(file, entry), name), name);
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw Damage.of(name, "its checksum is wrong");
      }
      return array;
    }
  }
}
