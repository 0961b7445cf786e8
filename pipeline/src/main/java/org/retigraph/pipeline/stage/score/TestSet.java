package org.retigraph.pipeline.stage.score;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.split.Fold;

/**
 * The frames of one test set that show the stimulus which is scored. There may be none.
 *
 * @param number counts the test sets from 0: the fold, or the draw
 * @param fold the number of the training set, which under the thesis's protocol has several
 * @param inFold its position among those
 * @param positions where the frames stand in the whole set
 * @param stretches each one's stretch of the bootstrap
 */
public record TestSet(
    int number, int fold, int inFold, int[] positions, int[] frames, int[] stretches) {

  static List<TestSet> of(List<Fold> folds, Bootstrap bootstrap) {
    List<TestSet> sets = new ArrayList<>();
    for (int fold : Rows.all(folds.size())) {
      List<int[]> tests = folds.get(fold).tests();
      for (int k = 0; k < tests.size(); k++) {
        int[] positions = bootstrap.stimulus().positions(tests.get(k));
        int[] frames = Rows.pick(tests.get(k), positions);
        int[] stretches =
            Arrays.stream(frames).map(frame -> bootstrap.stretchOf(frame, fold)).toArray();
        sets.add(new TestSet(sets.size(), fold, k, positions, frames, stretches));
      }
    }
    return sets;
  }

  TestSet select(int[] kept) {
    return new TestSet(
        number,
        fold,
        inFold,
        Rows.pick(positions, kept),
        Rows.pick(frames, kept),
        Rows.pick(stretches, kept));
  }
}
