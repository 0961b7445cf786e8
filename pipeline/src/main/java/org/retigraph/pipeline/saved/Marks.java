package org.retigraph.pipeline.saved;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Checksums of short runs of events, by which a saved model knows its training data again, or any
 * sizeable part of them. Only the lowest checksums are kept. The same runs have the same ones
 * wherever they stand, so these are a fair sample that other data can be asked about (Broder 1997).
 *
 * @param length the events in each run
 * @param lowest ascending
 */
public record Marks(int length, List<Long> lowest) {
  private static final int KEPT = 128;

  /** An odd constant with well mixed bits: 2^64 over the golden ratio. */
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  public Marks {
    lowest = List.copyOf(lowest);
    if (length < 1) {
      throw new IllegalArgumentException("a run needs an event");
    }
  }

  static Marks of(Stream<long[]> sequences, int length) {
    TreeSet<Long> lowest = new TreeSet<>();
    checksums(sequences, length)
        .forEach(
            checksum -> {
              if ((lowest.size() < KEPT || checksum < lowest.last())
                  && lowest.add(checksum)
                  && lowest.size() > KEPT) {
                lowest.pollLast();
              }
            });
    return new Marks(length, List.copyOf(lowest));
  }

  /**
   * The share of some sequences' different runs that were among those marked; 0 if it cannot tell.
   */
  double shareOf(Stream<long[]> sequences) {
    long highest = lowest.size() < KEPT ? Long.MAX_VALUE : lowest.get(KEPT - 1);
    return checksums(sequences, length)
        .filter(checksum -> checksum <= highest)
        .distinct()
        .mapToDouble(checksum -> Collections.binarySearch(lowest, checksum) >= 0 ? 1 : 0)
        .average()
        .orElse(0);
  }

  private static LongStream checksums(Stream<long[]> sequences, int length) {
    return sequences.flatMapToLong(events -> Arrays.stream(checksums(events, length)));
  }

  /** Each run is a polynomial in the mixer, which is rolled on from one to the next. */
  private static long[] checksums(long[] events, int length) {
    long[] checksums = new long[Math.max(0, events.length - length + 1)];
    long rolling = 0;
    long leaving = 1;
    for (int k = 0; k < events.length; k++) {
      rolling =
          rolling * MIXER
              + mixed(events[k])
              - (k < length ? 0 : leaving * mixed(events[k - length]));
      leaving *= k < length ? MIXER : 1;
      if (k >= length - 1) {
        checksums[k - length + 1] = mixed(rolling);
      }
    }
    return checksums;
  }

  /** Stored marks depend on these exact steps. */
  static long mixed(long value) {
    long mixed = (value ^ value >>> 32) * MIXER;
    mixed = (mixed ^ mixed >>> 29) * MIXER;
    return mixed ^ mixed >>> 32;
  }
}
