package org.retigraph.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Writes an ONNX network of one weight, with the layers {@code scaled = gain * frames}, {@code
 * rectified = max(scaled, 0)} and the output {@code negated = -rectified}. It also has {@code
 * size}, the input's shape. The fields' numbers are those of onnx.proto.
 */
public final class TinyOnnx {
  private static final int FLOAT = 1;

  private TinyOnnx() {}

  /** With the weight inside the file. An axis of size 0 is dynamic. */
  public static Path write(Path file, float gain, long... shape) {
    return save(file, model(field(9, bytes(gain)), shape));
  }

  /** With the weight in another file, whose path starts from the network's folder. */
  public static Path writeWithData(Path file, String data, float gain, long... shape) {
    save(file.resolveSibling(data), bytes(gain));
    return save(
        file, model(join(field(13, text(1, "location"), text(2, data)), number(14, 1)), shape));
  }

  private static byte[] model(byte[] weight, long[] shape) {
    byte[] graph =
        join(
            node("Mul", "scaled", "frames", "gain"),
            node("Shape", "size", "frames"),
            node("Relu", "rectified", "scaled"),
            node("Neg", "negated", "rectified"),
            text(2, "tiny"),
            field(5, number(2, FLOAT), text(8, "gain"), weight),
            value(11, "frames", shape),
            value(12, "negated", shape));
    return join(number(1, 8), field(7, graph), field(8, number(2, 17)));
  }

  private static byte[] node(String operation, String output, String... inputs) {
    return field(
        1,
        join(Arrays.stream(inputs).map(input -> text(1, input)).toArray(byte[][]::new)),
        text(2, output),
        text(4, operation),
        field(
            9,
            text(1, "pkg.torch.onnx.name_scopes"),
            text(2, "['', 'block', 'block." + operation + "', '" + output + "']")));
  }

  private static byte[] value(int field, String name, long[] shape) {
    byte[][] axes = new byte[shape.length][];
    Arrays.setAll(axes, i -> field(1, shape[i] > 0 ? number(1, shape[i]) : text(2, "axis" + i)));
    return field(field, text(1, name), field(2, field(1, number(1, FLOAT), field(2, axes))));
  }

  private static byte[] text(int field, String text) {
    return field(field, text.getBytes(StandardCharsets.UTF_8));
  }

  private static byte[] field(int field, byte[]... parts) {
    byte[] content = join(parts);
    return join(varint(field * 8L + 2), varint(content.length), content);
  }

  private static byte[] number(int field, long value) {
    return join(varint(field * 8L), varint(value));
  }

  private static byte[] varint(long value) {
    return value < 128
        ? new byte[] {(byte) value}
        : join(new byte[] {(byte) (value | 128)}, varint(value >> 7));
  }

  private static byte[] bytes(float value) {
    return ByteBuffer.allocate(Float.BYTES).order(ByteOrder.LITTLE_ENDIAN).putFloat(value).array();
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static Path save(Path file, byte[] bytes) {
    try {
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
