package org.retigraph.model.transform;

import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.retigraph.model.plugin.AbstractProvider;

/** Provides a transform that takes either no number after its name, or a positive one. */
abstract class AbstractTransformProvider extends AbstractProvider implements TransformProvider {
  private static final int MOST = 100_000;

  private final Function<OptionalInt, Transform> create;

  AbstractTransformProvider(String name, String description, Transform transform) {
    super(name, description);
    create =
        argument -> {
          if (argument.isPresent()) {
            throw new IllegalArgumentException("it takes no number");
          }
          return transform;
        };
  }

  AbstractTransformProvider(
      String name, String description, IntFunction<Transform> transform, int example) {
    super(name, description);
    create =
        argument -> {
          if (argument.orElse(0) < 1 || argument.getAsInt() > MOST) {
            throw new IllegalArgumentException(
                "it needs a whole number from 1 to " + MOST + ", as in " + name + ":" + example);
          }
          return transform.apply(argument.getAsInt());
        };
  }

  @Override
  public final Transform create(OptionalInt argument) {
    return create.apply(argument);
  }
}
