package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.hipparchus.stat.regression.SimpleRegression;
import org.retigraph.pipeline.stage.split.Timeline;

/** A least-squares line through time, one for each stimulus. */
record Trend(Timeline timeline) {
  /** The line through some frames' values, at other frames; NaN where there is none. */
  double[] through(int[] train, IntToDoubleFunction value, int[] test) {
    double[] values = new double[test.length];
    for (Timeline.Segment segment : timeline.segments()) {
      SimpleRegression line = new SimpleRegression();
      Arrays.stream(train)
          .filter(segment::holds)
          .forEach(frame -> line.addData(frame, value.applyAsDouble(frame)));
      Arrays.stream(segment.positions(test)).forEach(i -> values[i] = line.predict(test[i]));
    }
    return values;
  }
}
