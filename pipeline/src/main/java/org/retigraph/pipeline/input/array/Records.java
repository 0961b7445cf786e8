package org.retigraph.pipeline.input.array;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Records of equal size with named fields: NumPy's structured arrays and HDF5's compound type.
 *
 * @param name that of the whole array; a field's name follows it
 * @param bytes reads all records
 */
record Records(
    String name, int[] shape, boolean columnMajor, int recordBytes, Supplier<ByteBuffer> bytes) {
  /**
   * One field of every record.
   *
   * @param kind as in {@link NpyHeader}, or S for text in UTF-8 and U for text in UTF-32
   */
  Variable field(String field, int offset, char kind, int itemBytes, ByteOrder order) {
    String path = name.isEmpty() || field.isEmpty() ? name + field : name + "/" + field;
    int count = (int) SizeLimits.product(shape);
    Supplier<byte[]> packed =
        () -> {
          ByteBuffer all = bytes.get();
          byte[] own = new byte[count * itemBytes];
          for (int i = 0; i < count; i++) {
            all.get(i * recordBytes + offset, own, i * itemBytes, itemBytes);
          }
          return own;
        };
    if (kind == 'S' || kind == 'U') {
      Charset charset =
          kind == 'S'
              ? StandardCharsets.UTF_8
              : Charset.forName(order == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE");
      return new Variable.Text(
          path,
          count,
          () -> {
            byte[] own = packed.get();
            return IntStream.range(0, count)
                .mapToObj(i -> new String(own, i * itemBytes, itemBytes, charset).trim())
                .toList();
          });
    }
    NpyHeader header = new NpyHeader(kind, itemBytes, order, columnMajor, shape, 0);
    return new Variable.Numbers(
        path, shape, () -> new BufferArray(ByteBuffer.wrap(packed.get()), header, false));
  }
}
