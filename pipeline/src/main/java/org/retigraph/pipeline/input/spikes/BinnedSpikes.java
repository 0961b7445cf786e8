package org.retigraph.pipeline.input.spikes;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.OrientedArray;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Sidecar;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Spikes that were saved as a count for each bin.
 *
 * @param images whether the bins are still images, and not stretches of time
 * @param timing its offset moves the frames along the bins
 */
record BinnedSpikes(Source source, SpikeCounts counts, boolean images, Timing timing, RunLog log)
    implements Spikes {
  private static final String OPTION = "--spike-axes";
  private static final int IMPLAUSIBLE_COUNT = 100;

  static boolean namesImages(Optional<Names> axes) {
    return axes.stream()
        .flatMap(names -> names.list().stream())
        .anyMatch("image"::equalsIgnoreCase);
  }

  /**
   * Reads counts, of which NaNs are missing.
   *
   * @param ids the cells' ids, if we wrote the array; then -1 is missing too
   */
  static SpikeCounts read(
      Source source, NumericArray stored, Optional<Names> axes, Optional<List<String>> ids) {
    if (axes.isEmpty() && OrientedArray.longAxes(stored).length != 1) {
      throw OrientedArray.ambiguous(
          source,
          stored,
          OPTION,
          OrientedArray.longAxes(stored).length == 2
              ? "cell,time; if it holds spike times and not counts, add --set spikes.unit=s, ms, us"
                  + " or samples instead"
              : "repeat,cell,time");
    }
    String along = namesImages(axes) ? "image" : "time";
    OrientedArray array =
        new OrientedArray(
            source,
            stored.withGaps(),
            axes.orElse(Names.parse("time")),
            List.of(along, "repeat", "cell"),
            OPTION);
    int cells = array.length("cell");
    if (ids.filter(list -> list.size() != cells).isPresent()) {
      throw new InputException(
          source
              + " has "
              + cells
              + " cells, but "
              + Sidecar.of(source.file())
              + " names "
              + ids.get().size()
              + ". Check "
              + OPTION
              + ", or remove the description.");
    }
    SpikeCounts.requireRoom(source, array.length("repeat"), cells, array.length(along), false);
    short[][][] counts = new short[array.length("repeat")][cells][array.length(along)];
    // The thesis writes silence as -1; that is accepted where every value is -1 or +1.
    boolean signs = true;
    Optional<InputException> firstMinusOne = Optional.empty();
    Iterator<double[]> bins = array.rowsWithGaps();
    for (int t = 0; bins.hasNext(); t++) {
      double[] bin = bins.next();
      for (int i = 0; i < bin.length; i++) {
        if (Double.isNaN(bin[i]) || (bin[i] == -1 && ids.isPresent())) {
          counts[i / cells][i % cells][t] = SpikeCounts.MISSING;
          continue;
        }
        if (bin[i] == -1 && firstMinusOne.isEmpty()) {
          firstMinusOne = Optional.of(notACount(array, bin[i], t, i));
        }
        if (bin[i] < -1 || bin[i] != (short) bin[i]) {
          throw notACount(array, bin[i], t, i);
        }
        signs &= bin[i] == 1 || bin[i] == -1;
        if (bin[i] > 0) {
          counts[i / cells][i % cells][t] = (short) bin[i];
        }
      }
    }
    if (firstMinusOne.isPresent() && !signs) {
      throw firstMinusOne.get();
    }
    if (counts.length == 1 && cells == 1 && risesLikeTimes(counts[0][0])) {
      throw new InputException(
          source
              + " only ever rises, as spike times do and counts do not. Add --set spikes.unit=s, ms"
              + " or samples.");
    }
    return ids.map(list -> new SpikeCounts(list, counts))
        .orElseGet(() -> SpikeCounts.numbered(counts));
  }

  private static boolean risesLikeTimes(short[] values) {
    return values.length > 2
        && values[values.length - 1] > IMPLAUSIBLE_COUNT
        && IntStream.range(1, values.length).allMatch(i -> values[i] >= values[i - 1]);
  }

  private static InputException notACount(OrientedArray array, double value, int bin, int index) {
    return array.refusal(
        value,
        bin,
        index,
        value > Short.MAX_VALUE && value == Math.rint(value)
            ? "That count is too large: a bin holds at most 32,767 spikes. Use shorter bins; for"
                + " spike times, set spikes.unit"
            : "That is not a count of spikes: give whole numbers from 0 for each bin, not rates,"
                + " and NaN where a cell was not observed; for spike times, set spikes.unit");
  }

  @Override
  public OptionalInt frames() {
    return OptionalInt.of(counts.frames());
  }

  @Override
  public SpikeCounts perFrame(int frames, Optional<FrameRate> rate) {
    if (frames != counts.frames() && images) {
      throw new InputException(
          "There are "
              + frames
              + " images, but "
              + source
              + " has counts for "
              + counts.frames()
              + ". Give one for each image, and check "
              + OPTION
              + ".");
    }
    if (frames != counts.frames()) {
      throw new InputException(
          "The stimulus has "
              + frames
              + " frames, but "
              + source
              + " has "
              + counts.frames()
              + " bins. Check the axes of both; if the bins are not the frames, add --set"
              + " spikes.rate=HZ.");
    }
    return timing.offset() == 0
        ? counts
        : RebinnedSpikes.of(source, counts, rate.orElseThrow(() -> untimed(source)), timing, log)
            .perFrame(frames, rate);
  }

  static InputException untimed(Source source) {
    return new InputException(
        source
            + " was read as counts, which have no times to align. Add --set spikes.rate=HZ for its"
            + " bins, or spikes.unit if it holds times, or leave out spikes.frame-times and"
            + " spikes.triggers. For spikes.offset, --rate is enough.");
  }
}
