package org.retigraph.model.rate;

import org.retigraph.model.plugin.Provider;

/**
 * A kind of firing-rate model, which users name in {@code --model}. Creating a trainer must be
 * cheap and load no native library.
 *
 * @param <S> a public record that checks itself; its component {@code fooBar} is the setting {@code
 *     GROUP.foo-bar}
 */
public interface RateTrainerProvider<S extends Record> extends Provider {

  /** The prefix of its settings; providers that share a prefix share the record too. */
  default String group() {
    return name();
  }

  S defaults();

  RateTrainer create(S settings);
}
