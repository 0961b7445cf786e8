package org.retigraph.model.transform;

import java.util.OptionalInt;

/** A named transform, found by {@link java.util.ServiceLoader}. */
public interface TransformProvider {
  /** The name that users give to {@code --transform}, before any colon. */
  String name();

  /** One line for {@code retigraph list}. */
  String description();

  /**
   * Builds the transform from the number after the colon, if there is one.
   *
   * @throws IllegalArgumentException if that number is missing, unwanted or out of range
   */
  Transform create(OptionalInt argument);
}
