package org.retigraph.pipeline.input.array;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.retigraph.extractors.InputException;

/** MNIST's format, gzipped or not: two zeros, a type, a rank, the lengths, then the elements. */
final class IdxFile {
  private static final String GZIP = "\u001f\u008b";
  private static final int MOST_AXES = 4;
  private static final Map<Integer, String> TYPES =
      Map.of(0x08, "u1", 0x09, "i1", 0x0b, "i2", 0x0c, "i4", 0x0d, "f4", 0x0e, "f8");

  private IdxFile() {}

  static boolean begins(String start) {
    return start.startsWith(GZIP)
        || (start.length() >= 4
            && isMagic(ByteBuffer.wrap(start.getBytes(StandardCharsets.ISO_8859_1)).getInt()));
  }

  private static boolean isMagic(int word) {
    int rank = word & 0xff;
    return TYPES.containsKey(word >> 8) && rank >= 1 && rank <= MOST_AXES;
  }

  static NumericArray open(Path file) throws IOException {
    long size = Files.size(file);
    try (InputStream stored = new BufferedInputStream(Files.newInputStream(file))) {
      stored.mark(1);
      boolean gzipped = stored.read() != 0;
      stored.reset();
      if (!gzipped) {
        NpyHeader header = header(stored, size, file);
        return new FileArray(file, header.length(), header, true);
      }
      try (InputStream in = new GZIPInputStream(stored)) {
        return BufferArray.unpack(in, header(in, size * SizeLimits.MOST_COMPRESSION, file), file);
      }
    }
  }

  private static NpyHeader header(InputStream bytes, long room, Path file) throws IOException {
    DataInputStream in = new DataInputStream(bytes);
    int magic = in.readInt();
    if (!isMagic(magic)) {
      throw new InputException(file + " is gzipped, but not an IDX array. Unpack it first.");
    }
    int[] shape = new int[magic & 0xff];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = in.readInt();
      if (shape[axis] < 0) {
        throw Damage.of(file, "its shape is impossibly large");
      }
    }
    String type = Objects.requireNonNull(TYPES.get(magic >> 8));
    NpyHeader header =
        new NpyHeader(
            type.charAt(0),
            type.charAt(1) - '0',
            ByteOrder.BIG_ENDIAN,
            false,
            shape,
            4 + 4 * shape.length);
    SizeLimits.requireStored(header.length() + header.dataBytes(), room, file);
    return header;
  }
}
