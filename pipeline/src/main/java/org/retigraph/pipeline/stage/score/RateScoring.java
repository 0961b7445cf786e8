package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.util.Parallel;

/** Scores firing rates: each cell, and all of them together. */
final class RateScoring {
  /** These many cells are enough to choose the clock's time scale. */
  private static final int CLOCK_CELLS = 16;

  /** Cells are scored this many at a time, so that their resamples are never all in memory. */
  private static final int BATCH = 64;

  /** One test set, with each frame's stretch of the bootstrap. */
  private record TestSet(int fold, int number, int[] frames, int[] stretches) {}

  /** One cell's totals, or several cells': for each model, and for each control by name. */
  private record Totals(List<RateTotals> models, Map<String, RateTotals> controls) {
    Totals plus(Totals other) {
      Map<String, RateTotals> both = new LinkedHashMap<>(controls);
      other.controls.forEach((name, totals) -> both.merge(name, totals, RateTotals::plus));
      return new Totals(
          IntStream.range(0, models.size())
              .mapToObj(m -> models.get(m).plus(other.models.get(m)))
              .toList(),
          both);
    }
  }

  private final List<CombinationFits> fits;
  private final SplitTarget target;
  private final SpikeRates population;
  private final Bootstrap bootstrap;
  private final List<TestSet> sets = new ArrayList<>();

  /** One for each fold; none if the frames have no time. */
  private final List<RateClock> clocks;

  RateScoring(List<CombinationFits> fits, Bootstrap bootstrap, int threads) {
    this.fits = fits;
    this.bootstrap = bootstrap;
    target = fits.get(0).combination().target();
    population = (SpikeRates) target.whole();
    for (int fold = 0; fold < target.folds().size(); fold++) {
      List<int[]> tests = target.folds().get(fold).tests();
      for (int k = 0; k < tests.size(); k++) {
        sets.add(
            new TestSet(
                fold,
                k,
                tests.get(k),
                Arrays.stream(tests.get(k)).map(bootstrap::stretchOf).toArray()));
      }
    }
    CrossValidation crossValidation = fits.get(0).combination().crossValidation();
    List<CellCounts> some =
        Arrays.stream(Rows.thinned(population.cells(), CLOCK_CELLS))
            .mapToObj(cell -> CellCounts.of(population.spikes(), cell))
            .toList();
    clocks =
        crossValidation
            .frameSet()
            .time()
            .map(
                timeline ->
                    Parallel.map(
                        target.folds(),
                        threads,
                        fold -> RateClock.tuned(timeline, crossValidation, fold.train(), some)))
            .orElse(List.of());
  }

  /** The result for all cells, and then one for each. */
  List<TargetResult> score(int threads) {
    List<TargetResult> each = new ArrayList<>();
    Totals all = null;
    int cells = population.cells().length;
    List<String> ids = population.ids();
    for (int first = 0; first < cells; first += BATCH) {
      List<Integer> batch = IntStream.range(first, Math.min(cells, first + BATCH)).boxed().toList();
      for (Totals own : Parallel.map(batch, threads, this::totals)) {
        int cell = each.size();
        each.add(result(target.named("cells:" + ids.get(cell)), own, fit -> silent(fit, cell)));
        all = all == null ? own : all.plus(own);
      }
    }
    List<TargetResult> results = new ArrayList<>();
    results.add(
        result(
            target,
            Objects.requireNonNull(all),
            fit -> IntStream.range(0, cells).allMatch(cell -> silent(fit, cell))));
    results.addAll(TargetResult.allowingForTheirNumber(each));
    return results;
  }

  /** Whether some fold had too few of a cell's spikes to fit it. */
  private static boolean silent(CombinationFits fit, int cell) {
    return fit.rates().stream()
        .anyMatch(fold -> Arrays.binarySearch(fold.summary().silentCells(), cell) >= 0);
  }

  private TargetResult result(
      SplitTarget named, Totals totals, Predicate<CombinationFits> unfitted) {
    Map<String, Score> controls = new LinkedHashMap<>();
    totals.controls().forEach((name, own) -> controls.put(name, own.score()));
    List<Score> scores = totals.models().stream().<Score>map(RateTotals::score).toList();
    TargetResult result =
        TargetResult.of(named, fits, Collections.nCopies(fits.size(), List.of()), scores, controls);
    return result.judged(
        result.models().stream()
            .map(model -> unfitted.test(model.fits()) ? Judgement.UNDECIDABLE : model.judgement())
            .toList());
  }

  private Totals totals(int position) {
    CellCounts cell = CellCounts.of(population.spikes(), population.cells()[position]);
    double[] means =
        target.folds().stream().mapToDouble(fold -> cell.meanRate(fold.train())).toArray();
    Map<String, RateTotals> controls = new LinkedHashMap<>();
    if (!clocks.isEmpty()) {
      controls.put(
          TargetResult.CLOCK,
          totals(
              cell,
              means,
              set ->
                  clocks
                      .get(set.fold())
                      .rates(cell, target.folds().get(set.fold()).train(), set.frames())));
    }
    controls.put(
        TargetResult.MEAN_RATE,
        totals(
            cell,
            means,
            set -> Arrays.stream(set.frames()).mapToDouble(frame -> means[set.fold()]).toArray()));
    ceiling(cell, means).ifPresent(own -> controls.put(TargetResult.CEILING, own));
    return new Totals(
        fits.stream()
            .map(
                fit ->
                    totals(
                        cell,
                        means,
                        set -> fit.rates().get(set.fold()).rates(set.number(), position)))
            .toList(),
        controls);
  }

  private RateTotals totals(CellCounts cell, double[] means, Function<TestSet, double[]> predict) {
    RateSums sums = new RateSums(bootstrap, means.length);
    for (TestSet set : sets) {
      double[] rates = predict.apply(set);
      for (int i = 0; i < rates.length; i++) {
        int frame = set.frames()[i];
        if (cell.observed(frame)) {
          double gain =
              RateSums.gain(
                  cell.used().spikes()[frame],
                  cell.used().trials()[frame],
                  rates[i],
                  means[set.fold()]);
          sums.add(set.fold(), set.stretches()[i], cell, frame, rates[i], gain);
        }
      }
    }
    return sums.totals();
  }

  private Optional<RateTotals> ceiling(CellCounts cell, double[] means) {
    IntPredicate usable = frame -> cell.observed(frame) && cell.repeated(frame);
    int[] frames =
        sets.stream().flatMapToInt(set -> Arrays.stream(set.frames())).filter(usable).toArray();
    if (frames.length == 0) {
      return Optional.empty();
    }
    RateCeiling ceiling = new RateCeiling(cell, frames);
    RateSums sums = new RateSums(bootstrap, means.length);
    for (TestSet set : sets) {
      for (int i = 0; i < set.frames().length; i++) {
        int frame = set.frames()[i];
        if (usable.test(frame)) {
          sums.add(
              set.fold(),
              set.stretches()[i],
              cell,
              frame,
              0,
              ceiling.gain(frame, means[set.fold()]));
        }
      }
    }
    return Optional.of(sums.ceiling());
  }
}
