package org.retigraph.pipeline.stage.train;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.retigraph.model.SolverReport;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.util.RunLog;

/**
 * How one training went.
 *
 * @param choice the settings, or the shape, that inner validation chose
 * @param innerScore their score inside the training frames; NaN if nothing was chosen
 * @param guessed as {@link Tuning.Tuned#guessed()}
 * @param importance as {@link Loadings#importance()}; empty if the model has no directions
 * @param unfitted the outputs that had too few spikes to be fitted, ascending
 */
public record TrainingSummary(
    String choice,
    double innerScore,
    boolean guessed,
    Optional<SolverReport> report,
    double[] importance,
    int[] unfitted,
    double seconds) {

  /** That of a prediction that took no training. */
  public static final TrainingSummary NONE = of("", Double.NaN, new int[0], 0);

  /** That of a model with neither a solver nor directions. */
  public static TrainingSummary of(
      String choice, double innerScore, int[] unfitted, double seconds) {
    return new TrainingSummary(
        choice, innerScore, false, Optional.empty(), new double[0], unfitted, seconds);
  }

  /** The same, with the time since a reading of {@link System#nanoTime()} added. */
  public TrainingSummary plusTimeSince(long start) {
    return new TrainingSummary(
        choice,
        innerScore,
        guessed,
        report,
        importance,
        unfitted,
        seconds + (System.nanoTime() - start) / 1e9);
  }

  /** Tells the user where some fits of one model did less than they should. */
  public static void warn(String title, List<TrainingSummary> fits, RunLog log) {
    List<SolverReport> reports = fits.stream().flatMap(fit -> fit.report.stream()).toList();
    DoubleSummaryStatistics gaps =
        reports.stream()
            .filter(report -> !report.converged())
            .mapToDouble(SolverReport::gap)
            .summaryStatistics();
    if (gaps.getCount() > 0) {
      log.note(
          String.format(
              Locale.ROOT,
              "%s: the solver stopped short of its tolerance in %d of %d fits, with a gap of up to"
                  + " %.2f %%.",
              title,
              gaps.getCount(),
              reports.size(),
              100 * gaps.getMax()));
    }
    if (fits.stream().anyMatch(TrainingSummary::guessed)) {
      log.note(
          "Some fits had too few frames or events to tune on, and used the middle of each range of"
              + " settings.");
    }
  }
}
