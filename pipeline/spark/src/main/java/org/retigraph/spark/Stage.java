package org.retigraph.spark;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Plan;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.train.Job;

/** A kind of work. Its units are listed in the same order on every machine. */
enum Stage {
  /** One unit for each chunk of each extractor, in the order that reading allows. */
  EXTRACT("Extracting on Spark") {
    @Override
    Work open(List<Experiment> experiments, Resources resources) {
      List<FeatureSet.Job> jobs =
          new Opener(resources)
              .stimuli(experiments.get(0)).featureSets().stream()
                  .flatMap(FeatureSet::jobs)
                  .toList();
      return new Work(
          jobs.stream().<Cache.Key<?>>map(FeatureSet.Job::key).toList(),
          positions -> extract(positions.stream().map(jobs::get).toList()));
    }
  },

  /** One unit for each fold of each model. */
  FIT("Fitting on Spark") {
    @Override
    Work open(List<Experiment> experiments, Resources resources) {
      List<Job> jobs = Plan.jobs(Pipeline.plan(experiments, resources));
      return new Work(
          jobs.stream().<Cache.Key<?>>map(Job::key).toList(),
          positions ->
              positions.forEach(k -> jobs.get(k).fit(new SharedWork(), share -> {}, resources)));
    }
  };

  /**
   * Units of work, known by their positions from 0. Safe to use from several threads.
   *
   * @param keys where the cache keeps each unit's result
   * @param run does the units at some ascending positions, and leaves their results in the cache
   */
  record Work(List<Cache.Key<?>> keys, Consumer<List<Integer>> run) {}

  private final String label;

  Stage(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** Reads the experiments' inputs. */
  abstract Work open(List<Experiment> experiments, Resources resources);

  /** Each extractor reads the movie once for all its chunks. */
  private static void extract(List<FeatureSet.Job> jobs) {
    for (List<FeatureSet.Job> own :
        jobs.stream().collect(Collectors.groupingBy(job -> job.source().fingerprint())).values()) {
      own.get(0).source().extract(own.stream().map(FeatureSet.Job::chunk).toList(), chunk -> {});
    }
  }
}
