package org.retigraph.pipeline.input.spikes;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.Sidecar;
import org.retigraph.pipeline.util.settings.Names;

/**
 * The JSON beside spike counts that we wrote; format version 1.
 *
 * @param axes the array's axes, in order
 * @param cells the cells' ids
 */
public record CountsFile(String format, int version, List<String> axes, List<String> cells) {
  private static final String FORMAT = "retigraph-spikes";
  private static final int VERSION = 1;

  public CountsFile {
    axes = new Names(axes).list();
    cells = List.copyOf(cells);
  }

  public static Optional<CountsFile> beside(Path array) {
    return Sidecar.read(array, FORMAT, CountsFile.class, VERSION);
  }

  /**
   * Writes int16 counts as (repeat, cell, frame), with -1 where one is missing, and their
   * description beside them.
   */
  public static void write(SpikeCounts spikes, Path file) {

    AtomicFile.write(
        file,
        partial -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
            out.write(
                NpyHeader.encode("<i2", spikes.repeats(), spikes.cells().size(), spikes.frames()));
            ByteBuffer bytes =
                ByteBuffer.allocate(Short.BYTES * spikes.frames()).order(ByteOrder.LITTLE_ENDIAN);
            for (short[][] repeat : spikes.counts()) {
              for (short[] cell : repeat) {
                bytes.asShortBuffer().put(cell);
                out.write(bytes.array());
              }
            }
          }
          // Last, but before the array takes its name: a full disk then leaves the earlier pair
          // whole.
          Sidecar.write(
              file,
              new CountsFile(FORMAT, VERSION, List.of("repeat", "cell", "time"), spikes.cells()));
        });
  }
}
