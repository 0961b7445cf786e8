package org.retigraph.pipeline.input.array;

import io.jhdf.dataset.DatasetBase;
import io.jhdf.filter.FilterManager;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.Shell;

/** Undoes the filters, such as compression, that a dataset's chunks went through. */
record Hdf5Filters(List<FilterInfo> filters) {
  private static final int FLETCHER32 = 3;
  private static final int LZF = 32_000;

  /** Deflate, shuffle, Fletcher-32, LZF, LZ4 and bitshuffle. */
  private static final Set<Integer> READ = Set.of(1, 2, FLETCHER32, LZF, 32_004, 32_008);

  /** A file need not name the filters that come with HDF5. */
  private static final Map<Integer, String> NAMES = Map.of(4, "szip", 5, "nbit", 6, "scaleoffset");

  /** Refuses filters that we cannot undo. */
  static Hdf5Filters of(DatasetBase dataset) {
    List<FilterInfo> filters =
        dataset.getHeader().getMessagesOfType(FilterPipelineMessage.class).stream()
            .flatMap(message -> message.getFilters().stream())
            .toList();
    for (FilterInfo filter : filters) {
      if (!READ.contains(filter.getId())) {
        Path file = dataset.getFileAsPath();
        throw new InputException(
            file
                + ":"
                + dataset.getPath()
                + " was saved with the filter "
                + NAMES.getOrDefault(filter.getId(), filter.getName())
                + " (number "
                + filter.getId()
                + "), which is not read. Make a copy without it: h5repack -f NONE "
                + Shell.quoted(file)
                + " plain.h5");
      }
    }
    return new Hdf5Filters(filters);
  }

  /** A filter is skipped for a chunk on which it failed, as LZF does on noise. */
  byte[] undo(byte[] stored, BitSet skipped, int chunkBytes) {
    byte[] bytes = stored;
    for (int k = skipped.previousClearBit(filters.size() - 1);
        k >= 0;
        k = skipped.previousClearBit(k - 1)) {
      FilterInfo filter = filters.get(k);
      // jhdf takes LZF data that is as long as the chunk for data that was not compressed.
      if (filter.getId() == LZF && bytes.length == chunkBytes) {
        bytes = Arrays.copyOf(bytes, bytes.length + 1);
      }
      bytes =
          filter.getId() == FLETCHER32
              ? verified(bytes)
              : FilterManager.getPipeline(List.of(filter)).decode(bytes);
    }
    if (bytes.length != chunkBytes) {
      throw new IllegalStateException("a chunk has " + bytes.length + " bytes, not " + chunkBytes);
    }
    return bytes;
  }

  /** The data before a checksum, which jhdf neither checks nor removes. */
  private static byte[] verified(byte[] bytes) {
    int length = bytes.length - Integer.BYTES;
    int modulus = 0xffff;
    int sum = 0;
    int sumOfSums = 0;
    for (int i = 0; i < length; i += 2) {
      int word =
          Byte.toUnsignedInt(bytes[i]) << 8
              | (i + 1 < length ? Byte.toUnsignedInt(bytes[i + 1]) : 0);
      sum = (sum + word) % modulus;
      sumOfSums = (sumOfSums + sum) % modulus;
    }
    ByteBuffer stored = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(length);
    if (stored.getChar() % modulus != sum || stored.getChar() % modulus != sumOfSums) {
      throw new IllegalStateException("a chunk's checksum is wrong");
    }
    return Arrays.copyOf(bytes, length);
  }
}
