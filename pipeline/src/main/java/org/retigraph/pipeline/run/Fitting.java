package org.retigraph.pipeline.run;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.fit.FoldJob;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.fit.Method;
import org.retigraph.pipeline.support.Journal;
import org.retigraph.pipeline.support.Parallel;
import org.retigraph.pipeline.support.Progress;

/** Runs folds' jobs side by side, each through the cache. */
public final class Fitting {
  private Fitting() {}

  static List<FoldResult> run(List<FoldJob> jobs, Resources resources) {
    return each(
        jobs,
        "Fitting",
        resources,
        job -> resources.cache().computeIfAbsent(job.key(), resources.journal(), job::run));
  }

  /** Takes one entry's results from all, and notes where they fall short. */
  static List<FoldResult> take(Entry entry, Iterator<FoldResult> all, Journal journal) {
    List<FoldResult> own = entry.problem().folds().stream().map(fold -> all.next()).toList();
    noteShortfall(
        entry.title(), own.stream().flatMap(result -> result.report().stream()).toList(), journal);
    noteUntuned(
        entry.method(),
        own.stream()
            .anyMatch(result -> !result.choice().isEmpty() && Double.isNaN(result.innerScore())),
        journal);
    return own;
  }

  public static void noteUntuned(Method method, boolean withoutInnerFolds, Journal journal) {
    if (withoutInnerFolds && method.trainer().candidates().size() > 1) {
      journal.note(
          "Some fits had too few frames or events to tune on, and used the middle of each range of"
              + " settings.");
    }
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

  public static void noteShortfall(String title, List<SolverReport> reports, Journal journal) {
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
