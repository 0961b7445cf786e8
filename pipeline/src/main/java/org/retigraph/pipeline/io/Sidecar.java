package org.retigraph.pipeline.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.retigraph.extractors.InputException;

/** The JSON file beside an array that says what the array is. */
public final class Sidecar {
  private Sidecar() {}

  public static Path of(Path array) {
    return array.resolveSibling(Source.of(array).stem() + ".json");
  }

  /** Empty if there is none, or if the file of that name is somebody else's. */
  public static <T> Optional<T> read(Path array, String format, Class<T> type, int newestVersion) {
    Path file = of(array);
    return bytes(file)
        .filter(json -> claims(json, format))
        .map(json -> Json.read(json, type, newestVersion, file));
  }

  /** Refuses, before any work is done, to overwrite somebody else's file. */
  public static void check(Path array, String format) {
    if (array.equals(of(array))
        || bytes(of(array)).filter(json -> !claims(json, format)).isPresent()) {
      throw new InputException(
          of(array)
              + " would be overwritten by the description of "
              + array.getFileName()
              + ". Give --out another name.");
    }
  }

  public static void write(Path array, Object description) {
    AtomicFile.write(of(array), partial -> Files.writeString(partial, Json.readable(description)));
  }

  /** Ours names its format first, so even one that is cut off is recognised, and then refused. */
  private static boolean claims(byte[] json, String format) {
    return Json.isFormat(json, format)
        || new String(json, 0, Math.min(json.length, 80), StandardCharsets.UTF_8)
            .contains('"' + format + '"');
  }

  private static Optional<byte[]> bytes(Path file) {
    try {
      return Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
