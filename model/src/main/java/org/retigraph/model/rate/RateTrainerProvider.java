package org.retigraph.model.rate;

/**
 * A named kind of firing-rate model, found by {@link java.util.ServiceLoader}. Constructing a
 * provider or a trainer must be cheap and load no native library.
 *
 * @param <S> a public record that checks itself; its component {@code fooBar} is the setting {@code
 *     GROUP.foo-bar}
 */
public interface RateTrainerProvider<S extends Record> {
  /** The name that users give to {@code --model}. */
  String name();

  /** The prefix of its settings; providers that share a prefix share the record too. */
  default String group() {
    return name();
  }

  /** One line for {@code retigraph list}. */
  String description();

  S defaults();

  /** Raise this whenever the same input would give other rates, so that caches are renewed. */
  default int version() {
    return 1;
  }

  RateTrainer create(S settings);
}
