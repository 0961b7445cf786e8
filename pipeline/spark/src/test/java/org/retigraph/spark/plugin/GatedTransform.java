package org.retigraph.spark.plugin;

import java.util.OptionalInt;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.transform.Standardise;
import org.retigraph.model.transform.Transform;
import org.retigraph.model.transform.TransformProvider;
import org.retigraph.model.transform.Units;

/** Standardises, once the fit has passed the {@link Gate}. Executors reject {@code gated:1}. */
public final class GatedTransform implements TransformProvider {
  @Override
  public String name() {
    return "gated";
  }

  @Override
  public String description() {
    return "standardise, behind a gate";
  }

  @Override
  public Transform create(OptionalInt argument) {
    Transform standardise = new Standardise.Provider().create(OptionalInt.empty());
    return new Transform() {
      @Override
      public FittedTransform fit(Vectors training, Units units) {
        if (argument.isPresent() && Gate.onExecutor()) {
          throw new DataException("The executor dislikes these features.");
        }
        Gate.pass();
        return standardise.fit(training, units);
      }

      @Override
      public FittedTransform restore(State state) {
        return standardise.restore(state);
      }
    };
  }
}
