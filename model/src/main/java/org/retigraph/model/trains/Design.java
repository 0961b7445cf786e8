package org.retigraph.model.trains;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.FloatLoops;

/**
 * The bins on which one cell is fitted, and its inputs there. Nearly all bins are empty, so it has
 * those with a spike and a weighted sample of the rest, drawn more densely where a spike is likely.
 * The rows run through time in blocks of one length, which inner validation holds out in turn.
 */
final class Design {
  /** Block b belongs to inner fold {@code b % FOLDS}. */
  static final int FOLDS = 4;

  private static final int LONGEST_BLOCK = 1024;

  /** More spikes than this add little to some 80 weights, so a busier cell is thinned. */
  private static final double MOST_SPIKES = 12_000;

  /** Empty bins that are kept for each expected spike, and for each spike at the mean rate. */
  private static final double BY_RATE = 1.5;

  private static final double BY_MEAN = 0.7;

  /** Bursts make a spike likely for this long after another, so more bins are kept there. */
  private static final double BURST_MILLISECONDS = 30;

  /** If a larger share of the spikes follow another in their bin, bins may hold several. */
  private static final double SHARED_BINS = 0.01;

  private final Basis basis;
  private final List<Stretch> stretches;
  private final float[] means;

  /** By stretch, the bins that are kept. */
  private final List<int[]> kept = new ArrayList<>();

  private final int length;
  final int mostSpikes;

  /** By block and row. The rows that fill the last blocks have no weight. */
  final float[][] counts;

  final float[][] weights;

  /** By column, block and row. */
  private final List<float[][]> columns = new ArrayList<>();

  /** Starts with the columns of the cell's own {@link Past}. */
  Design(
      Bins bins,
      Basis basis,
      List<Stretch> stretches,
      float[] means,
      int cell,
      SplittableRandom random) {
    this.basis = basis;
    this.stretches = stretches;
    this.means = means;
    long spikes = stretches.stream().mapToLong(own -> own.spikes()[cell].length).sum();
    double share = Math.min(1, MOST_SPIKES / spikes);
    IntStream.Builder allCounts = IntStream.builder();
    DoubleStream.Builder allWeights = DoubleStream.builder();
    for (Stretch stretch : stretches) {
      kept.add(choose(bins, stretch, cell, share, random, allCounts, allWeights));
    }
    int[] count = allCounts.build().toArray();
    double[] weight = allWeights.build().toArray();
    mostSpikes = mostSpikes(count);
    int blocks = FOLDS * (1 + count.length / (FOLDS * LONGEST_BLOCK));
    length = 1 + count.length / blocks;
    counts = new float[blocks][length];
    weights = new float[blocks][length];
    for (int row = 0; row < count.length; row++) {
      counts[row / length][row % length] = Math.min(mostSpikes, count[row]);
      weights[row / length][row % length] = (float) weight[row];
    }
    add(cell, Basis.TRACES, Past.INPUTS, Past::inputs);
  }

  /** Where bins hold several spikes, the limit is high enough to leave the counts near Poisson. */
  private static int mostSpikes(int[] counts) {
    long later = Arrays.stream(counts).mapToLong(count -> Math.max(0, count - 1)).sum();
    return later > SHARED_BINS * Arrays.stream(counts).asLongStream().sum()
        ? 2 * Arrays.stream(counts).max().orElseThrow()
        : 1;
  }

  private int[] choose(
      Bins bins,
      Stretch stretch,
      int cell,
      double share,
      SplittableRandom random,
      IntStream.Builder allCounts,
      DoubleStream.Builder allWeights) {
    IntStream.Builder chosen = IntStream.builder();
    int[] spikes = stretch.spikes()[cell];
    int burst = (int) Math.ceil(BURST_MILLISECONDS / bins.milliseconds());
    int next = 0;
    int last = -burst - 1;
    // One bin is drawn from each unit of summed probability, which is steadier than a draw for
    // each.
    double sum = 0;
    double due = random.nextDouble();
    for (int frame = 0; frame < stretch.frames(); frame++) {
      if (stretch.missing()[cell].get(frame)) {
        continue;
      }
      double usual =
          (BY_RATE * stretch.rates()[cell][frame] + BY_MEAN * means[cell]) / basis.perFrame;
      for (int bin = frame * basis.perFrame; bin < (frame + 1) * basis.perFrame; bin++) {
        int count = 0;
        for (; next < spikes.length && spikes[next] <= bin; next++) {
          count += spikes[next] == bin ? 1 : 0;
        }
        double chance = count > 0 ? 1 : usual + (bin - last <= burst ? 2.0 / (3 + bin - last) : 0);
        boolean keep;
        if (chance >= 1) {
          keep = share == 1 || random.nextDouble() < share;
        } else {
          sum += share * chance;
          keep = sum > due;
          due = keep ? Math.floor(due) + 1 + random.nextDouble() : due;
        }
        if (keep) {
          chosen.add(bin);
          allCounts.add(count);
          allWeights.add(1 / Math.min(1, chance));
        }
        last = count > 0 ? bin : last;
      }
    }
    return chosen.build().toArray();
  }

  /**
   * Adds columns that are read off some cell's past.
   *
   * @return their numbers
   */
  int[] add(int cell, int traces, int width, BiConsumer<Past, float[]> read) {
    return add(stretch -> new Past(basis, traces, stretch, cell, means[cell]), width, read);
  }

  /** The columns of the cell's own inputs as the control sees them, see {@link Past#blind}. */
  int[] blindInputs(int cell) {
    return stretches.stream().allMatch(stretch -> stretch.missing()[cell].isEmpty())
        ? IntStream.range(0, Past.INPUTS).toArray()
        : add(stretch -> Past.blind(basis, stretch, cell, means[cell]), Past.INPUTS, Past::inputs);
  }

  private int[] add(Function<Stretch, Past> start, int width, BiConsumer<Past, float[]> read) {
    float[][][] added = new float[width][counts.length][length];
    float[] values = new float[width];
    int block = 0;
    int row = 0;
    for (int s = 0; s < stretches.size(); s++) {
      Past past = start.apply(stretches.get(s));
      for (int bin : kept.get(s)) {
        past.replayTo(bin);
        read.accept(past, values);
        for (int k = 0; k < width; k++) {
          added[k][block][row] = values[k];
        }
        if (++row == length) {
          row = 0;
          block++;
        }
      }
    }
    columns.addAll(Arrays.asList(added));
    return IntStream.range(columns.size() - width, columns.size()).toArray();
  }

  int blocks() {
    return counts.length;
  }

  int blockLength() {
    return length;
  }

  /** Some columns in one block, by column and row. They are not copied. */
  float[][] block(int block, int[] wanted) {
    float[][] own = new float[wanted.length][];
    Arrays.setAll(own, k -> columns.get(wanted[k])[block]);
    return own;
  }

  /** Those in its rows. */
  double spikes() {
    return Arrays.stream(counts).mapToDouble(FloatLoops::sum).sum();
  }
}
