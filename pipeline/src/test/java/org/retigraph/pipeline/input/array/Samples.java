package org.retigraph.pipeline.input.array;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.io.Source;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Matrix;

/** Writes small files of each format. Values are given in row-major order. */
public final class Samples {
  private Samples() {}

  public static Path resource(String name) {
    return Path.of(URI.create(Samples.class.getResource("/formats/" + name).toString()));
  }

  public static Source named(Path file, String variable) {
    return new Source(file, Optional.of(variable));
  }

  public static double[] ramp(int length) {
    return IntStream.range(0, length).asDoubleStream().toArray();
  }

  public static byte[] npy(double[] values, int... shape) {
    byte[] header = NpyHeader.encode("<f8", shape.length == 0 ? new int[] {values.length} : shape);
    ByteBuffer bytes =
        ByteBuffer.allocate(header.length + 8 * values.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(header);
    bytes.asDoubleBuffer().put(values);
    return bytes.array();
  }

  /** An npy file of any type, from the bytes of its elements. */
  public static byte[] npy(String type, byte[] elements, int... shape) {
    byte[] header = NpyHeader.encode(type, shape);
    return ByteBuffer.allocate(header.length + elements.length).put(header).put(elements).array();
  }

  public static byte[] zip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : new TreeMap<>(entries).entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  public static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  public static byte[] idx(double[] values, int... shape) {
    ByteBuffer bytes =
        ByteBuffer.allocate(4 + 4 * shape.length + values.length).putInt(0x800 + shape.length);
    Arrays.stream(shape).forEach(bytes::putInt);
    Arrays.stream(values).forEach(value -> bytes.put((byte) (int) value));
    return bytes.array();
  }

  /** The index on each axis of a row-major position. */
  static int[] index(int position, int[] shape) {
    int[] index = new int[shape.length];
    int rest = position;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      index[axis] = rest % shape[axis];
      rest /= shape[axis];
    }
    return index;
  }

  public static Matrix matrix(double[] values, int... shape) {
    Matrix matrix = Mat5.newMatrix(shape);
    for (int i = 0; i < values.length; i++) {
      matrix.setDouble(index(i, shape), values[i]);
    }
    return matrix;
  }

  public static Path mat(Path file, Map<String, Array> variables) throws IOException {
    var mat = Mat5.newMatFile();
    new TreeMap<>(variables).forEach(mat::addArray);
    Mat5.writeToFile(mat, file.toFile());
    return file;
  }

  public static Path hdf5(Path file, Consumer<WritableHdfFile> fill) {
    try (WritableHdfFile hdf = HdfFile.write(file)) {
      fill.accept(hdf);
    }
    return file;
  }

  /** A grey image whose pixels count up from a value. */
  public static BufferedImage image(int type, int width, int height, int first) {
    BufferedImage image = new BufferedImage(width, height, type);
    image
        .getRaster()
        .setSamples(
            0, 0, width, height, 0, IntStream.range(first, first + width * height).toArray());
    return image;
  }

  public static Path png(Path file, BufferedImage image) throws IOException {
    Files.createDirectories(file.getParent());
    ImageIO.write(image, "png", file.toFile());
    return file;
  }

  public static Path tiff(Path file, List<BufferedImage> pages) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (BufferedImage page : pages) {
        writer.writeToSequence(new IIOImage(page, null, null), null);
      }
      writer.endWriteSequence();
    }
    return file;
  }

  /** All of an array's values, in row-major order whatever the stored one. */
  public static double[] rowMajor(NumericArray array) {
    return rowMajor(array.readAll("array"), array.shape(), array.columnMajor());
  }

  static double[] rowMajor(double[] stored, int[] shape, boolean columnMajor) {
    if (!columnMajor) {
      return stored;
    }
    double[] values = new double[stored.length];
    for (int i = 0; i < values.length; i++) {
      int[] index = index(i, shape);
      int offset = 0;
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        offset = offset * shape[axis] + index[axis];
      }
      values[i] = stored[offset];
    }
    return values;
  }

  /** A copy with a few bytes changed, and now and then cut short. */
  public static byte[] mutated(byte[] original, SplittableRandom random) {
    byte[] bytes =
        Arrays.copyOf(
            original,
            random.nextInt(8) == 0 ? random.nextInt(1, original.length) : original.length);
    for (int change = random.nextInt(1, 4); change > 0; change--) {
      bytes[random.nextInt(bytes.length)] =
          random.nextBoolean()
              ? (byte) random.nextInt(256)
              : original[random.nextInt(original.length)];
    }
    return bytes;
  }

  public static void assertRefused(Callable<?> reading, String... words) {
    assertThatThrownBy(reading::call)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(words);
  }
}
