package org.retigraph.pipeline.stage.split;

import java.util.List;

/** Frames to train on, and one or more sets of other frames to be scored. All ascend. */
public record Fold(int number, int[] train, List<int[]> tests) {
  public Fold {
    tests = List.copyOf(tests);
  }
}
