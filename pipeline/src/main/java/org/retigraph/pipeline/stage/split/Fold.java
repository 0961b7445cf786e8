package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.List;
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
  Fold observedIn(Response response) {
    return new Fold(response.observed(train), tests.stream().map(response::observed).toList());
  }

  boolean sameFrames(Fold other) {
    return Arrays.equals(train, other.train)
        && Arrays.deepEquals(tests.toArray(), other.tests.toArray());
  }
}
