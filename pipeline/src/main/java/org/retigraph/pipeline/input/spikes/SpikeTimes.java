package org.retigraph.pipeline.input.spikes;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Clock;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Values;

/**
 * When each cell fired.
 *
 * @param times indexed (repeat, cell, spike), in any order; nobody changes them
 * @param listed as {@link SpikeCounts#listed}
 */
record SpikeTimes(
    List<String> cells, double[][][] times, Clock clock, Gaps gaps, List<String> listed)
    implements Layout {
  /**
   * What a file states about its times.
   *
   * @param sampleRate in Hz
   * @param eventUnit the unit that the format prescribes for other times, such as triggers
   */
  record Clock(
      Optional<Unit> unit, Optional<Double> sampleRate, Optional<Unit> eventUnit, Repeats repeats) {
    Clock(Optional<Unit> unit, Repeats repeats) {
      this(unit, Optional.empty(), Optional.empty(), repeats);
    }
  }

  /** How a file tells its repeats apart. */
  enum Repeats {
    /** It does not: all times are on the session's clock. */
    ON_ONE_CLOCK,
    /** By their places in an array, which may have been filled up with empty ones. */
    BY_POSITION,
    /** By name, each on a clock of its own. */
    LISTED
  }

  /** Ids that count from 0 are taken for mere positions. */
  static SpikeTimes of(
      List<String> cells, double[][][] times, Optional<Unit> unit, Repeats repeats) {
    return new SpikeTimes(
        cells, times, new Clock(unit, repeats), Gaps.NONE, SpikeCounts.unlessPositions(cells));
  }

  /** Times of a unit that the file does not state, whose cells are known by their positions. */
  static SpikeTimes numbered(double[][][] times) {
    return of(
        positions(times[0].length),
        times,
        Optional.empty(),
        times.length == 1 ? Repeats.ON_ONE_CLOCK : Repeats.BY_POSITION);
  }

  static List<String> positions(int cells) {
    return IntStream.range(0, cells).mapToObj(Integer::toString).toList();
  }

  @Override
  public SpikeTimes read() {
    return this;
  }

  @Override
  public SpikeTimes then(UnaryOperator<SpikeTimes> completion) {
    return completion.apply(this);
  }

  /** With what a format states about its times. */
  SpikeTimes stating(Optional<Unit> unit, Optional<Double> sampleRate, Gaps unobserved) {
    return new SpikeTimes(
        cells,
        times,
        new Clock(clock.unit().or(() -> unit), sampleRate, clock.eventUnit(), clock.repeats()),
        unobserved,
        listed);
  }

  /**
   * The trains of some cells, under new ids. It has no gaps.
   *
   * @param old what each was called; one that is not among these cells never fired
   */
  SpikeTimes renamed(List<String> old, List<String> ids) {
    int[] places = old.stream().mapToInt(cells::indexOf).toArray();
    double[][][] picked = new double[times.length][places.length][];
    for (int repeat = 0; repeat < times.length; repeat++) {
      double[][] own = times[repeat];
      Arrays.setAll(picked[repeat], cell -> places[cell] < 0 ? new double[0] : own[places[cell]]);
    }
    return new SpikeTimes(ids, picked, clock, Gaps.NONE, ids);
  }

  static DoubleSummaryStatistics statistics(double[][][] times) {
    return Arrays.stream(times)
        .flatMap(Arrays::stream)
        .flatMapToDouble(Arrays::stream)
        .summaryStatistics();
  }

  /** For people to read, with the unit that a setting gives, if one does. */
  String summary(Optional<Unit> given) {
    DoubleSummaryStatistics all = statistics(times);
    return all.getCount()
        + " spike times of "
        + cells.size()
        + " cells in "
        + times.length
        + (times.length == 1 ? " trial" : " trials")
        + (all.getCount() == 0
            ? ""
            : ", from " + rounded(all.getMin()) + " to " + rounded(all.getMax()))
        + given
            .or(clock::unit)
            .map(stated -> " " + Values.format(stated))
            .orElse(" in the unit that spikes.unit must give")
        + clock.sampleRate().map(hertz -> " at " + plain(hertz) + " Hz").orElse("")
        + "; ids "
        + Listed.some(cells);
  }

  /** To four decimals, which in seconds is a tenth of a millisecond. */
  private static String rounded(double time) {
    return plain(BigDecimal.valueOf(time).setScale(4, RoundingMode.HALF_EVEN).doubleValue());
  }

  /** A number without a needless fraction or exponent, as ids are written. */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** The elements of a list. */
  static double[] values(NumericArray array, Object name) {
    return asMeant(array.readList(name), array);
  }

  /**
   * Single precision stores 0.58 as 0.57999998, which is in the frame before; such a time is
   * raised, in place, to the decimal that it stands for.
   */
  static double[] asMeant(double[] values, NumericArray array) {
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

  /** The position of the first time that is earlier than the one before it. */
  static OptionalInt stepBack(double[] times) {
    return IntStream.range(1, times.length).filter(i -> times[i] < times[i - 1]).findFirst();
  }

  /** Refuses times that nothing assigns to cells, if they may be several trains end to end. */
  static void requireOneTrain(double[] times, SpikeSettings settings, Object name) {
    OptionalInt back = stepBack(times);
    if (back.isPresent() && settings.checkOrder()) {
      throw new InputException(
          name
              + " steps back from "
              + plain(times[back.getAsInt() - 1])
              + " to "
              + plain(times[back.getAsInt()])
              + " after "
              + back.getAsInt()
              + " times, so it is not one cell's train. Give a table with the columns cell, time"
              + " and perhaps repeat; if it is one train after all, add --set"
              + " spikes.check-order=false, and if it holds counts, leave out spikes.unit.");
    }
  }

  /** Lists that lie end to end, given where each ends. Empty if the ends do not fit the values. */
  static Optional<double[][]> cut(double[] values, double[] ends) {
    IntToDoubleFunction start = list -> list == 0 ? 0 : ends[list - 1];
    if (start.applyAsDouble(ends.length) != values.length
        || IntStream.range(0, ends.length)
            .anyMatch(
                list ->
                    ends[list] < start.applyAsDouble(list)
                        || ends[list] != Math.rint(ends[list]))) {
      return Optional.empty();
    }
    double[][] lists = new double[ends.length][];
    Arrays.setAll(
        lists,
        list -> Arrays.copyOfRange(values, (int) start.applyAsDouble(list), (int) ends[list]));
    return Optional.of(lists);
  }
}
