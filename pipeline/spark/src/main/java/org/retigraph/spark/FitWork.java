package org.retigraph.spark;

import java.util.List;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.stage.train.FoldJob;

/** The fits of experiments that are compared. */
record FitWork(List<FoldJob> jobs, Resources resources) implements Work {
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
    positions.stream().map(jobs::get).forEach(job -> Pipeline.fit(job, resources));
  }
}
