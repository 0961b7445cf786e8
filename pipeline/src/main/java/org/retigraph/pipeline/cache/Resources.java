package org.retigraph.pipeline.cache;

import org.retigraph.pipeline.util.Journal;
import org.retigraph.pipeline.util.Progress;

/** What one run works with. None of it changes a result. */
public record Resources(int threads, Cache cache, Progress progress, Journal journal) {}
