package org.retigraph.pipeline.input.array;

import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;

/**
 * A chunked HDF5 dataset, read in slices. A chunk is unpacked whole however little of it is wanted,
 * so each slice is read on to the chunks' edge, and the rest is kept for the next call.
 *
 * <p>MATLAB stores its axes in reverse; with them turned back, the same bytes are column-major.
 */
final class Hdf5Array implements EncodedArray {
  private static final long MOST_BLOCK_BYTES =
      Math.min(1 << 27, Runtime.getRuntime().maxMemory() / 8);

  /** Those of IEEE 754, by the bytes in a number. */
  private static final Map<Integer, Integer> MANTISSA_BITS = Map.of(2, 10, 4, 23, 8, 52);

  private final Path file;
  private final Hdf5Chunks chunks;
  private final NpyHeader header;
  private @Nullable Block block;

  private record Block(int axis, int from, int to, BufferArray values) {}

  private Hdf5Array(Path file, Hdf5Chunks chunks, NpyHeader header) {
    this.file = file;
    this.chunks = chunks;
    this.header = header;
  }

  /** How a type's numbers are packed; empty unless that is as NumPy packs them. */
  static Optional<NpyHeader> encoding(DataType stored, boolean logical) {
    // Booleans are stored as an enumeration.
    DataType type = stored instanceof EnumDataType named ? named.getBaseType() : stored;
    int size = type.getSize();
    boolean whole =
        type instanceof FixedPoint fixed
            && Set.of(1, 2, 4, 8).contains(size)
            && fixed.getBitPrecision() == Byte.SIZE * size;
    boolean real =
        type instanceof FloatingPoint floating
            && MANTISSA_BITS.getOrDefault(size, 0) == floating.getMantissaSize();
    if (!whole && !real) {
      return Optional.empty();
    }
    char kind = real ? 'f' : ((FixedPoint) type).isSigned() ? 'i' : logical ? 'b' : 'u';
    return Optional.of(
        new NpyHeader(kind, size, ((OrderedDataType) type).getByteOrder(), false, new int[0], 0));
  }

  static Optional<NpyHeader> encoding(Dataset dataset) {
    return encoding(dataset.getDataType(), Hdf5File.matlabClass(dataset).equals("logical"));
  }

  /** Without any axis if one is longer than we can count. */
  static int[] shape(Dataset dataset, boolean matlab) {
    long[] stored = dataset.getDimensionsAsLong();
    if (Arrays.stream(stored).anyMatch(length -> length < 0 || length > Integer.MAX_VALUE)) {
      return new int[0];
    }
    return stored.length == 0
        ? new int[] {(int) dataset.getSize()}
        : IntStream.range(0, stored.length)
            .map(axis -> (int) stored[matlab ? stored.length - 1 - axis : axis])
            .toArray();
  }

  /** Opens a numeric dataset of any layout. */
  static NumericArray of(Dataset dataset, boolean matlab) {
    Path file = dataset.getFileAsPath();
    NpyHeader type = encoding(dataset).orElseThrow();
    NpyHeader header =
        new NpyHeader(
            type.kind(), type.itemBytes(), type.order(), matlab, shape(dataset, matlab), 0);
    if (header.dataBytes() > 0 && dataset instanceof ChunkedDataset chunked) {
      return new Hdf5Array(file, new Hdf5Chunks(chunked), header);
    }
    if (header.dataBytes() > 0 && dataset instanceof ContiguousDataset contiguous) {
      requireWritten(dataset);
      long start = contiguous.getDataAddress() + dataset.getHdfFile().getUserBlockSize();
      SizeLimits.requireStored(
          header.dataBytes(), start < 0 ? 0 : dataset.getHdfFile().size() - start, file);
      return new FileArray(file, start, header, false);
    }
    return new BufferArray(bytes(dataset), header, false);
  }

  /** All the elements of a dataset of any type, as they are stored. */
  static ByteBuffer bytes(Dataset dataset) {
    if (dataset.getSize() == 0) {
      return ByteBuffer.allocate(0);
    }
    if (dataset instanceof ChunkedDataset chunked) {
      return new Hdf5Chunks(chunked).read(0, 0, dataset.getDimensions()[0]);
    }
    requireWritten(dataset);
    ByteBuffer bytes = ((DatasetBase) dataset).getDataBuffer().slice();
    SizeLimits.requireStored(
        (double) dataset.getSizeInBytes(), bytes.remaining(), dataset.getFileAsPath());
    return bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void requireWritten(Dataset dataset) {
    if (dataset.isEmpty()) {
      throw new InputException(
          dataset.getFileAsPath()
              + ":"
              + dataset.getPath()
              + " has a shape, but its values were never written. Name another variable, or save it"
              + " again.");
    }
  }

  @Override
  public NpyHeader header() {
    return header;
  }

  @Override
  public boolean conventional() {
    return false;
  }

  @Override
  public double[] read(int axis, int from, int to) {
    Block covering = covering(axis, from, to);
    return covering.values.read(axis, from - covering.from, to - covering.from);
  }

  private synchronized Block covering(int axis, int from, int to) {
    if (block == null || block.axis != axis || from < block.from || to > block.to) {
      block = Damage.guard(file, () -> load(axis, from, to));
    }
    return block;
  }

  private Block load(int axis, int from, int to) {
    int[] shape = shape();
    int stored = columnMajor() ? shape.length - 1 - axis : axis;
    long chunk = chunks.chunkLength(stored);
    long edge = Math.min(shape[axis], (to + chunk - 1) / chunk * chunk);
    long affordable = from + (long) (MOST_BLOCK_BYTES / (header.dataBytes() / shape[axis]));
    int end = (int) Math.max(to, Math.min(edge, affordable));

    shape[axis] = end - from;
    ByteBuffer bytes = chunks.read(stored, from, end);
    return new Block(axis, from, end, new BufferArray(bytes, header.withShape(shape), false));
  }
}
