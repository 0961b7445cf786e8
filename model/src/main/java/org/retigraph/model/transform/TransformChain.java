package org.retigraph.model.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** Transforms applied one after another, each fitted to what the ones before it made. */
public record TransformChain(List<Transform> steps) {
  public TransformChain {
    steps = List.copyOf(steps);
  }

  public int reach() {
    return steps.stream().mapToInt(Transform::reach).sum();
  }

  /** Fits every step to the given rows of the timeline and to no others. */
  public Fitted fit(Vectors timeline, int[] trainingRows, Units inputUnits) {
    List<FittedTransform> fitted = new ArrayList<>();
    Vectors vectors = timeline;
    Units units = inputUnits;
    for (Transform step : steps) {
      FittedTransform next = step.fit(vectors.select(trainingRows), units);
      vectors = next.apply(vectors);
      units = next.units(units);
      fitted.add(next);
    }
    return new Fitted(fitted);
  }

  /** Rebuilds a fitted chain from one state for each step. */
  public Fitted restore(List<State> states) {
    return new Fitted(
        IntStream.range(0, steps.size())
            .mapToObj(i -> steps.get(i).restore(states.get(i)))
            .toList());
  }

  /** A chain that is ready to apply. */
  public record Fitted(List<FittedTransform> steps) {
    /** As {@link FittedTransform#apply}. */
    public Vectors apply(Vectors timeline) {
      Vectors vectors = timeline;
      for (FittedTransform step : steps) {
        vectors = step.apply(vectors);
      }
      return vectors;
    }

    /** As {@link FittedTransform#back}. */
    public Loadings back(Loadings onOutputs) {
      Loadings loadings = onOutputs;
      for (int i = steps.size() - 1; i >= 0; i--) {
        loadings = steps.get(i).back(loadings);
      }
      return loadings;
    }
  }
}
