package org.retigraph.pipeline.input.array;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * An array that lies in a file in one piece, of which only the wanted slices are ever in memory.
 */
final class FileArray implements EncodedArray {
  /**
   * Runs up to this many bytes come from a mapping. A movie whose time runs fastest has one run for
   * each pixel, and a call to the system for each would take a fifth of a second for a frame.
   */
  private static final int LONGEST_MAPPED_RUN = 1 << 12;

  private static final long WINDOW_BYTES = 1L << 30;

  private final Path file;
  private final long start;
  private final NpyHeader header;
  private final boolean conventional;

  /** By their number. They overlap, so that each short run lies whole in one. */
  private final Map<Long, ByteBuffer> windows = new HashMap<>();

  /** The first element is at the position {@code start}. */
  FileArray(Path file, long start, NpyHeader header, boolean conventional) {
    this.file = file;
    this.start = start;
    this.header = header;
    this.conventional = conventional;
  }

  static FileArray npy(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      NpyHeader header = NpyHeader.read(in, Files.size(file), file.toString());
      return new FileArray(file, header.length(), header, true);
    }
  }

  @Override
  public NpyHeader header() {
    return header;
  }

  @Override
  public boolean conventional() {
    return conventional;
  }

  @Override
  public synchronized double[] read(int axis, int from, int to) {
    try (FileChannel channel = FileChannel.open(file)) {
      return readRuns(
          axis,
          from,
          to,
          (offset, into, at, count) -> {
            long position = start + offset * header.itemBytes();
            int length = Math.multiplyExact(count, header.itemBytes());
            boolean oneOfMany = count < into.length && length <= LONGEST_MAPPED_RUN;
            header.decode(
                oneOfMany ? mapped(channel, position) : copied(channel, position, length),
                into,
                at,
                count);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ByteBuffer mapped(FileChannel channel, long position) throws IOException {
    long number = position / WINDOW_BYTES;
    ByteBuffer window = windows.get(number);
    if (window == null) {
      long first = number * WINDOW_BYTES;
      long length = Math.min(WINDOW_BYTES + LONGEST_MAPPED_RUN, channel.size() - first);
      window = channel.map(FileChannel.MapMode.READ_ONLY, first, length);
      windows.put(number, window);
    }
    return window.position((int) (position % WINDOW_BYTES));
  }

  private ByteBuffer copied(FileChannel channel, long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException(file + " shrank while it was read");
      }
    }
    return bytes.flip();
  }
}
