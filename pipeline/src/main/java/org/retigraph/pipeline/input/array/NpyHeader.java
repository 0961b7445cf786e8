package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.retigraph.extractors.InputException;

/**
 * The head of a NumPy {@code .npy} file.
 *
 * @param kind NumPy's letter: b for boolean, i signed, u unsigned, f floating-point
 * @param itemBytes the size of one element
 * @param length the bytes before the first element
 */
public record NpyHeader(
    char kind, int itemBytes, ByteOrder order, boolean columnMajor, int[] shape, int length) {
  static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};

  private static final int MOST_BYTES = 1 << 16;
  private static final Pattern TYPE =
      Pattern.compile("'descr'\\s*:\\s*'([<>|=]?)(b1|[iu][1248]|f[248])'");
  private static final Pattern ORDER = Pattern.compile("'fortran_order'\\s*:\\s*(True|False)");
  private static final Pattern SHAPE = Pattern.compile("'shape'\\s*:\\s*\\(([\\d\\s,L]*)\\)");

  /**
   * Reads a header and leaves the stream at the first element.
   *
   * @param size the bytes in the whole file; a header that promises more is refused
   * @param name what to call the file in messages
   */
  public static NpyHeader read(InputStream in, long size, String name) throws IOException {
    String text = text(in, name);
    boolean columnMajor = columnMajor(text, name);
    int[] shape = shape(text, name);
    Matcher type = TYPE.matcher(text);
    if (text.contains("'|O'")) {
      throw new InputException(
          name
              + " holds pickled Python objects, which are not safe to read. Save a numeric array"
              + " with numpy.save, or spike times as a CSV table with the columns cell and time.");
    }
    if (!type.find()) {
      throw new InputException(
          name
              + " does not hold plain real numbers. Save it as an integer or floating-point"
              + " array.");
    }
    NpyHeader header =
        new NpyHeader(
            type.group(2).charAt(0),
            type.group(2).charAt(1) - '0',
            type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
            columnMajor,
            shape,
            text.length());
    SizeLimits.requireStored(header.dataBytes() + header.length, size, name);
    return header;
  }

  /** The whole header, with a character for each byte. Leaves the stream at the first element. */
  static String text(InputStream in, String name) throws IOException {
    byte[] start = in.readNBytes(8);
    if (start.length < 8 || !Arrays.equals(start, 0, 6, MAGIC, 0, 6)) {
      throw Damage.of(name, "it has no NumPy header");
    }
    int lengthBytes = start[6] == 1 ? 2 : 4;
    int textLength =
        ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), 4))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    if (textLength < 0 || textLength > MOST_BYTES) {
      throw Damage.of(name, "its header is too long");
    }
    return " ".repeat(start.length + lengthBytes)
        + new String(in.readNBytes(textLength), StandardCharsets.ISO_8859_1);
  }

  private static String entry(Pattern pattern, String text, String name) {
    Matcher entry = pattern.matcher(text);
    if (!entry.find()) {
      throw Damage.of(name, "its header is incomplete");
    }
    return entry.group(1);
  }

  static boolean columnMajor(String text, String name) {
    return entry(ORDER, text, name).equals("True");
  }

  static int[] shape(String text, String name) {
    List<String> digits =
        Pattern.compile("\\d+")
            .matcher(entry(SHAPE, text, name))
            .results()
            .map(match -> match.group())
            .toList();
    if (digits.size() > 32 || digits.stream().anyMatch(length -> length.length() > 9)) {
      throw Damage.of(name, "its shape is impossibly large");
    }
    return digits.isEmpty() ? new int[] {1} : digits.stream().mapToInt(Integer::parseInt).toArray();
  }

  /** The bytes that the elements take; as a double, since a damaged shape can overflow a long. */
  double dataBytes() {
    return SizeLimits.product(shape) * itemBytes;
  }

  boolean unsignedBytes() {
    return kind == 'u' && itemBytes == 1;
  }

  NpyHeader withShape(int[] other) {
    return new NpyHeader(kind, itemBytes, order, columnMajor, other, length);
  }

  /** Decodes {@code count} elements from the buffer's position. */
  public void decode(ByteBuffer bytes, double[] into, int at, int count) {
    bytes.order(order);
    if (itemBytes == 1) {
      // Movies of whole screens are mostly bytes, which need a loop without branches.
      int mask = kind == 'i' ? -1 : 0xff;
      int first = bytes.position();
      for (int i = 0; i < count; i++) {
        into[at + i] = bytes.get(first + i) & mask;
      }
      bytes.position(first + count);
      return;
    }
    for (int i = at; i < at + count; i++) {
      into[i] = kind == 'f' ? real(bytes) : whole(bytes);
    }
  }

  private double real(ByteBuffer bytes) {
    return itemBytes == 8
        ? bytes.getDouble()
        : itemBytes == 4 ? bytes.getFloat() : half(bytes.getChar());
  }

  private double whole(ByteBuffer bytes) {
    long value =
        switch (itemBytes) {
          case 2 -> bytes.getShort();
          case 4 -> bytes.getInt();
          default -> bytes.getLong();
        };
    return value < 0 && kind != 'i' ? value + Math.scalb(1.0, 8 * itemBytes) : value;
  }

  /** IEEE 754 binary16. */
  private static double half(int bits) {
    int exponent = bits >> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return bits >= 0x8000 ? -size : size;
  }

  /** The header of a row-major array of a type such as {@code <f4}. */
  public static byte[] encode(String type, int... shape) {
    String lengths =
        Arrays.stream(shape).mapToObj(length -> length + ",").collect(Collectors.joining(" "));
    String text = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + lengths + "), }";
    // The data start on a multiple of 64 bytes.
    byte[] padded =
        (text + " ".repeat(Math.floorMod(-11 - text.length(), 64)) + "\n")
            .getBytes(StandardCharsets.US_ASCII);
    return ByteBuffer.allocate(10 + padded.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC)
        .put((byte) 1)
        .put((byte) 0)
        .putShort((short) padded.length)
        .put(padded)
        .array();
  }
}
