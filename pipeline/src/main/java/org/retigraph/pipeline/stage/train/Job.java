package org.retigraph.pipeline.stage.train;

import org.retigraph.pipeline.cache.Cache;

/** One unit of training, which any machine can do and leave in the cache. */
public sealed interface Job permits FoldJob, RateJob {
  /** Where the cache keeps its result. */
  Cache.Key<?> key();

  /** Roughly the heap that it holds while it runs. The features are not part of that. */
  long bytes();
}
