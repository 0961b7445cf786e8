package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.Locale;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.util.RunLog;

/** Tells the user where training did less than it should. */
public final class TrainingWarnings {
  private TrainingWarnings() {}

  public static void guessed(boolean guessed, RunLog log) {
    if (guessed) {
      log.note(
          "Some fits had too few frames or events to tune on, and used the middle of each range of"
              + " settings.");
    }
  }

  public static void stoppedShort(String title, List<SolverReport> reports, RunLog log) {
    double[] gaps =
        reports.stream()
            .filter(report -> !report.converged())
            .mapToDouble(SolverReport::gap)
            .sorted()
            .toArray();
    if (gaps.length > 0) {
      log.note(
          String.format(
              Locale.ROOT,
              "%s: the solver stopped short of its tolerance in %d of %d fits, with a gap of up to"
                  + " %.2f %%.",
              title,
              gaps.length,
              reports.size(),
              100 * gaps[gaps.length - 1]));
    }
  }
}
