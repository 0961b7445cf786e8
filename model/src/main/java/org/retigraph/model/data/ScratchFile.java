package org.retigraph.model.data;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file for numbers that are too many for the heap. It has no name once it is open, so
 * even a killed process leaves nothing behind. What was appended stays readable after closing.
 */
public final class ScratchFile implements AutoCloseable {
  private static final int VALUES_PER_WRITE = 1 << 16;

  private @Nullable FileChannel opened;

  /** Opens on first use, so that work with nothing to append needs no temporary folder. */
  private FileChannel channel() throws IOException {
    if (opened == null) {
      opened =
          FileChannel.open(
              Files.createTempFile("retigraph-", ".floats"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return opened;
  }

  /** Writes the values to the file, and gives them back as a read-only mapping of it. */
  public synchronized FloatBuffer append(FloatBuffer values) {
    try {
      FileChannel channel = channel();
      long start = channel.position();
      ByteBuffer bytes =
          ByteBuffer.allocate(Float.BYTES * VALUES_PER_WRITE).order(ByteOrder.nativeOrder());
      // Writing through a mapping would crash on a full disk, where a channel reports it.
      for (int first = 0; first < values.limit(); first += VALUES_PER_WRITE) {
        int count = Math.min(VALUES_PER_WRITE, values.limit() - first);
        bytes.clear().asFloatBuffer().put(values.slice(first, count));
        bytes.limit(Float.BYTES * count);
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
      }
      return channel
          .map(FileChannel.MapMode.READ_ONLY, start, channel.position() - start)
          .order(ByteOrder.nativeOrder())
          .asFloatBuffer();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The disk space is given back when the last mapping has been garbage collected. */
  @Override
  public synchronized void close() {
    try {
      if (opened != null) {
        opened.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Closes the file and frees its space at once. Its mappings must never be read again. */
  public synchronized void discard() {
    try (FileChannel channel = opened) {
      if (channel != null) {
        channel.truncate(0);
      }
    } catch (IOException mappedOnWindows) {
      // Windows does not shorten a mapped file, so there the space waits for the collector.
    }
  }

  private static DataException failure(IOException cause) {
    return new DataException(
        "Features could not be kept in the temporary folder "
            + System.getProperty("java.io.tmpdir")
            + " ("
            + cause
            + "). Make room there, or name another folder in the variable TMPDIR.",
        cause);
  }
}
