package org.retigraph.pipeline.array;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A {@code .npy} file, of which only the wanted slices are ever in memory. */
record NpyFile(Path file, NpyHeader header) implements NumericArray {
  static NpyFile open(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new NpyFile(file, NpyHeader.read(in, Files.size(file), file.toString()));
    }
  }

  @Override
  public int[] shape() {
    return header.shape().clone();
  }

  @Override
  public boolean columnMajor() {
    return header.columnMajor();
  }

  @Override
  public boolean unsignedBytes() {
    return header.kind() == 'u' && header.itemBytes() == 1;
  }

  @Override
  public boolean conventional() {
    return true;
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
              if (channel.read(
                      bytes, header.length() + offset * header.itemBytes() + bytes.position())
                  < 0) {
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
