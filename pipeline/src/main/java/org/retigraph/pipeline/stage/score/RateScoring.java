package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.CombinationFits;

/** Scores firing rates: each cell, and all of them together. */
final class RateScoring {
  /** These many cells are enough to choose the clock's time scale. */
  private static final int CLOCK_CELLS = 16;

  /** Cells are scored this many at a time, so that their resamples are never all in memory. */
  private static final int BATCH = 64;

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
  private final RateTally tally;

  /** One for each fold; none if the frames have no time. */
  private final List<RateClock> clocks;

  RateScoring(List<CombinationFits> fits, Bootstrap bootstrap, int threads) {
    this.fits = fits;

    target = fits.get(0).combination().target();
    population = (SpikeRates) target.whole();
    tally = RateTally.of(target.folds(), bootstrap);
    CrossValidation crossValidation = fits.get(0).combination().crossValidation();
    List<CellCounts> some =
        Arrays.stream(Rows.thinned(population.cells(), CLOCK_CELLS))
            .mapToObj(cell -> CellCounts.of(population.spikes(), cell))
            .toList();
    clocks =
        Clock.timeOf(crossValidation, bootstrap.stimulus())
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
        TargetResult.of(
            named,
            fits,
            Collections.nCopies(fits.size(), List.of()),
            scores,
            controls,
            tally.bootstrap().stimulus());
    return result.judged(
        result.models().stream()
            .map(model -> unfitted.test(model.fits()) ? Judgement.UNDECIDABLE : model.judgement())
            .toList());
  }

  private Totals totals(int position) {
    Map<SpikeRaster, CellCounts> known = new HashMap<>();
    List<CellCounts> trained =
        CellCounts.byFold(target.responses(), population.cells()[position], known);
    List<CellCounts> cell = CellCounts.byFold(target.scored(), population.cells()[position], known);
    double[] means = new double[trained.size()];
    Arrays.setAll(means, k -> trained.get(k).meanRate(target.folds().get(k).train()));
    Map<String, RateTotals> controls = new LinkedHashMap<>();
    if (!clocks.isEmpty()) {
      controls.put(
          TargetResult.CLOCK,
          tally.totals(
              cell,
              means,
              set ->
                  clocks
                      .get(set.fold())
                      .rates(
                          trained.get(set.fold()),
                          target.folds().get(set.fold()).train(),
                          set.frames())));
    }
    controls.put(
        TargetResult.MEAN_RATE,
        tally.totals(
            cell,
            means,
            set -> Arrays.stream(set.frames()).mapToDouble(frame -> means[set.fold()]).toArray()));
    tally.ceiling(cell, means).ifPresent(own -> controls.put(TargetResult.CEILING, own));
    return new Totals(
        fits.stream()
            .map(
                fit ->
                    tally.totals(
                        cell,
                        means,
                        set ->
                            Rows.pick(
                                fit.rates().get(set.fold()).rates(set.number(), position),
                                set.positions())))
            .toList(),
        controls);
  }
}
