package org.retigraph.pipeline.input.array;

import io.jhdf.Utils;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.indexing.ChunkImpl;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The chunk indexes that are arrays, as appendix C of the HDF5 file format specification lays them
 * out. We read them ourselves because jhdf 0.13 numbers their entries by the dataset's shape and
 * not by its greatest one, does not put an unlimited axis first, and stops at an unwritten chunk.
 */
final class Hdf5ArrayIndex {
  private static final int CHECKSUM_BYTES = 4;

  /** A signature, a version, and whether the chunks are filtered. */
  private static final int START_BYTES = 6;

  private final HdfBackingStorage storage;
  private final int addressBytes;
  private final int chunkBytes;
  private final int[] chunkShape;
  private final long[] greatestShape;

  /** The axes in the order in which entries count them, the slowest first. */
  private final int[] axes;

  private final List<Chunk> chunks = new ArrayList<>();
  private int entryBytes;
  private long pageEntries;

  /** A length of -1 in the greatest shape is unlimited. */
  Hdf5ArrayIndex(
      HdfBackingStorage storage, long[] greatestShape, int[] chunkShape, int chunkBytes) {
    this.storage = storage;
    this.greatestShape = greatestShape;
    this.chunkShape = chunkShape;
    this.chunkBytes = chunkBytes;
    addressBytes = storage.getSizeOfOffsets();
    axes =
        IntStream.range(0, chunkShape.length)
            .boxed()
            .sorted(Comparator.comparing(axis -> greatestShape[axis] >= 0))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  /** All chunks lie in a row, and nothing lists them. */
  List<Chunk> implicit(long address) {
    long count = Arrays.stream(axes).mapToLong(this::chunksAlong).reduce(1, Math::multiplyExact);
    SizeLimits.requireStored((double) count * chunkBytes, storage.size(), "A dataset");
    for (long entry = 0; entry < count; entry++) {
      chunks.add(new ChunkImpl(address + entry * chunkBytes, chunkBytes, corner(entry)));
    }
    return chunks;
  }

  List<Chunk> fixed(long address) {
    ByteBuffer header = block(address, "FAHD", 2L + storage.getSizeOfLengths() + addressBytes);
    entryBytes = Byte.toUnsignedInt(header.get());
    pageEntries = 1L << header.get();
    long count = Utils.readBytesAsUnsignedLong(header, storage.getSizeOfLengths());
    long data = address(header);
    if (data < 0) {
      return chunks;
    }
    boolean paged = count > pageEntries;
    ByteBuffer block =
        block(data, "FADB", addressBytes + (paged ? (pages(count) + 7) / 8 : count * entryBytes));
    address(block);
    if (paged) {
      readPages(data + block.limit(), 0, count, block.slice(), 0);
    } else {
      readEntries(block, 0, count);
    }
    return chunks;
  }

  /** A few entries, and then tiers of data blocks that double in length and in number by turns. */
  List<Chunk> extensible(long address) {
    int statisticsBytes = 6 * storage.getSizeOfLengths();
    ByteBuffer header = block(address, "EAHD", 6L + statisticsBytes + addressBytes);
    entryBytes = Byte.toUnsignedInt(header.get());
    int indexBits = header.get();
    long first = Byte.toUnsignedInt(header.get());
    int shortestBlock = Byte.toUnsignedInt(header.get());
    int fewestBlocks = Byte.toUnsignedInt(header.get());
    pageEntries = 1L << header.get();
    long root = address(header.position(header.position() + statisticsBytes));
    if (root < 0) {
      return chunks;
    }
    int tiers = 1 + indexBits - Integer.numberOfTrailingZeros(shortestBlock);
    // The root points to the data blocks of the first tiers, and to a list of them for the others.
    int direct = 2 * Integer.numberOfTrailingZeros(fewestBlocks);
    long pointers = 2L * (fewestBlocks - 1) + tiers - direct;
    ByteBuffer index = block(root, "EAIB", (1 + pointers) * addressBytes + first * entryBytes);
    address(index);
    readEntries(index, 0, first);
    int prefixBytes = addressBytes + (indexBits + 7) / 8;
    for (int tier = 0; tier < tiers; tier++) {
      long blocks = 1L << (tier / 2);
      long length = (long) shortestBlock << ((tier + 1) / 2);
      if (tier < direct) {
        readTier(index, ByteBuffer.allocate(0), first, blocks, length, prefixBytes);
      } else {
        readListedTier(address(index), first, blocks, length, prefixBytes);
      }
      first += blocks * length;
    }
    return chunks;
  }

  private void readListedTier(long address, long first, long blocks, long length, int prefixBytes) {
    if (address >= 0) {
      int bitmapBytes =
          length > pageEntries ? Math.toIntExact(blocks * ((pages(length) + 7) / 8)) : 0;
      ByteBuffer list = block(address, "EASB", prefixBytes + bitmapBytes + blocks * addressBytes);
      ByteBuffer written = list.position(START_BYTES + prefixBytes).slice();
      readTier(
          list.position(list.position() + bitmapBytes),
          written,
          first,
          blocks,
          length,
          prefixBytes);
    }
  }

  private void readTier(
      ByteBuffer pointers,
      ByteBuffer written,
      long first,
      long blocks,
      long length,
      int prefixBytes) {
    for (long k = 0; k < blocks; k++) {
      long address = address(pointers);
      if (address >= 0 && length > pageEntries) {
        long pages = address + block(address, "EADB", prefixBytes).limit();
        readPages(pages, first + k * length, length, written, k * pages(length));
      } else if (address >= 0) {
        ByteBuffer block = block(address, "EADB", prefixBytes + length * entryBytes);
        readEntries(block.position(START_BYTES + prefixBytes), first + k * length, length);
      }
    }
  }

  private long pages(long entries) {
    return (entries + pageEntries - 1) / pageEntries;
  }

  /** A page whose bit is not set was never written, and holds anything. */
  private void readPages(long address, long first, long count, ByteBuffer written, long firstBit) {
    for (long page = 0; page < pages(count); page++) {
      long bit = firstBit + page;
      if ((written.get((int) (bit / 8)) & (0x80 >> (bit % 8))) != 0) {
        long length = Math.min(pageEntries, count - page * pageEntries);
        long start = address + page * (pageEntries * entryBytes + CHECKSUM_BYTES);
        readEntries(checked(start, length * entryBytes), first + page * pageEntries, length);
      }
    }
  }

  /** The entry of a filtered chunk also has its size, and the filters that were skipped. */
  private void readEntries(ByteBuffer entries, long first, long count) {
    for (long entry = first; entry < first + count; entry++) {
      long address = address(entries);
      int size = chunkBytes;
      BitSet skipped = new BitSet();
      if (entryBytes > addressBytes) {
        size = Utils.readBytesAsUnsignedInt(entries, entryBytes - addressBytes - Integer.BYTES);
        skipped = BitSet.valueOf(new long[] {Integer.toUnsignedLong(entries.getInt())});
      }
      if (address >= 0) {
        chunks.add(new ChunkImpl(address, size, corner(entry), skipped));
      }
    }
  }

  private long[] corner(long entry) {
    long[] corner = new long[axes.length];
    long rest = entry;
    for (int k = axes.length - 1; k > 0; k--) {
      corner[axes[k]] = rest % chunksAlong(axes[k]) * chunkShape[axes[k]];
      rest /= chunksAlong(axes[k]);
    }
    corner[axes[0]] = rest * chunkShape[axes[0]];
    return corner;
  }

  private long chunksAlong(int axis) {
    return (greatestShape[axis] + chunkShape[axis] - 1) / chunkShape[axis];
  }

  /** Negative where there is none. */
  private long address(ByteBuffer bytes) {
    long address = Utils.readBytesAsUnsignedLong(bytes, addressBytes);
    return address == -1L >>> (Long.SIZE - Byte.SIZE * addressBytes) ? -1 : address;
  }

  /** A block, from just after its start. */
  private ByteBuffer block(long address, String signature, long bytes) {
    ByteBuffer block = checked(address, START_BYTES + bytes);
    if (!StandardCharsets.US_ASCII.decode(block.slice(0, 4)).toString().equals(signature)) {
      throw new IllegalStateException("an index of chunks lacks its mark " + signature);
    }
    return block.position(START_BYTES);
  }

  private ByteBuffer checked(long address, long bytes) {
    if (bytes > storage.size()) {
      throw new IllegalStateException("an index of chunks is longer than the file");
    }
    ByteBuffer block =
        storage.readBufferFromAddress(address, Math.toIntExact(bytes + CHECKSUM_BYTES));
    ChecksumUtils.validateChecksum(block);
    return block.rewind();
  }
}
