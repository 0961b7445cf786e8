package org.retigraph.pipeline.run;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.explain.Insights;
import org.retigraph.pipeline.fit.FoldJob;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.fit.Method;
import org.retigraph.pipeline.fit.Trained;
import org.retigraph.pipeline.saved.Learned;
import org.retigraph.pipeline.support.Digest;
import org.retigraph.pipeline.support.Journal;
import org.retigraph.pipeline.support.Parallel;
import org.retigraph.pipeline.support.Progress;

/**
 * Runs jobs side by side, each through the cache, and hands out their results in the same order.
 */
public final class Fitting {
  private final Iterator<FoldResult> folds;
  private final Iterator<Learned> finalModels;
  private final Journal journal;

  private Fitting(List<FoldResult> folds, List<Learned> finalModels, Journal journal) {
    this.folds = folds.iterator();
    this.finalModels = finalModels.iterator();
    this.journal = journal;
  }

  /** Both kinds share the threads, the longer ones first, so that no core waits for the last. */
  static Fitting run(List<FoldJob> foldJobs, List<FoldJob> finalJobs, Resources resources) {
    List<FoldJob> jobs = Stream.concat(finalJobs.stream(), foldJobs.stream()).toList();
    Journal journal = resources.journal();
    Progress.Task task = resources.progress().start("Fitting", jobs.size());
    int threads =
        Parallel.affordable(
            resources.threads(), jobs.stream().mapToLong(FoldJob::bytes).max().orElse(0));
    Function<Integer, Record> work =
        k -> {
          FoldJob job = jobs.get(k);
          Record result =
              k < finalJobs.size()
                  ? learn(job, resources)
                  : resources.cache().computeIfAbsent(job.key(), journal, job::run);
          task.advance(1);
          return result;
        };
    List<Record> results =
        journal.timed(
            "fit",
            () -> Parallel.map(IntStream.range(0, jobs.size()).boxed().toList(), threads, work));
    return new Fitting(
        results.stream().skip(finalJobs.size()).map(FoldResult.class::cast).toList(),
        results.stream().limit(finalJobs.size()).map(Learned.class::cast).toList(),
        journal);
  }

  private static Learned learn(FoldJob job, Resources resources) {
    Cache.Key<Learned> key =
        new Cache.Key<>(
            "final models",
            Learned.class,
            new Digest().add("final", job.digest()).add(job.folds().gap()).hex());
    return resources
        .cache()
        .computeIfAbsent(
            key,
            resources.journal(),
            () -> {
              Trained trained = job.train();
              return Learned.of(
                  trained, new Insights(trained, job.data(), job.folds().gap()).find());
            });
  }

  /** The next model of all frames, which is this entry's; notes where it falls short. */
  Learned nextFinalModel(Entry entry) {
    Learned learned = finalModels.next();
    noteShortfall(entry.title() + ", on all frames", learned.report().stream().toList(), journal);
    return learned;
  }

  /** The next results of folds, which are this entry's; notes where they fall short. */
  List<FoldResult> nextFolds(Entry entry) {
    List<FoldResult> own = entry.problem().folds().stream().map(fold -> folds.next()).toList();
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
