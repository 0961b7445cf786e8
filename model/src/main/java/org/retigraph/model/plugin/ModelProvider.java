package org.retigraph.model.plugin;

import java.util.Map;

/**
 * A kind of model, which users name in {@code --model}. Creating a trainer must be cheap and load
 * no native library.
 *
 * @param <S> a public record that checks itself; its component {@code fooBar} is the setting {@code
 *     GROUP.foo-bar}
 */
public interface ModelProvider<S extends Record> extends Provider {
  /** The prefix of its settings; providers that share a prefix share the record too. */
  default String group() {
    return name();
  }

  S defaults();

  /**
   * The defaults that it wants for its features: {@code extractor} and that extractor's settings,
   * as users write them. They fill in only what the user has not chosen.
   */
  default Map<String, String> featureDefaults() {
    return Map.of();
  }

  /** Whether it standardises its inputs itself, so that a last such transform is left out. */
  default boolean standardises() {
    return false;
  }
}
