package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.fit.FoldJob;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.protocol.Folds;
import org.retigraph.pipeline.support.Journal;
import org.retigraph.pipeline.support.Parallel;
import org.retigraph.pipeline.support.Progress;

/** Runs folds' jobs side by side, each through the cache. */
final class Fitting {
  private Fitting() {}

  /** For each entry, its folds' results. */
  static List<List<FoldResult>> run(List<Entry> entries, Folds folds, Resources resources) {
    List<FoldJob> jobs = entries.stream().flatMap(entry -> entry.jobs(folds).stream()).toList();
    Iterator<FoldResult> results =
        each(
                jobs,
                "Fitting",
                resources,
                job -> resources.cache().computeIfAbsent(job.key(), resources.journal(), job::run))
            .iterator();
    List<List<FoldResult>> byEntry = new ArrayList<>();
    for (Entry entry : entries) {
      List<FoldResult> own = entry.problem().folds().stream().map(fold -> results.next()).toList();
      noteShortfall(
          entry.title(),
          own.stream().flatMap(result -> result.report().stream()).toList(),
          resources.journal());
      byEntry.add(own);
    }
    return byEntry;
  }

  static <T> List<T> each(
      List<FoldJob> jobs, String label, Resources resources, Function<FoldJob, T> work) {
    Progress.Task task = resources.progress().start(label, jobs.size());
    int threads =
        Parallel.affordable(
            resources.threads(), jobs.stream().mapToLong(FoldJob::bytes).max().orElse(0));
    return resources
        .journal()
        .timed(
            "fit",
            () ->
                Parallel.map(
                    jobs,
                    threads,
                    job -> {
                      T result = work.apply(job);
                      task.advance(1);
                      return result;
                    }));
  }

  static void noteShortfall(String title, List<SolverReport> reports, Journal journal) {
    double[] gaps =
        reports.stream()
            .filter(report -> !report.converged())
            .mapToDouble(SolverReport::gap)
            .sorted()
            .toArray();
    if (gaps.length > 0) {
      journal.note(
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
