package org.retigraph.pipeline.saved;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.HeldOutBy;

/**
 * What a saved model remembers of its training data, to tell what is new in data that it is scored
 * on. It knows exact copies only.
 *
 * @param spikes runs of one cell's spikes in one trial
 * @param sequences runs of feature vectors
 * @param pictures single feature vectors
 */
public record TrainingMarks(Marks spikes, Marks sequences, Marks pictures) {
  /** So many events do not come twice by chance, even if each is one of two. */
  private static final int RUN = 32;

  /** Those of some ascending frames, in the trials that are in use. */
  public static TrainingMarks of(SpikeRaster spikes, Vectors features, int[] frames) {
    long[] pictures = pictures(features, frames);
    return new TrainingMarks(
        Marks.of(trains(spikes, frames), RUN),
        Marks.of(Stream.of(changes(pictures)), RUN),
        Marks.of(Stream.of(pictures), 1));
  }

  /** What is held out in some frames of other data; empty if none of it is known. */
  public Optional<HeldOutBy> heldOutIn(
      SpikeRaster other, Vectors features, int[] frames, boolean stills) {
    if (spikes.shareOf(trains(other, frames)) > HeldOutBy.FEW) {
      return Optional.of(HeldOutBy.NOTHING);
    }
    long[] shown = pictures(features, frames);
    if (sequences.shareOf(Stream.of(changes(shown))) > HeldOutBy.FEW) {
      return Optional.of(HeldOutBy.TRIALS);
    }
    return Optional.of(stills ? HeldOutBy.TRIALS : HeldOutBy.ORDER)
        .filter(unused -> pictures.shareOf(Stream.of(shown)) > HeldOutBy.FEW);
  }

  /** For each cell and trial, each frame with spikes as its count and the time since the last. */
  private static Stream<long[]> trains(SpikeRaster spikes, int[] frames) {
    return spikes.trials().stream()
        .filter(spikes::inUse)
        .flatMap(
            trial -> {
              int[] own =
                  Arrays.stream(frames)
                      .filter(trial::holds)
                      .map(t -> t - trial.firstFrame())
                      .toArray();
              return Arrays.stream(trial.counts()).map(counts -> train(counts, own));
            });
  }

  private static long[] train(short[] counts, int[] frames) {
    LongStream.Builder events = LongStream.builder();
    int last = 0;
    for (int frame : frames) {
      if (counts[frame] > 0) {
        events.add((long) (frame - last) << Short.SIZE | counts[frame]);
        last = frame;
      }
    }
    return events.build().toArray();
  }

  /** A checksum of each frame's vector. */
  private static long[] pictures(Vectors features, int[] frames) {
    long[] pictures = new long[frames.length];
    features
        .select(frames)
        .forEachBlock(
            (block, first) -> {
              for (int row = 0; row < block.numRows; row++) {
                long sum = 0;
                for (int at = row * block.numCols; at < (row + 1) * block.numCols; at++) {
                  sum = 1_000_003 * sum + Float.floatToIntBits((float) block.data[at]);
                }
                pictures[first + row] = Marks.mixed(sum);
              }
            });
    return pictures;
  }

  /** Each new picture, with the time for which the last was held. */
  private static long[] changes(long[] pictures) {
    int[] at =
        IntStream.range(0, pictures.length)
            .filter(t -> t == 0 || pictures[t] != pictures[t - 1])
            .toArray();
    return IntStream.range(1, at.length)
        .mapToLong(k -> pictures[at[k]] + at[k] - at[k - 1])
        .toArray();
  }
}
