package org.retigraph.pipeline.input.spikes;

import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Moves counts to the frames of a movie that was resampled to another rate. */
public final class Recounting {
  private Recounting() {}

  /** Takes counts by frame, and the rate of those frames. */
  public static Spikes of(Source source, SpikeCounts counts, FrameRate rate, RunLog log) {
    return RebinnedSpikes.of(source, counts, rate, Timing.of(SpikeSettings.DEFAULT), log);
  }
}
