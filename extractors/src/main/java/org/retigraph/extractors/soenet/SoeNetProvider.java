package org.retigraph.extractors.soenet;

import java.util.Optional;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Limits;
import org.retigraph.extractors.local.LocalExtractor;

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
    return 3;
  }

  @Override
  public Extractor create(SoeNetSettings settings, FrameSize size) {
    if (settings.preset() == SoeNetSettings.Preset.LOCAL) {
      return new LocalExtractor(
          name(),
          settings.localGrid(),
          size,
          sampled -> new LocalEnergies(sampled, settings.layer()));
    }
    Limits.requireSides(name(), size, Taps.LENGTH);
    return new SoeNet(settings, size);
  }

  @Override
  public Optional<String> adviceAtChance(SoeNetSettings settings) {
    return settings.preset() == SoeNetSettings.Preset.LOCAL
        ? Optional.empty()
        : Optional.of(LocalExtractor.advice(name(), "sums over most of its 42 frames"));
  }
}
