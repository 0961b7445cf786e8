package org.retigraph.extractors;

/**
 * A named way to make features, found by {@link java.util.ServiceLoader}. Constructing a provider
 * must be cheap and load no native library.
 *
 * @param <S> a public record that checks itself; its component {@code fooBar} is the setting {@code
 *     NAME.foo-bar}. Components may be {@code int}, {@code long}, {@code double}, {@code boolean},
 *     {@code String}, {@code Path}, enums, types with a static {@code parse(String)} that undoes
 *     their {@code toString()}, or an {@code Optional} of one of these.
 */
public interface ExtractorProvider<S extends Record> {
  /** The name that users give to {@code --extractor}: lower-case letters, digits and hyphens. */
  String name();

  /** One line for {@code retigraph list}. */
  String description();

  S defaults();

  /** Raise this whenever the same settings would give other vectors, so that caches are renewed. */
  default int version() {
    return 1;
  }

  /**
   * Builds the extractor for frames of one size.
   *
   * @throws InputException if the frames are too small, or a file that it needs is unusable
   */
  Extractor create(S settings, FrameSize size);
}
