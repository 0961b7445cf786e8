package org.retigraph.spark;

import java.util.List;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.RateJob;

/** The fits of experiments that are compared. */
record FitWork(List<Job> jobs, Resources resources) implements Work {
  @Override
  public int count() {
    return jobs.size();
  }

  @Override
  public Cache.Key<?> key(int position) {
    return jobs.get(position).key();
  }

  @Override
  public void run(List<Integer> positions) {
    for (int position : positions) {
      if (jobs.get(position) instanceof RateJob rates) {
        Pipeline.fit(rates, share -> {}, resources);
      } else {
        Pipeline.fit((FoldJob) jobs.get(position), new SharedWork(), resources);
      }
    }
  }
}
