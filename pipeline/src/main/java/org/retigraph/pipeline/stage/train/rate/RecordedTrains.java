package org.retigraph.pipeline.stage.train.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.retigraph.model.trains.Bins;
import org.retigraph.model.trains.Stretch;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.util.Digest;

/**
 * Cuts the spikes of some frames, in some trials, into the stretches that a second stage reads. It
 * gives out no spike of any other frame or trial.
 */
public final class RecordedTrains {
  /**
   * Consecutive frames of one trial.
   *
   * @param position where the first stands among all the frames
   */
  record Piece(int position, Stretch stretch) {}

  /** The positions from one up to another, among the frames. */
  private record Span(int from, int to) {}

  private final Response population;
  private final int perFrame;
  private final int[] frames;
  private final List<SpikeRaster.Trial> trials;

  /** Takes ascending frames, and those of the trials in use that are wanted. */
  public RecordedTrains(
      Response population, Bins bins, int[] frames, Predicate<SpikeRaster.Trial> wanted) {
    this.population = population;
    this.frames = frames;
    perFrame = bins.perFrame();
    SpikeRaster spikes = population.spikes();
    trials = spikes.trials().stream().filter(spikes::inUse).filter(wanted).toList();
  }

  /** The frames in all trials together. */
  long length() {
    return trials.stream()
        .flatMap(trial -> spans(trial).stream())
        .mapToLong(span -> span.to - span.from)
        .sum();
  }

  /** Trial by trial, given rates by cell and by position among the frames. */
  public List<Stretch> stretches(float[][] rates) {
    return pieces(rates).map(Piece::stretch).toList();
  }

  /** The same with their positions, cut only as they are asked for. */
  Stream<Piece> pieces(float[][] rates) {
    // The repeats of a stimulus share their rates.
    Map<Span, float[][]> cut = new HashMap<>();
    Function<Span, float[][]> ratesIn =
        span ->
            Arrays.stream(rates)
                .map(own -> Arrays.copyOfRange(own, span.from, span.to))
                .toArray(float[][]::new);
    return trials.stream()
        .flatMap(
            trial -> {
              List<Span> spans = spans(trial);
              int[][] all = spans.isEmpty() ? new int[0][] : bins(trial);
              return spans.stream()
                  .map(
                      span ->
                          new Piece(
                              span.from,
                              new Stretch(
                                  cut.computeIfAbsent(span, ratesIn),
                                  spikes(trial, span, all),
                                  missing(trial, span))));
            });
  }

  /** Adds all that the pieces hold, but their rates, to a cache key. */
  void addTo(Digest digest) {
    digest.add(perFrame).add(frames);
    for (SpikeRaster.Trial trial : trials) {
      List<Span> spans = spans(trial);
      int[][] all = spans.isEmpty() ? new int[0][] : bins(trial);
      for (Span span : spans) {
        digest.add(span.from);
        Arrays.stream(spikes(trial, span, all)).forEach(digest::add);
        Arrays.stream(missing(trial, span)).map(BitSet::toByteArray).forEach(digest::add);
      }
    }
  }

  private List<Span> spans(SpikeRaster.Trial trial) {
    List<Span> spans = new ArrayList<>();
    int from = firstAtLeast(frames, trial.firstFrame());
    int end = firstAtLeast(frames, trial.firstFrame() + trial.frames());
    for (int to = from + 1; to <= end; to++) {
      if (to == end || frames[to] != frames[to - 1] + 1) {
        spans.add(new Span(from, to));
        from = to;
      }
    }
    return spans;
  }

  private int[][] bins(SpikeRaster.Trial trial) {
    return Arrays.stream(population.cells())
        .mapToObj(cell -> population.spikes().bins(trial, cell, perFrame))
        .toArray(int[][]::new);
  }

  private int[][] spikes(SpikeRaster.Trial trial, Span span, int[][] all) {
    int start = (frames[span.from] - trial.firstFrame()) * perFrame;
    int end = start + (span.to - span.from) * perFrame;
    return Arrays.stream(all)
        .map(
            own ->
                Arrays.stream(own, firstAtLeast(own, start), firstAtLeast(own, end))
                    .map(bin -> bin - start)
                    .toArray())
        .toArray(int[][]::new);
  }

  private BitSet[] missing(SpikeRaster.Trial trial, Span span) {
    int start = frames[span.from] - trial.firstFrame();
    int[] incomplete =
        trial.incomplete().get(start, start + span.to - span.from).stream().toArray();
    BitSet[] missing = new BitSet[population.outputs()];
    for (int k = 0; k < missing.length; k++) {
      short[] counts = trial.counts()[population.cells()[k]];
      missing[k] = new BitSet();
      for (int frame : incomplete) {
        missing[k].set(frame, counts[start + frame] == SpikeCounts.MISSING);
      }
    }
    return missing;
  }

  /** A position in ascending values, which may repeat. */
  private static int firstAtLeast(int[] values, int least) {
    int found = Arrays.binarySearch(values, least);
    while (found > 0 && values[found - 1] == least) {
      found--;
    }
    return found < 0 ? -found - 1 : found;
  }
}
