package org.retigraph.extractors.soenet;

import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;

/** Provides {@link SoeNet}. */
public final class SoeNetProvider implements ExtractorProvider<SoeNetSettings> {
  @Override
  public String name() {
    return "soenet";
  }

  @Override
  public String description() {
    return "SOE-Net: oriented energy in space and time, in up to five layers of fixed filters";
  }

  @Override
  public SoeNetSettings defaults() {
    return new SoeNetSettings(2, SoeNetSettings.Preset.DEFAULT, 1);
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Extractor create(SoeNetSettings settings, FrameSize size) {
    Limits.requireSides(name(), size, Taps.LENGTH);
    return new SoeNet(settings, size);
  }
}
