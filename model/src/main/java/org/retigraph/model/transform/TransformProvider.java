package org.retigraph.model.transform;

import java.util.OptionalInt;
import org.retigraph.model.plugin.Provider;

/** A kind of transform, which users name in {@code --transform}, before any colon. */
public interface TransformProvider extends Provider {

  /**
   * Builds the transform from the number after the colon, if there is one.
   *
   * @throws IllegalArgumentException if that number is missing, unwanted or out of range
   */
  Transform create(OptionalInt argument);
}
