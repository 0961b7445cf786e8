package org.retigraph.extractors.checkpoint;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** One of the two containers that {@code torch.save} writes. */
interface Archive extends Closeable {
  /** The most bytes that are read for the pickles, or for one tensor. */
  int MOST_BYTES = 32 << 20;

  /** The saved object. */
  Object root() throws IOException;

  /** Exactly {@code count} bytes of a storage, from byte {@code from} on. */
  ByteBuffer read(Storage storage, long from, int count) throws IOException;

  static Archive open(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      boolean zip = stream.read() == 'P' && stream.read() == 'K';
      return zip ? new ZipArchive(file) : new LegacyArchive(file);
    }
  }

  /** Reads up to {@code most} bytes, and allocates only for those that are really there. */
  static ByteBuffer readUpTo(InputStream stream, int most) throws IOException {
    return ByteBuffer.wrap(stream.readNBytes(most)).order(ByteOrder.LITTLE_ENDIAN);
  }

  static ByteBuffer readExactly(InputStream stream, long from, int count) throws IOException {
    stream.skipNBytes(from);
    ByteBuffer bytes = readUpTo(stream, count);
    if (bytes.remaining() < count) {
      throw new EOFException();
    }
    return bytes;
  }
}
