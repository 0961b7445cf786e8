package org.retigraph.pipeline.features;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How features are made from a movie.
 *
 * @param settings the extractor and its settings, by the keys of an experiment; empty if unknown
 * @param sha256 the checksums of the files that the settings name, by key
 */
public record Recipe(Map<String, String> settings, Map<String, String> sha256) {
  public static final Recipe UNKNOWN = new Recipe(Map.of(), Map.of());

  public Recipe {
    settings = new TreeMap<>(settings);
    sha256 = new TreeMap<>(sha256);
  }

  public boolean known() {
    return !settings.isEmpty();
  }

  /**
   * The first key on which two known recipes differ. Files count by content, and decoders agree.
   */
  public Optional<String> differenceFrom(Recipe other) {
    if (!known() || !other.known()) {
      return Optional.empty();
    }
    return settings.keySet().stream()
        .filter(
            key ->
                !key.equals("movie.decoder")
                    && !key.equals("movie.range")
                    && !Objects.equals(valueOf(key), other.valueOf(key)))
        .findFirst();
  }

  private @Nullable String valueOf(String key) {
    return sha256.getOrDefault(key, settings.get(key));
  }
}
