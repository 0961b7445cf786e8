package org.retigraph.pipeline.experiment;

import java.util.List;
import java.util.stream.Stream;
import org.retigraph.pipeline.cache.Cache;

/**
 * Other machines that do units of work ahead of a run and leave the results in its cache. The run
 * then finds them there, and does whatever is still missing itself, so a cluster changes no result.
 *
 * <p>Units are named by their cache keys, in an order that any machine gets from the experiments.
 */
public interface Cluster {
  /** No other machines: local threads do everything. */
  Cluster NONE =
      new Cluster() {
        @Override
        public void extract(Experiment experiment, Stream<Cache.Key<?>> chunks) {}

        @Override
        public void fit(List<Experiment> experiments, Stream<Cache.Key<?>> fits) {}
      };

  /** Fills the cache with the chunks of an experiment's features. */
  void extract(Experiment experiment, Stream<Cache.Key<?>> chunks);

  /** Fills the cache with the fits of experiments that are compared, whose features are in it. */
  void fit(List<Experiment> experiments, Stream<Cache.Key<?>> fits);
}
