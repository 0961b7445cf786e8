package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.retigraph.pipeline.stage.group.Response;

/** Frames to train on, and one or more sets of other frames to be scored. All ascend. */
public record Fold(int[] train, List<int[]> tests) {
  public Fold {
    tests = List.copyOf(tests);
  }

  /** A fold with one set of frames to be scored. */
  public static Fold of(int[] train, int[] test) {
    return new Fold(train, List.of(test));
  }

  /** The same fold, less the frames in which a response was not observed. */
  public Fold observedIn(Response trained, Response scored) {
    int[] kept = trained.observed(train);
    // With nothing to train on, there is nothing to score.
    return new Fold(
        kept, tests.stream().map(test -> kept.length == 0 ? kept : scored.observed(test)).toList());
  }

  /** Folds of the same frames are equal, so that targets with the same gaps share their fits. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fold fold
        && Arrays.equals(train, fold.train)
        && Arrays.deepEquals(tests.toArray(), fold.tests.toArray());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(train);
  }
}
