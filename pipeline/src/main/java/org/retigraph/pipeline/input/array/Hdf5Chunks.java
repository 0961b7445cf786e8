package org.retigraph.pipeline.input.array;

import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.btree.BTreeV1;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.retigraph.extractors.InputException;

/** The bytes of a chunked HDF5 dataset. A chunk that was never written holds the fill value. */
final class Hdf5Chunks {
  /** Beyond this, a shape that the file's size cannot account for is not taken on trust. */
  private static final long MOST_UNWRITTEN_BYTES = 1 << 28;

  private final DatasetBase dataset;
  private final HdfBackingStorage storage;
  private final int[] chunkShape;
  private final int itemBytes;
  private final int chunkBytes;
  private final Hdf5Filters filters;

  /** For each axis, the chunks by where they begin on it. */
  private final List<NavigableMap<Long, List<Chunk>>> byStart = new ArrayList<>();

  Hdf5Chunks(ChunkedDataset chunked) {
    dataset = (DatasetBase) chunked;
    storage = dataset.getHdfFile().getHdfBackingStorage();
    chunkShape = chunked.getChunkDimensions();
    itemBytes = dataset.getDataType().getSize();
    Path file = dataset.getFileAsPath();
    double bytes = SizeLimits.product(dataset.getDimensions()) * itemBytes;
    if (bytes > Math.max(MOST_UNWRITTEN_BYTES, storage.size() * SizeLimits.MOST_COMPRESSION)) {
      throw new InputException(
          file
              + ":"
              + dataset.getPath()
              + " has shape "
              + NumericArray.text(dataset.getDimensions())
              + ", but nearly none of it was written. Save the part that holds data.");
    }
    SizeLimits.requireInMemory(SizeLimits.product(chunkShape) * itemBytes, file);
    chunkBytes = (int) (SizeLimits.product(chunkShape) * itemBytes);
    filters = Hdf5Filters.of(dataset);
    Collection<Chunk> chunks = index();
    for (int axis = 0; axis < chunkShape.length; axis++) {
      NavigableMap<Long, List<Chunk>> starts = new TreeMap<>();
      for (Chunk chunk : chunks) {
        starts.computeIfAbsent(chunk.getChunkOffset()[axis], start -> new ArrayList<>()).add(chunk);
      }
      byStart.add(starts);
    }
  }

  private Collection<Chunk> index() {
    DataLayoutMessage message = dataset.getHeader().getMessageOfType(DataLayoutMessage.class);
    if (message instanceof ChunkedDataLayoutMessage old) {
      return old.getBTreeAddress() < 0
          ? List.of()
          : BTreeV1.createDataBTree(storage, old.getBTreeAddress(), chunkShape.length).getChunks();
    }
    ChunkedDataLayoutMessageV4 layout = (ChunkedDataLayoutMessageV4) message;
    long address = layout.getAddress();
    if (address < 0) {
      return List.of();
    }
    DatasetInfo info = new DatasetInfo(chunkBytes, dataset.getDimensionsAsLong(), chunkShape);
    Hdf5ArrayIndex array =
        new Hdf5ArrayIndex(storage, dataset.getMaxSize(), chunkShape, chunkBytes);
    return switch (layout.getIndexingType()) {
      case ChunkedDataLayoutMessageV4.SINGLE_CHUNK_INDEX ->
          new SingleChunkIndex(layout, info).getAllChunks();
      case ChunkedDataLayoutMessageV4.IMPLICIT_INDEX -> array.implicit(address);
      case ChunkedDataLayoutMessageV4.FIXED_ARRAY_INDEX -> array.fixed(address);
      case ChunkedDataLayoutMessageV4.EXTENSIBLE_ARRAY_INDEX -> array.extensible(address);
      default -> new BTreeIndex(storage, address, info).getAllChunks();
    };
  }

  int chunkLength(int axis) {
    return chunkShape[axis];
  }

  /** The elements whose index on one axis is from {@code from} to {@code to - 1}, row-major. */
  ByteBuffer read(int axis, int from, int to) {
    int[] lengths = dataset.getDimensions();
    lengths[axis] = to - from;
    SizeLimits.requireInMemory(SizeLimits.product(lengths) * itemBytes, dataset.getFileAsPath());
    ByteBuffer slice = ByteBuffer.allocate((int) (SizeLimits.product(lengths) * itemBytes));
    for (FillValueMessage fill : dataset.getHeader().getMessagesOfType(FillValueMessage.class)) {
      ByteBuffer value =
          fill.isFillValueDefined() ? fill.getFillValue().rewind() : ByteBuffer.allocate(0);
      for (int at = 0; value.hasRemaining() && at < slice.limit(); at += itemBytes) {
        slice.put(at, value, 0, itemBytes);
      }
    }
    for (List<Chunk> chunks :
        byStart
            .get(axis)
            .subMap((long) from - chunkShape[axis], false, (long) to, false)
            .values()) {
      for (Chunk chunk : chunks) {
        long[] corner = chunk.getChunkOffset();
        corner[axis] -= from;
        new Overlap(unpacked(chunk), chunkShape, corner, slice.array(), lengths, itemBytes)
            .copy(0, 0, 0);
      }
    }
    return slice.order(ByteOrder.LITTLE_ENDIAN);
  }

  private byte[] unpacked(Chunk chunk) {
    SizeLimits.requireStored(chunk.getSize(), storage.size(), dataset.getFileAsPath());
    byte[] stored = new byte[chunk.getSize()];
    storage.readBufferFromAddress(chunk.getAddress(), stored.length).get(stored);
    return filters.undo(stored, chunk.getFilterMask(), chunkBytes);
  }

  /** What a chunk and a slice have in common. The chunk's corner counts from the slice's. */
  private record Overlap(
      byte[] chunk, int[] chunkShape, long[] corner, byte[] slice, int[] lengths, int itemBytes) {
    /** Copies from an axis on; the axes before it have led to the given rows of chunk and slice. */
    void copy(int axis, int chunkRow, int sliceRow) {
      long first = Math.max(0, corner[axis]);
      long count = Math.min(lengths[axis], corner[axis] + chunkShape[axis]) - first;
      int source = (int) ((long) chunkRow * chunkShape[axis] + first - corner[axis]);
      int target = (int) ((long) sliceRow * lengths[axis] + first);
      if (axis < lengths.length - 1) {
        for (int i = 0; i < count; i++) {
          copy(axis + 1, source + i, target + i);
        }
      } else if (count > 0) {
        System.arraycopy(
            chunk, source * itemBytes, slice, target * itemBytes, (int) count * itemBytes);
      }
    }
  }
}
