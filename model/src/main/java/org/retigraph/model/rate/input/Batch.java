package org.retigraph.model.rate.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/**
 * Up to {@link #SIZE} positions of a sequence that are computed together. Every quantity of a batch
 * is an array of that size, so that loops run over frames and become vector instructions.
 */
public final class Batch {
  public static final int SIZE = 256;

  /** The first position of each run of consecutive ones. */
  private final int[] starts;

  /** Where each run begins in the batch, and then the number of positions. */
  private final int[] offsets;

  private Batch(int[] positions) {
    int size = positions.length;
    offsets =
        IntStream.rangeClosed(0, size)
            .filter(i -> i == 0 || i == size || positions[i] != positions[i - 1] + 1)
            .toArray();
    starts = Rows.pick(positions, Arrays.copyOf(offsets, offsets.length - 1));
  }

  /** The positions in their own order. */
  public static List<Batch> inOrder(int[] positions) {
    List<Batch> batches = new ArrayList<>();
    for (int first = 0; first < positions.length; first += SIZE) {
      int end = Math.min(positions.length, first + SIZE);
      batches.add(new Batch(Arrays.copyOfRange(positions, first, end)));
    }
    return batches;
  }

  /** The positions in random order, except that they stay in runs, which are quicker to gather. */
  public static List<Batch> shuffled(int[] positions, int run, SplittableRandom random) {
    int count = positions.length;
    int phase = random.nextInt(count);
    return inOrder(
        Arrays.stream(Rows.shuffled(Rows.all((count + run - 1) / run), random))
            .flatMap(k -> IntStream.range(k * run, Math.min(count, (k + 1) * run)))
            .map(i -> positions[(i + phase) % count])
            .toArray());
  }

  public int size() {
    return offsets[starts.length];
  }

  /** The positions, as a new array. */
  public int[] positions() {
    return IntStream.range(0, starts.length)
        .flatMap(run -> IntStream.range(starts[run], starts[run] + offsets[run + 1] - offsets[run]))
        .toArray();
  }

  /** Copies the values {@code lag} before each position, and pads them with zeros. */
  public void gather(float[] series, int lag, float[] into) {
    Interruption.check();
    for (int run = 0; run < starts.length; run++) {
      System.arraycopy(
          series, starts[run] - lag, into, offsets[run], offsets[run + 1] - offsets[run]);
    }
    Arrays.fill(into, size(), SIZE, 0);
  }
}
