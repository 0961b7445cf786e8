package org.retigraph.pipeline.cache;

import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.RunLog;

/** What one run works with. None of it changes a result. */
public record Resources(int threads, Cache cache, Progress progress, RunLog log) {}
