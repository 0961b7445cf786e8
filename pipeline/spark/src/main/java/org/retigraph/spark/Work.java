package org.retigraph.spark;

import java.util.List;
import org.retigraph.pipeline.cache.Cache;

/** Units of work, known by their positions from 0. Safe to use from several threads. */
interface Work {
  int count();

  /** Where the cache keeps a unit's result. */
  Cache.Key<?> key(int position);

  /** Does the units at some ascending positions, and leaves their results in the cache. */
  void run(List<Integer> positions);
}
