package org.retigraph.pipeline.saved;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Checksums of short runs of events, by which a saved model knows its training data again, or any
 * sizeable part of them. Only the lowest checksums are kept. The same runs have the same ones
 * wherever they stand, so these are a fair sample that other data can be asked about (Broder 1997).
 *
 * @param length the events in each run
 * @param lowest ascending 32-bit numbers, in Base64
 */
public record Marks(int length, String lowest) {
  /** About one in 50 of the frames of half an hour, though fewer of a large population's spikes. */
  private static final int KEPT = 2048;

  /** An odd constant with well mixed bits: 2^64 over the golden ratio. */
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  public Marks {
    if (length < 1 || Base64.getDecoder().decode(lowest).length % Integer.BYTES != 0) {
      throw new IllegalArgumentException("its checksums of the training data are not whole");
    }
  }

  static Marks of(LongStream events, int length) {
    TreeSet<Integer> lowest = new TreeSet<>();
    forEachRun(
        events,
        length,
        checksum -> {
          if (lowest.size() < KEPT || checksum < lowest.last()) {
            lowest.add(checksum);
          }
          if (lowest.size() > KEPT) {
            lowest.pollLast();
          }
        });
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * lowest.size());
    lowest.forEach(bytes::putInt);
    return new Marks(length, Base64.getEncoder().encodeToString(bytes.array()));
  }

  /**
   * The share of some events' different runs that are among those marked; empty if none can tell.
   */
  OptionalDouble shareOf(LongStream events) {
    IntBuffer stored = ByteBuffer.wrap(Base64.getDecoder().decode(lowest)).asIntBuffer();
    int[] known = IntStream.range(0, stored.limit()).map(stored::get).toArray();
    int highest = known.length < KEPT ? Integer.MAX_VALUE : known[KEPT - 1];
    Set<Integer> asked = new HashSet<>();
    forEachRun(
        events,
        length,
        checksum -> {
          if (checksum <= highest) {
            asked.add(checksum);
          }
        });
    return asked.stream()
        .mapToDouble(own -> Arrays.binarySearch(known, own) >= 0 ? 1 : 0)
        .average();
  }

  /** Each run is a polynomial in the mixer, which is rolled on from one to the next. */
  private static void forEachRun(LongStream events, int length, IntConsumer receiver) {
    long leaving = LongStream.range(0, length).reduce(1, (power, unused) -> power * MIXER);
    long[] recent = new long[length];
    long[] rollingAndCount = new long[2];
    events.forEachOrdered(
        event -> {
          int at = (int) (rollingAndCount[1]++ % length);
          rollingAndCount[0] = rollingAndCount[0] * MIXER + mixed(event) - leaving * recent[at];
          recent[at] = mixed(event);
          if (rollingAndCount[1] >= length) {
            receiver.accept((int) mixed(rollingAndCount[0]));
          }
        });
  }

  /** Stored marks depend on these exact steps. */
  static long mixed(long value) {
    long mixed = (value ^ value >>> 32) * MIXER;
    mixed = (mixed ^ mixed >>> 29) * MIXER;
    return mixed ^ mixed >>> 32;
  }
}
