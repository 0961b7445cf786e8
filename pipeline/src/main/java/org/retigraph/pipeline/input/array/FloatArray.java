package org.retigraph.pipeline.input.array;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.Sidecar;

/** Writes a float32 {@code .npy} file row by row, and its description beside it. */
public final class FloatArray {
  private FloatArray() {}

  public static void write(
      Path file, int rows, int columns, IntFunction<float[]> rowAt, Record description) {
    AtomicFile.write(
        file,
        partial -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
            out.write(NpyHeader.encode("<f4", rows, columns));
            ByteBuffer bytes =
                ByteBuffer.allocate(Float.BYTES * columns).order(ByteOrder.LITTLE_ENDIAN);
            for (int row = 0; row < rows; row++) {
              bytes.asFloatBuffer().put(rowAt.apply(row));
              out.write(bytes.array());
            }
          }
          // Before the array takes its name: a full disk then leaves the earlier pair whole.
          Sidecar.write(file, description);
        });
  }
}
