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

  /**
   * Fits every step to the training rows and to no others.
   *
   * @param stimuli for each stimulus, its consecutive frames; no step looks from one into another
   * @param trainingRows numbered through all stimuli in turn
   */
  public Fitted fit(List<Vectors> stimuli, int[] trainingRows, Units inputUnits) {
    List<FittedTransform> fitted = new ArrayList<>();
    Units units = inputUnits;
    for (Transform step : steps) {
      Vectors input = new Fitted(List.copyOf(fitted)).apply(stimuli);
      FittedTransform next = step.fit(input.select(trainingRows), units);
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
    /** As {@link FittedTransform#apply} for each stimulus, with their rows in turn. */
    public Vectors apply(List<Vectors> stimuli) {
      return Vectors.stacked(applyToEach(stimuli));
    }

    /** The same, with the stimuli kept apart. */
    public List<Vectors> applyToEach(List<Vectors> stimuli) {
      return stimuli.stream().map(this::applyToOne).toList();
    }

    private Vectors applyToOne(Vectors timeline) {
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
