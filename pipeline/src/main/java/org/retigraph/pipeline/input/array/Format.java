package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.TextFile;
import org.retigraph.pipeline.input.text.Workbook;

/** The kinds of file that hold arrays. */
public enum Format {
  NPY("NumPy array"),
  XLSX("spreadsheet"),
  NPZ("NumPy archive"),
  MAT5("MAT file of version 5 to 7"),
  MAT73("MAT file of version 7.3"),
  HDF5("HDF5 file"),
  IDX("IDX array"),
  TIFF("TIFF stack"),
  TEXT("text"),
  FOLDER("folder of numbered files");

  private static final String HDF5_SIGNATURE = "\u0089HDF\r\n\u001a\n";

  private final String title;

  Format(String title) {
    this.title = title;
  }

  /** Whether it holds rows of cells, and not binary arrays. */
  public boolean hasRows() {
    return this == TEXT || this == XLSX;
  }

  public String title() {
    return title;
  }

  /** Goes by what a file begins with, whatever it is called. Empty for anything else, as video. */
  public static Optional<Format> of(Path file) {
    if (Files.isDirectory(file)) {
      return Optional.of(FOLDER);
    }
    InputException.requireFile(file);
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(4200), StandardCharsets.ISO_8859_1);
      return Arrays.stream(values()).filter(format -> format.matches(file, start)).findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean matches(Path file, String start) {
    return switch (this) {
      case NPY -> start.startsWith("\u0093NUMPY");
      case XLSX -> Workbook.recognises(file);
      case NPZ -> start.startsWith("PK\3\4");
      case MAT5 -> start.startsWith("MATLAB 5.0");
      case MAT73 -> start.startsWith("MATLAB 7.3");
      case HDF5 ->
          IntStream.of(0, 512, 1024, 2048, 4096)
              .anyMatch(at -> start.startsWith(HDF5_SIGNATURE, at));
      case IDX -> IdxFile.begins(start);
      case TIFF -> Stream.of("II*\0", "MM\0*", "II+\0", "MM\0+").anyMatch(start::startsWith);
      case TEXT -> TextFile.isText(file);
      case FOLDER -> false;
    };
  }
}
