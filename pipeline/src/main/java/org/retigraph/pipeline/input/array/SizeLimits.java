package org.retigraph.pipeline.input.array;

import java.util.Arrays;
import java.util.Locale;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Memory;

/** The sizes past which a file is refused, before anything is allocated for it. */
final class SizeLimits {
  /** Deflate, which MAT, HDF5, zip and gzip files use, cannot shrink data by more than 1032. */
  static final int MOST_COMPRESSION = 1100;

  private static final long MOST_BYTES_IN_MEMORY = Integer.MAX_VALUE - 8;

  private SizeLimits() {}

  static double product(int[] shape) {
    return Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
  }

  /** Refuses a header that promises more bytes than its file can hold. */
  static void requireStored(double promised, long room, Object name) {
    if (promised > room) {
      throw Damage.of(
          name,
          String.format(
              Locale.ROOT,
              "its header promises %.0f bytes, but it holds at most %d",
              promised,
              room));
    }
  }

  /** Refuses something that must be held whole, but cannot be. */
  static void requireInMemory(double bytes, Object name) {
    if (bytes > MOST_BYTES_IN_MEMORY) {
      throw new InputException(
          name
              + " would take more than 2 GiB at once. Save a smaller part, or save a movie as .npy"
              + " or HDF5, which are read in slices.");
    }
    Memory.require((long) bytes, "The values in " + name);
  }
}
