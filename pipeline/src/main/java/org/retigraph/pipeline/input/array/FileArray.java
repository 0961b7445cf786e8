package org.retigraph.pipeline.input.array;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An array that lies in a file in one piece, of which only the wanted slices are ever in memory.
 *
 * @param start the position of the first element
 */
record FileArray(Path file, long start, NpyHeader header, boolean conventional)
    implements EncodedArray {
  static FileArray npy(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      NpyHeader header = NpyHeader.read(in, Files.size(file), file.toString());
      return new FileArray(file, header.length(), header, true);
    }
  }

  @Override
  public double[] read(int axis, int from, int to) {
    try (FileChannel channel = FileChannel.open(file)) {
      return readRuns(
          axis,
          from,
          to,
          (offset, into, at, count) -> {
            ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(count, header.itemBytes()));
            while (bytes.hasRemaining()) {
              if (channel.read(bytes, start + offset * header.itemBytes() + bytes.position()) < 0) {
                throw new EOFException(file + " shrank while it was read");
              }
            }
            header.decode(bytes.flip(), into, at, count);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
