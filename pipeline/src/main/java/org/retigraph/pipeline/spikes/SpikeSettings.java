package org.retigraph.pipeline.spikes;

/** The {@code spikes.*} settings. */
public record SpikeSettings() {
  public static final SpikeSettings DEFAULT = new SpikeSettings();
}
