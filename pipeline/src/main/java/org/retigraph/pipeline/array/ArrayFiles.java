package org.retigraph.pipeline.array;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.io.Source;

/** Opens an array by what its file begins with, whatever the file is called. */
public final class ArrayFiles {
  private static final byte[] MAT = "MATLAB".getBytes(StandardCharsets.US_ASCII);

  private ArrayFiles() {}

  /** Whether the source holds arrays, and not a video. */
  public static boolean recognises(Source source) {
    byte[] start = start(source.file());
    return Arrays.equals(start, NpyHeader.MAGIC) || Arrays.equals(start, MAT);
  }

  public static NumericArray open(Source source) {
    byte[] start = start(source.file());
    if (Arrays.equals(start, MAT)) {
      return MatFile.open(source);
    }
    if (!Arrays.equals(start, NpyHeader.MAGIC)) {
      throw new InputException(
          source.file() + " is neither a .npy nor a MAT file. Save the array as one of them.");
    }
    if (source.variable().isPresent()) {
      throw new InputException(
          source.file()
              + " holds one unnamed array. Leave out ':"
              + source.variable().get()
              + "'.");
    }
    try {
      return NpyFile.open(source.file());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] start(Path file) {
    InputException.requireFile(file);
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(6);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
