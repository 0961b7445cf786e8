package org.retigraph.model.rate.atlas;

import java.util.List;
import java.util.function.ObjIntConsumer;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.Window;
import org.retigraph.model.rate.probe.ProbeableModel;

/**
 * A model's inputs in some frames and before them.
 *
 * @param frames of the recording, ascending
 * @param series by input and position
 * @param positions of the frames in the series
 */
record FrameSample(int[] frames, float[][] series, int[] positions) {
  /** At most {@code most} of some frames, in runs, which share a look-back and so are cheap. */
  static FrameSample of(ProbeableModel.Parts parts, List<Vectors> stimuli, int[] all, int most) {
    return of(parts, stimuli, all, Rows.thinnedInRuns(Rows.all(all.length), most));
  }

  /** The frames at some ascending indices, each with the past that it has among all. */
  static FrameSample of(
      ProbeableModel.Parts parts, List<Vectors> stimuli, int[] all, int[] picked) {
    FrameSequence timeline = new FrameSequence(stimuli, all, parts.past(), picked);
    return new FrameSample(
        Rows.pick(all, picked), parts.binning().read(timeline), timeline.positions());
  }

  /** Visits a window's values batch by batch, by pair and frame, with the batch's first index. */
  void read(Window window, ObjIntConsumer<float[][]> visitor) {
    float[][] values = new float[window.size()][Batch.SIZE];
    int first = 0;
    for (Batch batch : Batch.inOrder(positions)) {
      window.gather(series, batch, values);
      visitor.accept(values, first);
      first += batch.size();
    }
  }
}
