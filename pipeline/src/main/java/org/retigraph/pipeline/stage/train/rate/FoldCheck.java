package org.retigraph.pipeline.stage.train.rate;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.util.Digest;

/**
 * Holds the rate model of all frames to what its folds achieved, cell by cell. Verdicts come from
 * the folds, but that model is a fit of its own, which can miss a cell or fall back on mean rates.
 *
 * <p>It is scored on the frames that the folds held out. It was trained on those, so it should do
 * better there than the folds did. Where it does not, the best fold's model stands in for it.
 */
final class FoldCheck {
  /** A cell is kept if the model reaches this share of the folds' held-out gain. */
  private static final double LEAST_SHARE = 0.9;

  /**
   * In bits, the folds' gain from which a cell is defended. Chance reaches it one time in eight at
   * most, and a verdict needs more.
   */
  private static final double LEAST_GAIN = 3;

  /** By cell, the position of the fold whose model stands in for it; -1 for none. */
  public record Choice(int[] folds) {}

  private final Job job;
  private final List<FoldResult> folds;
  private final List<Response> scored;
  private final double[] means;

  /** The first frame of each stimulus. */
  private final int[] firstFrames;

  private FoldCheck(Job job, double[] means, List<FoldResult> folds, List<Response> scored) {
    this.job = job;
    this.folds = folds;
    this.scored = scored;
    this.means = means;
    firstFrames =
        job.response().spikes().trials().stream()
            .mapToInt(SpikeRaster.Trial::firstFrame)
            .distinct()
            .toArray();
  }

  /** The fit of all frames, with stand-ins for the cells that it lost. */
  static FoldResult mended(
      RateChain chain,
      FoldResult whole,
      List<FoldResult> folds,
      SplitTarget target,
      Resources resources) {
    if (folds.isEmpty() || !whole.job().crossValidation().protocol().holdsOut()) {
      return whole;
    }
    Digest digest = new Digest().add("fold check", whole.key());
    folds.forEach(fold -> fold.job().fold().tests().forEach(digest.add(fold.key())::add));
    String key = digest.hex();
    RatePredictor own = chain.restore(whole.states());
    int[] chosen =
        resources
            .cache()
            .computeIfAbsent(
                new Cache.Key<>("checks of final models", Choice.class, key),
                resources.log(),
                () -> new FoldCheck(whole.job(), own.means(), folds, target.scored()).choose(own))
            .folds();
    int[] replaced = IntStream.range(0, chosen.length).filter(cell -> chosen[cell] >= 0).toArray();
    if (replaced.length == 0) {
      return whole;
    }
    List<RatePredictor.StandIn> standIns =
        Arrays.stream(Rows.pick(chosen, replaced))
            .distinct()
            .sorted()
            .mapToObj(
                fold ->
                    new RatePredictor.StandIn(
                        Arrays.stream(replaced).filter(cell -> chosen[cell] == fold).toArray(),
                        chain.restore(folds.get(fold).states())))
            .toList();
    TrainingSummary training = whole.training();
    return whole
        .job()
        .predict(
            key,
            TrainingSummary.of(
                training.choice()
                    + "; a fold's model for "
                    + replaced.length
                    + (replaced.length == 1 ? " cell" : " cells"),
                training.innerScore(),
                Arrays.stream(training.unfitted()).filter(cell -> chosen[cell] < 0).toArray(),
                training.seconds()),
            own.with(standIns).states(),
            resources);
  }

  private Choice choose(Predictor whole) {
    Gains heldOut = heldOutGains();
    Gains own = gains(whole);
    int[] all = Rows.all(means.length);
    // Weak cells can be predicted together though none is on its own, and so be lost together.
    boolean allLost = heldOut.lostIn(own, all);
    int[] lost = Arrays.stream(all).filter(cell -> allLost || heldOut.lostIn(own, cell)).toArray();
    List<Gains> each =
        lost.length == 0 ? List.of() : folds.stream().map(fold -> gains(fold.predictor())).toList();
    int[] chosen = new int[means.length];
    Arrays.fill(chosen, -1);
    for (int cell : lost) {
      // A model that keeps the cell on every stimulus comes before one that gains more on some.
      Comparator<Gains> merit =
          Comparator.comparing((Gains gains) -> !heldOut.lostIn(gains, cell))
              .thenComparingDouble(gains -> gains.total(cell));
      int best = each.indexOf(Collections.max(each, merit));
      if (merit.compare(each.get(best), own) > 0) {
        chosen[cell] = best;
      }
    }
    return new Choice(chosen);
  }

  private Gains heldOutGains() {
    Gains gains = new Gains(new double[means.length][firstFrames.length]);
    for (FoldResult fit : folds) {
      List<int[]> tests = fit.job().fold().tests();
      for (int set : Rows.all(tests.size())) {
        add(fit, tests.get(set), cell -> fit.predictions().of(set, cell), gains);
      }
    }
    return gains;
  }

  /** Another model's gains in the same sets, each whole, so that a frame has the same past. */
  private Gains gains(Predictor predictor) {
    Dataset data = job.data();
    Gains gains = new Gains(new double[means.length][firstFrames.length]);
    for (FoldResult fit : folds) {
      for (int[] test : fit.job().fold().tests()) {
        add(fit, test, predictor.predict(data, test), gains);
      }
    }
    return gains;
  }

  private void add(FoldResult fit, int[] frames, IntFunction<double[]> rates, Gains gains) {
    SpikeRaster spikes = scored.get(fit.job().number()).spikes();
    List<SpikeRaster.Trial> trials = spikes.trials().stream().filter(spikes::inUse).toList();
    for (int cell = 0; cell < means.length; cell++) {
      add(trials, cell, frames, rates.apply(cell), gains.byStimulus[cell]);
    }
  }

  private void add(
      List<SpikeRaster.Trial> trials, int cell, int[] frames, double[] rates, double[] gains) {
    for (SpikeRaster.Trial trial : trials) {
      int stimulus = Arrays.binarySearch(firstFrames, trial.firstFrame());
      short[] counts = trial.counts()[job.response().cells()[cell]];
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
