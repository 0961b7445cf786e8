package org.retigraph.spark;

import java.util.List;
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.train.Job;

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
      jobs.get(position).fit(new SharedWork(), share -> {}, resources);
    }
  }
}
