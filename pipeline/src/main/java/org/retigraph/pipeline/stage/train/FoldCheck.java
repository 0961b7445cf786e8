package org.retigraph.pipeline.stage.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.SplitTarget;

/**
 * Holds the rate model of all frames to what its folds achieved, cell by cell. Verdicts come from
 * the folds, but that model is a fit of its own, which can miss a cell or fall back on mean rates.
 *
 * <p>It is scored on the frames that the folds held out. It was trained on those, so it should do
 * better there than the folds did. Where it does not, the best fold's model stands in for it.
 */
public final class FoldCheck {
  /** A cell is kept if the model reaches this share of the folds' held-out gain. */
  private static final double LEAST_SHARE = 0.9;

  /**
   * In bits, the folds' gain from which a cell is defended. Chance reaches it one time in eight at
   * most, and a verdict needs more.
   */
  private static final double LEAST_GAIN = 3;

  /** Frames that are predicted at once, which bounds the memory for many cells. */
  private static final int BLOCK = 4096;

  private final RateJob job;
  private final List<PopulationFit> folds;
  private final List<Response> scored;
  private final double[] means;

  /** The first frame of each stimulus. */
  private final int[] firstFrames;

  private FoldCheck(PopulationFit whole, List<PopulationFit> folds, List<Response> scored) {
    job = whole.job();
    this.folds = folds;
    this.scored = scored;
    means = whole.predictor().model().meanRates();
    firstFrames =
        job.population().spikes().trials().stream()
            .mapToInt(SpikeRaster.Trial::firstFrame)
            .distinct()
            .toArray();
  }

  /**
   * The fit of all frames, with stand-ins for the cells that it lost.
   *
   * @param all a combination's fits, of which any on all frames is passed over
   */
  public static PopulationFit mended(
      PopulationFit whole, List<PopulationFit> all, SplitTarget target) {
    CrossValidation design = whole.job().crossValidation();
    List<PopulationFit> folds =
        all.stream().filter(fit -> !design.trainsOnAll(fit.job().fold())).toList();
    if (folds.isEmpty() || !design.protocol().holdsOut()) {
      return whole;
    }
    RatePredictor own = whole.predictor();
    List<RatePredictor.StandIn> standIns =
        new FoldCheck(whole, folds, target.scored()).standIns(own);
    return standIns.isEmpty()
        ? whole
        : whole.with(new RatePredictor(own.transforms(), own.model(), standIns));
  }

  private List<RatePredictor.StandIn> standIns(RatePredictor whole) {
    Gains heldOut = gains(this::heldOutRates);
    Gains own = gains(whole);
    int[] all = Rows.all(means.length);
    // Weak cells can be predicted together though none is on its own, and so be lost together.
    boolean allLost = heldOut.lostIn(own, all);
    int[] lost = Arrays.stream(all).filter(cell -> allLost || heldOut.lostIn(own, cell)).toArray();
    if (lost.length == 0) {
      return List.of();
    }
    List<RatePredictor> predictors = folds.stream().map(PopulationFit::predictor).toList();
    List<Gains> each = predictors.stream().map(this::gains).toList();
    Map<Integer, List<Integer>> byFold = new TreeMap<>();
    for (int cell : lost) {
      // A model that keeps the cell on every stimulus comes before one that gains more on some.
      Comparator<Gains> merit =
          Comparator.comparing((Gains gains) -> !heldOut.lostIn(gains, cell))
              .thenComparingDouble(gains -> gains.total(cell));
      int best = each.indexOf(Collections.max(each, merit));
      if (merit.compare(each.get(best), own) > 0) {
        byFold.computeIfAbsent(best, unused -> new ArrayList<>()).add(cell);
      }
    }
    return byFold.entrySet().stream()
        .map(
            cells ->
                new RatePredictor.StandIn(
                    cells.getValue().stream().mapToInt(cell -> cell).toArray(),
                    predictors.get(cells.getKey())))
        .toList();
  }

  /** Every cell's rates in a part of one of a fold's test sets. */
  private interface Rates {
    float[][] of(PopulationFit fit, int set, int from, int to);
  }

  private float[][] heldOutRates(PopulationFit fit, int set, int from, int to) {
    return IntStream.range(0, means.length)
        .mapToObj(cell -> fit.rates(set, cell, from, to))
        .toArray(float[][]::new);
  }

  private Gains gains(RatePredictor predictor) {
    Dataset data = Dataset.of(job.features());
    return gains(
        (fit, set, from, to) ->
            predictor.rates(data, Arrays.copyOfRange(fit.job().fold().tests().get(set), from, to)));
  }

  private Gains gains(Rates rates) {
    Gains gains = new Gains(new double[means.length][firstFrames.length]);
    for (PopulationFit fit : folds) {
      SpikeRaster spikes = Combination.population(scored.get(fit.job().number())).spikes();
      List<SpikeRaster.Trial> trials = spikes.trials().stream().filter(spikes::inUse).toList();
      List<int[]> tests = fit.job().fold().tests();
      for (int set = 0; set < tests.size(); set++) {
        for (int from = 0; from < tests.get(set).length; from += BLOCK) {
          int to = Math.min(tests.get(set).length, from + BLOCK);
          int[] frames = Arrays.copyOfRange(tests.get(set), from, to);
          float[][] predicted = rates.of(fit, set, from, to);
          for (int cell = 0; cell < means.length; cell++) {
            add(trials, cell, frames, predicted[cell], gains.byStimulus[cell]);
          }
        }
      }
    }
    return gains;
  }

  private void add(
      List<SpikeRaster.Trial> trials, int cell, int[] frames, float[] rates, double[] gains) {
    for (SpikeRaster.Trial trial : trials) {
      int stimulus = Arrays.binarySearch(firstFrames, trial.firstFrame());
      short[] counts = trial.counts()[job.population().cells()[cell]];
      for (int i = 0; i < frames.length; i++) {
        int count =
            trial.holds(frames[i]) ? counts[frames[i] - trial.firstFrame()] : SpikeCounts.MISSING;
        if (count != SpikeCounts.MISSING) {
          gains[stimulus] += PoissonGain.bits(count, 1, rates[i], (float) means[cell]);
        }
      }
    }
  }

  /** Bits over the mean rate, by cell and stimulus. */
  private record Gains(double[][] byStimulus) {
    double total(int... cells) {
      return Arrays.stream(summed(cells)).sum();
    }

    private double[] summed(int[] cells) {
      double[] sums = new double[byStimulus[0].length];
      Arrays.stream(cells).forEach(cell -> Dense.addScaled(sums, 1, byStimulus[cell]));
      return sums;
    }

    /** Whether other gains fall short of some cells' gain on a stimulus that predicts them. */
    boolean lostIn(Gains other, int... cells) {
      double[] own = summed(cells);
      double[] others = other.summed(cells);
      return IntStream.range(0, own.length)
          .anyMatch(k -> own[k] > LEAST_GAIN && others[k] < LEAST_SHARE * own[k]);
    }
  }
}
