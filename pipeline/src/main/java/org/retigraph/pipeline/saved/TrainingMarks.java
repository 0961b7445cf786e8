package org.retigraph.pipeline.saved;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.HeldOutBy;

/**
 * What a saved model remembers of its training data, to tell what is new in data that it is scored
 * on. It knows exact copies only.
 *
 * @param spikes runs of spikes: in the order of time, which knows short excerpts, and cell by cell,
 *     which knows some of the cells
 * @param sequences runs of feature vectors
 * @param pictures single feature vectors
 * @param inOrders whether some training stimulus offered more than trials to hold out
 */
public record TrainingMarks(Marks spikes, Marks sequences, Marks pictures, boolean inOrders) {
  /** So many events do not come twice by chance, even if each is one of two. */
  private static final int RUN = 32;

  /** Those of a design's training frames, in the trials that are in use. */
  public static TrainingMarks of(SpikeRaster spikes, Vectors features, CrossValidation design) {
    int[] frames = design.frames();
    long[] pictures = pictures(features, frames);
    return new TrainingMarks(
        Marks.of(LongStream.concat(inTime(spikes, frames), trains(spikes, frames)), RUN),
        Marks.of(changes(pictures), RUN),
        Marks.of(Arrays.stream(pictures), 1),
        design.frameSet().time().isPresent()
            && Arrays.stream(frames)
                .anyMatch(t -> design.frameSet().holdout(t).by() != HeldOutBy.TRIALS));
  }

  /** What is held out in some frames of other data; empty if none of it is known. */
  public Optional<HeldOutBy> heldOutIn(SpikeRaster other, Vectors features, int[] frames) {
    if (Stream.of(inTime(other, frames), trains(other, frames))
        .anyMatch(own -> spikes.shareOf(own).orElse(0) > HeldOutBy.FEW)) {
      return Optional.of(HeldOutBy.NOTHING);
    }
    long[] shown = pictures(features, frames);
    OptionalDouble replayed = sequences.shareOf(changes(shown));
    if (replayed.orElse(0) <= HeldOutBy.FEW
        && pictures.shareOf(withoutCommonest(shown)).orElse(0) <= HeldOutBy.FEW) {
      return Optional.empty();
    }
    // Known pictures are in a new order only if there are enough of them to show that.
    return Optional.of(
        inOrders && replayed.orElse(1) <= HeldOutBy.FEW ? HeldOutBy.ORDER : HeldOutBy.TRIALS);
  }

  /** Any two movies may have their blank screen in common. */
  private static LongStream withoutCommonest(long[] pictures) {
    long commonest =
        Collections.max(
                Arrays.stream(pictures)
                    .boxed()
                    .collect(Collectors.groupingBy(own -> own, Collectors.counting()))
                    .entrySet(),
                Map.Entry.comparingByValue())
            .getKey();
    return Arrays.stream(pictures).filter(picture -> picture != commonest);
  }

  /** Trial by trial, each frame with spikes, as all cells' counts and the time since the last. */
  private static LongStream inTime(SpikeRaster spikes, int[] frames) {
    LongStream.Builder events = LongStream.builder();
    for (SpikeRaster.Trial trial : spikes.trials().stream().filter(spikes::inUse).toList()) {
      long[] counts = new long[trial.frames()];
      for (short[] own : trial.counts()) {
        Arrays.setAll(counts, t -> 1_000_003 * counts[t] + Math.max(0, own[t]));
      }
      int[] fired =
          Arrays.stream(frames)
              .filter(trial::holds)
              .map(t -> t - trial.firstFrame())
              .filter(t -> counts[t] != 0)
              .toArray();
      IntStream.range(1, fired.length)
          .forEach(k -> events.add(Marks.mixed(counts[fired[k]]) + fired[k] - fired[k - 1]));
    }
    return events.build();
  }

  /** Cell by cell, each frame with spikes, as its count and the time since the last. */
  private static LongStream trains(SpikeRaster spikes, int[] frames) {
    List<SpikeRaster.Trial> trials = spikes.trials().stream().filter(spikes::inUse).toList();
    Map<Integer, int[]> byStimulus = new HashMap<>();
    trials.forEach(
        trial ->
            byStimulus.computeIfAbsent(
                trial.firstFrame(),
                first -> Arrays.stream(frames).filter(trial::holds).map(t -> t - first).toArray()));
    return IntStream.range(0, spikes.cells())
        .boxed()
        .flatMap(
            cell ->
                trials.stream()
                    .map(
                        trial ->
                            train(
                                trial.counts()[cell],
                                Objects.requireNonNull(byStimulus.get(trial.firstFrame())))))
        .flatMapToLong(Arrays::stream);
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
  private static LongStream changes(long[] pictures) {
    int[] at =
        IntStream.range(0, pictures.length)
            .filter(t -> t == 0 || pictures[t] != pictures[t - 1])
            .toArray();
    return IntStream.range(1, at.length).mapToLong(k -> pictures[at[k]] + at[k] - at[k - 1]);
  }
}
