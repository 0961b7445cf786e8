package org.retigraph.extractors;

import java.util.List;
import java.util.Optional;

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
   * What to try when models on these features score no better than chance, in whole sentences for
   * the user. Empty if no other settings are likelier to work.
   */
  default Optional<String> adviceAtChance(S settings) {
    return Optional.empty();
  }

  /**
   * Builds the extractor for frames of one size.
   *
   * @throws InputException if the frames are too small, or a file that it needs is unusable
   */
  Extractor create(S settings, FrameSize size);

  /**
   * Builds the extractor for frames with these colour planes. Unless a provider knows better, each
   * plane is described on its own as a grey movie, and the vectors are joined. Descriptors of
   * keypoints stay grey, as each plane would have other keypoints.
   */
  default Extractor create(S settings, FrameSize size, List<String> planes) {
    Extractor grey = create(settings, size);
    return planes.size() == 1
            || grey.layout().features().stream().anyMatch(feature -> feature.cell() != null)
        ? grey
        : new EachPlane(name(), grey, planes);
  }

  /**
   * Builds the extractor for frames that are cropped or shrunk first. Only a provider whose
   * settings count the whole movie's pixels need know of that.
   */
  default Extractor create(S settings, View view, List<String> planes) {
    return ViewedExtractor.of(view, create(settings, view.size(), planes));
  }
}
