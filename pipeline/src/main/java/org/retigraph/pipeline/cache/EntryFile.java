package org.retigraph.pipeline.cache;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.io.AtomicFile;
import tools.jackson.dataformat.cbor.CBORMapper;

/**
 * One cache entry on disk: a SHA-256 seal in hexadecimal, the length of a CBOR record, that record,
 * padding, and then little-endian floats that can be mapped where they lie.
 */
final class EntryFile {
  private static final CBORMapper MAPPER = new CBORMapper();
  private static final int SEAL_BYTES = 64;
  private static final int RECORD_START = SEAL_BYTES + Integer.BYTES;

  /** The floats begin on a cache line. */
  private static final int ALIGNMENT = 64;

  private EntryFile() {}

  /** Writes an entry atomically, and gives its floats back as a mapping. */
  static FloatBuffer write(Path file, String key, Record result, FloatBuffer values)
      throws IOException {
    byte[] record = MAPPER.writeValueAsBytes(result);
    ByteBuffer floats =
        ByteBuffer.allocate(Math.multiplyExact(Float.BYTES, values.limit()))
            .order(ByteOrder.LITTLE_ENDIAN);
    floats.asFloatBuffer().put(values.duplicate());
    ByteBuffer head =
        ByteBuffer.allocate(floatsStart(record.length))
            .put(seal(key, record, floats))
            .putInt(record.length)
            .put(record);
    AtomicFile.write(
        file,
        partial -> {
          try (OutputStream out = Files.newOutputStream(partial)) {
            out.write(head.array());
            out.write(floats.array());
          }
        });
    try (FileChannel channel = FileChannel.open(file)) {
      return map(channel, head.capacity(), floats.capacity()).asFloatBuffer();
    }
  }

  /** Empty if the entry is damaged. */
  static <T extends Record> Optional<Cache.WithValues<T>> read(Path file, String key, Class<T> type)
      throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      InputStream in = Channels.newInputStream(channel);
      byte[] head = in.readNBytes(RECORD_START);
      int length = head.length < RECORD_START ? -1 : ByteBuffer.wrap(head).getInt(SEAL_BYTES);
      if (length < 0 || length > channel.size() - RECORD_START) {
        return Optional.empty();
      }
      long floatBytes = channel.size() - floatsStart(length);
      if (floatBytes < 0 || floatBytes > Integer.MAX_VALUE) {
        return Optional.empty();
      }
      byte[] record = in.readNBytes(length);
      ByteBuffer floats = map(channel, floatsStart(length), floatBytes);
      return Arrays.equals(Arrays.copyOf(head, SEAL_BYTES), seal(key, record, floats))
          ? Optional.of(
              new Cache.WithValues<>(MAPPER.readValue(record, type), floats.asFloatBuffer()))
          : Optional.empty();
    }
  }

  private static int floatsStart(int recordBytes) {
    return (RECORD_START + recordBytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  }

  private static ByteBuffer map(FileChannel channel, long start, long bytes) throws IOException {
    return channel.map(FileChannel.MapMode.READ_ONLY, start, bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] seal(String key, byte[] record, ByteBuffer floats) {
    return new Digest().add(key).add(record).add(floats).hex().getBytes(StandardCharsets.US_ASCII);
  }
}
