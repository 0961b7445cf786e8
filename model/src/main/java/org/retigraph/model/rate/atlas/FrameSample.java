package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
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
  /** Neighbouring frames share their look-back, so runs of them are cheap to read. */
  private static final int RUN = 256;

  /** At most {@code most} of some frames, in runs that are spread evenly over them. */
  static FrameSample of(ProbeableModel.Parts parts, List<Vectors> stimuli, int[] all, int most) {
    int[] picked =
        Arrays.stream(Rows.thinned(Rows.all((all.length + RUN - 1) / RUN), most / RUN))
            .flatMap(run -> IntStream.range(run * RUN, Math.min(all.length, (run + 1) * RUN)))
            .toArray();
    return of(parts, stimuli, all, picked);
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
