package org.retigraph.model.trains;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.FloatLoops;

/**
 * Simulated refractory, bursting cells under a shared stimulus, with linear filters under an
 * exponential. So they are not of the family that is fitted.
 *
 * @param stretch its rates are as a rate model's might be: by frame, and with an error that cells
 *     share
 * @param edges as (from, to)
 */
record SimulatedNetwork(Stretch stretch, Set<List<Integer>> edges) {
  static final Bins BINS = new Bins(8, 1000 / 60.0 / 8);
  private static final int LAGS = 32;

  static SimulatedNetwork of(int cells, int inputsEach, int seconds, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int frames = 60 * seconds;
    double[][] signals = new double[4][frames];
    for (double[] signal : signals) {
      for (int t = 1; t < frames; t++) {
        signal[t] = 0.7 * signal[t - 1] + 0.71 * random.nextGaussian();
      }
    }
    double[][] strengths = new double[cells][cells];
    Set<List<Integer>> edges = new HashSet<>();
    for (int to = 0; to < cells; to++) {
      while (edges.size() < inputsEach * (to + 1)) {
        int from = random.nextInt(cells);
        if (from != to && !edges.contains(List.of(to, from)) && edges.add(List.of(from, to))) {
          strengths[from][to] = random.nextInt(4) == 0 ? -1.2 : random.nextDouble(0.5, 0.9);
        }
      }
    }
    float[][] rates = new float[cells][frames];
    double[][] drives = new double[cells][frames];
    for (int cell = 0; cell < cells; cell++) {
      for (int t = 0; t < frames; t++) {
        double seen = (cell % 2 == 0 ? 0.8 : -0.8) * signals[cell % 3][t];
        rates[cell][t] = (float) Math.exp(seen);
        drives[cell][t] = Math.log(0.012) + seen + 0.15 * signals[3][t];
      }
    }
    int[][] spikes = fire(drives, strengths, random);
    for (int cell = 0; cell < cells; cell++) {
      float[] own = rates[cell];
      double sum = IntStream.range(0, frames).mapToDouble(t -> own[t]).sum();
      FloatLoops.scale(own, (float) (spikes[cell].length / sum));
    }
    return new SimulatedNetwork(Stretch.observed(rates, spikes), edges);
  }

  private static int[][] fire(double[][] drives, double[][] strengths, SplittableRandom random) {
    int cells = drives.length;
    double[][] ahead = new double[cells][LAGS];
    IntStream.Builder[] spikes = new IntStream.Builder[cells];
    Arrays.setAll(spikes, cell -> IntStream.builder());
    for (int bin = 0; bin < drives[0].length * BINS.perFrame(); bin++) {
      for (int cell = 0; cell < cells; cell++) {
        double chance = Math.exp(drives[cell][bin / BINS.perFrame()] + ahead[cell][bin % LAGS]);
        ahead[cell][bin % LAGS] = 0;
        if (random.nextDouble() < chance) {
          spikes[cell].add(bin);
          for (int lag = 1; lag < LAGS; lag++) {
            int at = (bin + lag) % LAGS;
            ahead[cell][at] += lag == 1 ? -8 : lag < 5 ? 1.5 : -0.5 * Math.exp(-(lag - 5) / 15.0);
            double shape = lag / 2.0 * Math.exp(1 - lag / 2.0);
            for (int to = 0; to < cells; to++) {
              ahead[to][at] += strengths[cell][to] * shape;
            }
          }
        }
      }
    }
    return Arrays.stream(spikes).map(own -> own.build().toArray()).toArray(int[][]::new);
  }

  double[] means() {
    return Arrays.stream(stretch.spikes())
        .mapToDouble(own -> (double) own.length / stretch.frames())
        .toArray();
  }

  TrainModel fit() {
    return TrainFitter.fit(BINS, List.of(stretch), means(), 1, done -> {});
  }
}
