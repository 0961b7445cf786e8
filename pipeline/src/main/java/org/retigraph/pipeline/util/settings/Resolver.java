package org.retigraph.pipeline.util.settings;

import java.nio.file.Path;
import java.util.Optional;

/** Looks up what a setting's text refers to, where the text alone does not say. */
public interface Resolver {
  Path path(String text);

  /** The stage that the text names, if the setting's type is one that is chosen by name. */
  Optional<Object> stage(Class<?> type, String text);
}
