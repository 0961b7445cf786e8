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
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A chunked HDF5 dataset, read in slices. A chunk is unpacked whole however little of it is wanted,
 * so each slice is read on to the chunks' edge, and the rest is kept for the next call.
 *
 * <p>MATLAB stores its axes in reverse; with them turned back, the same bytes are column-major.
 */
final class Hdf5Array implements EncodedArray {
  private static final long MOST_BLOCK_BYTES =
      Math.min(1 << 27, Runtime.getRuntime().maxMemory() / 8);

  private final Path file;
  private final ChunkedDataset dataset;
  private final NpyHeader header;
  private @Nullable Block block;

  private record Block(int axis, int from, int to, BufferArray values) {}

  private Hdf5Array(Path file, ChunkedDataset dataset, NpyHeader header) {
    this.file = file;
    this.dataset = dataset;
    this.header = header;
  }

  static boolean isNumeric(Dataset dataset) {
    DataType type = elementType(dataset);
    return (type instanceof FixedPoint && Set.of(1, 2, 4, 8).contains(type.getSize()))
        || (type instanceof FloatingPoint && Set.of(2, 4, 8).contains(type.getSize()));
  }

  /** Booleans are stored as an enumeration. */
  private static DataType elementType(Dataset dataset) {
    return dataset.getDataType() instanceof EnumDataType named
        ? named.getBaseType()
        : dataset.getDataType();
  }

  static int[] shape(Dataset dataset, boolean matlab) {
    int[] stored = dataset.getDimensions();
    if (Arrays.stream(stored).anyMatch(length -> length < 0)) {
      throw Damage.of(dataset.getFileAsPath(), "its shape is impossibly large");
    }
    return stored.length == 0
        ? new int[] {1}
        : IntStream.range(0, stored.length)
            .map(axis -> stored[matlab ? stored.length - 1 - axis : axis])
            .toArray();
  }

  /** Opens a numeric dataset of any layout. */
  static NumericArray of(Path file, Dataset dataset, boolean matlab, boolean logical) {
    DataType type = elementType(dataset);
    char whole = type instanceof FixedPoint fixed && fixed.isSigned() ? 'i' : logical ? 'b' : 'u';
    NpyHeader header =
        new NpyHeader(
            type instanceof FloatingPoint ? 'f' : whole,
            type.getSize(),
            ((OrderedDataType) type).getByteOrder(),
            matlab,
            shape(dataset, matlab),
            0);
    long size = dataset.getHdfFile().size();
    if (header.dataBytes() == 0) {
      return new BufferArray(ByteBuffer.allocate(0), header, false);
    }
    if (dataset.isEmpty()) {
      throw Damage.of(file, "the values of " + dataset.getPath() + " were never written");
    }
    if (dataset instanceof ChunkedDataset chunked) {
      SizeLimits.requireStored(header.dataBytes(), size * SizeLimits.MOST_COMPRESSION, file);
      SizeLimits.requireInMemory(
          SizeLimits.product(chunked.getChunkDimensions()) * type.getSize(), file);
      if (dataset.getFillValue() instanceof Number fill && fill.doubleValue() != 0) {
        requireChunks(chunked, new int[header.shape().length], 0);
      }
      return new Hdf5Array(file, chunked, header);
    }
    if (dataset instanceof ContiguousDataset contiguous) {
      long start = contiguous.getDataAddress() + dataset.getHdfFile().getUserBlockSize();
      SizeLimits.requireStored(header.dataBytes(), start < 0 ? 0 : size - start, file);
      return new FileArray(file, start, header, false);
    }
    ByteBuffer compact = ((DatasetBase) dataset).getDataBuffer().slice();
    SizeLimits.requireStored(header.dataBytes(), compact.remaining(), file);
    return new BufferArray(compact, header, false);
  }

  /** The library reads a chunk that was never written as zeros, whatever the fill value. */
  private static void requireChunks(ChunkedDataset dataset, int[] corner, int axis) {
    if (axis == corner.length) {
      dataset.getRawChunkBuffer(corner);
      return;
    }
    int step = Math.max(1, dataset.getChunkDimensions()[axis]);
    for (corner[axis] = 0; corner[axis] < dataset.getDimensions()[axis]; corner[axis] += step) {
      requireChunks(dataset, corner, axis + 1);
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
    long chunk = dataset.getChunkDimensions()[stored];
    long edge = Math.min(shape[axis], (to + chunk - 1) / chunk * chunk);
    long affordable = from + (long) (MOST_BLOCK_BYTES / (header.dataBytes() / shape[axis]));
    int end = (int) Math.max(to, Math.min(edge, affordable));
    long[] corner = new long[shape.length];
    corner[stored] = from;
    int[] lengths = dataset.getDimensions().clone();
    lengths[stored] = end - from;
    shape[axis] = end - from;
    ByteBuffer bytes = ((DatasetBase) dataset).getSliceDataBuffer(corner, lengths);
    return new Block(axis, from, end, new BufferArray(bytes, header.withShape(shape), false));
  }
}
