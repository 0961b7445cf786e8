package org.retigraph.pipeline.input.spikes;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * When each cell fired.
 *
 * @param times indexed (repeat, cell, spike), in any order; nobody changes them
 * @param unit their unit, if the file states it
 * @param sampleRate in Hz, if the file states it
 */
record SpikeTimes(
    List<String> cells,
    double[][][] times,
    Optional<SpikeSettings.Unit> unit,
    Optional<Double> sampleRate) {
  /** Times of a unit that the file does not state, whose cells are known by their positions. */
  static SpikeTimes numbered(double[][][] times) {
    return new SpikeTimes(
        IntStream.range(0, times[0].length).mapToObj(Integer::toString).toList(),
        times,
        Optional.empty(),
        Optional.empty());
  }

  static DoubleSummaryStatistics statistics(double[][][] times) {
    return Arrays.stream(times)
        .flatMap(Arrays::stream)
        .flatMapToDouble(Arrays::stream)
        .summaryStatistics();
  }

  /** For people to read. */
  String summary() {
    DoubleSummaryStatistics all = statistics(times);
    return all.getCount()
        + " spike times of "
        + cells.size()
        + " cells in "
        + times.length
        + (times.length == 1 ? " repeat" : " repeats")
        + (all.getCount() == 0
            ? ""
            : ", from " + plain(all.getMin()) + " to " + plain(all.getMax()))
        + unit.map(stated -> " " + Values.format(stated))
            .orElse(" in the unit that spikes.unit must give")
        + sampleRate.map(hertz -> " at " + plain(hertz) + " Hz").orElse("")
        + "; ids "
        + Silences.some(cells);
  }

  /** A number without a needless fraction or exponent, as ids are written. */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /**
   * The elements of a list. Single precision stores 0.58 as 0.57999998, which is in the frame
   * before; such a time is raised to the decimal that it stands for.
   */
  static double[] values(NumericArray array, Object name) {
    double[] values = array.readList(name);
    if (array.singlePrecision()) {
      Arrays.setAll(
          values,
          i ->
              values[i] == Math.rint(values[i])
                  ? values[i]
                  : Math.max(values[i], Double.parseDouble(Float.toString((float) values[i]))));
    }
    return values;
  }

  /** A list of finite numbers from any file that holds arrays. */
  static double[] list(Source source) {
    double[] values = values(ArrayFiles.open(source), source);
    for (int i = 0; i < values.length; i++) {
      if (!Double.isFinite(values[i])) {
        throw new InputException(
            source + " holds " + values[i] + " at position " + i + " (counted from 0). Remove it.");
      }
    }
    return values;
  }
}
