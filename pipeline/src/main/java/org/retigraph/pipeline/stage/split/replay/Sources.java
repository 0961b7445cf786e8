package org.retigraph.pipeline.stage.split.replay;

import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;

/** The search's working record of which earlier frame each frame shows again. */
final class Sources {
  private final int[] earlier;

  Sources(int frames) {
    earlier = Rows.all(frames);
  }

  /** The first frame that is known to show the same. */
  int of(int frame) {
    int at = frame;
    while (earlier[at] != at) {
      earlier[at] = earlier[earlier[at]];
      at = earlier[at];
    }
    return at;
  }

  /** Whether no earlier frame is known to show the same. */
  boolean isNew(int frame) {
    return earlier[frame] == frame;
  }

  void join(int first, int second) {
    int one = of(first);
    int other = of(second);
    earlier[Math.max(one, other)] = Math.min(one, other);
  }

  int[] toArray() {
    return IntStream.range(0, earlier.length).map(this::of).toArray();
  }
}
