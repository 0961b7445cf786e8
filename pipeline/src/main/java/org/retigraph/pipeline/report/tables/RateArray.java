package org.retigraph.pipeline.report.tables;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.Sidecar;

/** Firing rates as a float32 {@code .npy} of (cell, frame), with the cells' ids beside it. */
public final class RateArray {
  private static final String FORMAT = "retigraph-rates";

  /** The JSON beside the array; format version 1. */
  public record Description(String format, int version, List<String> axes, List<String> cells) {}

  private RateArray() {}

  /** Takes, for a cell's position, its expected spikes in each frame; NaN where there are none. */
  public static void write(Path file, List<String> cells, int frames, IntFunction<float[]> rates) {
    AtomicFile.write(
        file,
        partial -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
            out.write(NpyHeader.encode("<f4", cells.size(), frames));
            ByteBuffer row =
                ByteBuffer.allocate(Float.BYTES * frames).order(ByteOrder.LITTLE_ENDIAN);
            for (int cell = 0; cell < cells.size(); cell++) {
              row.asFloatBuffer().put(rates.apply(cell));
              out.write(row.array());
            }
          }
          Sidecar.write(file, new Description(FORMAT, 1, List.of("cell", "time"), cells));
        });
  }
}
