package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.input.movie.Colour;
import org.retigraph.pipeline.util.settings.Values;

/**
 * How features are made from a movie.
 *
 * @param settings the extractor and its settings, by the keys of an experiment; empty if unknown
 * @param sha256 the checksums of the files that the settings name, by key
 * @param stills whether each frame is an image on its own
 */
public record Recipe(Map<String, String> settings, Map<String, String> sha256, boolean stills) {
  public static final Recipe UNKNOWN = new Recipe(Map.of(), Map.of(), false);

  public Recipe {
    settings = new TreeMap<>(settings);
    // A recipe that says nothing of colour, a crop or checks was written before there were any.
    if (settings.containsKey("movie.range")) {
      settings.putIfAbsent("movie.colour", Colour.GREY.toString());
      settings.putIfAbsent("movie.crop", Values.AUTO);
      settings.putIfAbsent("movie.shrink", "1");
    }
    if (settings.containsKey("pixels.size")) {
      settings.putIfAbsent("pixels.checks", Values.AUTO);
    }
    // One that says nothing of an extractor's preset was written before it had a local one.
    for (String extractor : List.of("sift", "sift3d")) {
      if (settings.keySet().stream().anyMatch(key -> key.startsWith(extractor + "."))) {
        settings.putIfAbsent(extractor + ".preset", "default");
      }
    }
    sha256 = new TreeMap<>(sha256);
  }

  /** The same, but for the grey range, which an 8-bit movie brings along. */
  public Recipe forAnyRange() {
    Map<String, String> rest = new TreeMap<>(settings);
    rest.remove("movie.range");
    return new Recipe(rest, sha256, stills);
  }

  public boolean known() {
    return !settings.isEmpty();
  }

  /**
   * The first key on which two known recipes differ. Files count by content, and decoders agree. A
   * key that only one has is newer than the other, and matters only under a preset that the other
   * lacks.
   */
  public Optional<String> differenceFrom(Recipe other) {
    if (!known() || !other.known()) {
      return Optional.empty();
    }
    if (stills != other.stills) {
      return Optional.of("images");
    }
    return settings.keySet().stream()
        .filter(other.settings::containsKey)
        .filter(
            key ->
                !key.equals("movie.decoder") && !Objects.equals(valueOf(key), other.valueOf(key)))
        .findFirst();
  }

  private @Nullable String valueOf(String key) {
    return sha256.getOrDefault(key, settings.get(key));
  }
}
