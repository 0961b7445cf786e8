package org.retigraph.pipeline.util.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The JSON file beside an array that says what the array is. */
public final class Sidecar {
  private Sidecar() {}

  public static Path of(Path array) {
    return array.resolveSibling(Source.of(array).stem() + ".json");
  }

  /** Empty if there is none, or if the file of that name is somebody else's. */
  public static <T> Optional<T> read(Path array, String format, Class<T> type, int newestVersion) {
    Path file = of(array);
    try {
      return Files.isRegularFile(file) && claims(file, format)
          ? Optional.of(Json.read(Files.readAllBytes(file), type, newestVersion, file))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void write(Path array, Object description) {
    AtomicFile.write(of(array), partial -> Files.writeString(partial, Json.readable(description)));
  }

  /** Ours names its format first, so even one that is cut off is recognised, and then refused. */
  private static boolean claims(Path file, String format) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(1 << 20), StandardCharsets.UTF_8)
          .contains('"' + format + '"');
    }
  }
}
