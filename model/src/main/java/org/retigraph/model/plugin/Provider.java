package org.retigraph.model.plugin;

/**
 * Something that users choose by name, found by {@link java.util.ServiceLoader}. It has a public
 * constructor without arguments, which is cheap and loads no native library. Immutable.
 */
public interface Provider {
  /** What users type: lower-case letters, digits and hyphens. */
  String name();

  /** One line for {@code retigraph list}. */
  String description();

  /** Raise this whenever the same input would give another result, so that caches are renewed. */
  default int version() {
    return 1;
  }
}
