package org.retigraph.extractors.video;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The chunks of one stream of an AVI file, each of which is one slot of its clock. An empty chunk
 * holds the picture before it. FFmpeg passes over those, so it cannot tell a held end from a lost
 * one.
 *
 * @param filled the slots that bring a picture, ascending
 * @param count all slots, up to the end of the file or to the first damage
 */
record AviSlots(int[] filled, int count) {
  private static final int HEADER_BYTES = 8;

  static AviSlots read(Path file, int stream) {
    Set<String> ids =
        Set.of(
            String.format(Locale.ROOT, "%02ddc", stream),
            String.format(Locale.ROOT, "%02ddb", stream));
    IntStream.Builder filled = IntStream.builder();
    int count = 0;
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      for (long at = 0; channel.read(header.clear(), at) == HEADER_BYTES; ) {
        String id = new String(header.array(), 0, 4, StandardCharsets.ISO_8859_1);
        // A list's content is its type and then more chunks, so it is entered and not passed over.
        long length =
            id.equals("RIFF") || id.equals("LIST") ? 4 : Integer.toUnsignedLong(header.getInt(4));
        if (id.charAt(0) < ' ' || at + HEADER_BYTES + length > size) {
          break;
        }
        if (ids.contains(id)) {
          if (length > 0) {
            filled.add(count);
          }
          count++;
        }
        at += HEADER_BYTES + length + length % 2;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new AviSlots(filled.build().toArray(), count);
  }

  /**
   * The slots in a frame: more than one if the file's clock is finer than its frames, as when it
   * was copied from another container.
   */
  int step() {
    return Math.max(
        1,
        Arrays.stream(filled)
            .mapToObj(slot -> BigInteger.valueOf(slot - filled[0]))
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .intValue());
  }

  /**
   * The slot at which each picture appears. A decoder that reorders pictures gives each one out
   * {@code delay} chunks late, so a hold belongs to a picture that many chunks earlier.
   */
  int[] shown(int delay) {
    int step = step();
    return IntStream.range(0, filled.length)
        .map(
            picture -> {
              int chunk = Math.min(filled.length - 1, picture + delay);
              return filled[chunk] - (chunk - picture) * step;
            })
        .toArray();
  }
}
