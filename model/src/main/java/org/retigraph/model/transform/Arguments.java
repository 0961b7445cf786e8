package org.retigraph.model.transform;

import java.util.OptionalInt;

/** Checks the number after a transform's name. */
final class Arguments {
  private static final int MOST = 100_000;

  private Arguments() {}

  static int required(OptionalInt argument, String example) {
    if (argument.orElse(0) < 1 || argument.getAsInt() > MOST) {
      throw new IllegalArgumentException(
          "it needs a whole number from 1 to " + MOST + ", as in " + example);
    }
    return argument.getAsInt();
  }

  static Transform none(OptionalInt argument, Transform transform) {
    if (argument.isPresent()) {
      throw new IllegalArgumentException("it takes no number");
    }
    return transform;
  }
}
