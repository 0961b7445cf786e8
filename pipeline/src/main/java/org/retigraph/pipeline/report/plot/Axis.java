package org.retigraph.pipeline.report.plot;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A labelled range of values, with its ticks by value. It may run downwards. */
public record Axis(String label, double from, double to, Map<Double, String> ticks) {
  /** A range with round ticks. */
  public static Axis of(String label, double from, double to) {
    return withLeastStep(label, from, to, 0);
  }

  /** A range with ticks at whole numbers. */
  public static Axis whole(String label, double from, double to) {
    return withLeastStep(label, from, to, 1);
  }

  /** A range that holds all finite values, with a little room. */
  public static Axis around(String label, DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    if (range.getCount() == 0) {
      return of(label, 0, 1);
    }
    double room = 0.06 * (range.getMax() - range.getMin());
    return of(label, range.getMin() == 0 ? 0 : range.getMin() - room, range.getMax() + room);
  }

  /** The same, and it holds 0. */
  public static Axis withZero(String label, double[]... values) {
    return around(
        label,
        DoubleStream.concat(DoubleStream.of(0), Stream.of(values).flatMapToDouble(Arrays::stream)));
  }

  /** Names at 0, 1, 2 and so on; if downwards, the first is at the top. */
  public static Axis named(String label, List<String> names, boolean downwards) {
    Map<Double, String> ticks = new TreeMap<>();
    IntStream.range(0, names.size()).forEach(k -> ticks.put((double) k, names.get(k)));
    return downwards
        ? new Axis(label, names.size() - 0.5, -0.5, ticks)
        : new Axis(label, -0.5, names.size() - 0.5, ticks);
  }

  private static Axis withLeastStep(String label, double from, double end, double leastStep) {
    double to = Math.abs(end - from) > 1e-12 * Math.abs(from) ? end : from + 1;
    double rough = Math.abs(to - from) / 6;
    double decade = Math.pow(10, Math.floor(Math.log10(rough)));
    double step =
        Math.max(
            leastStep,
            decade
                * DoubleStream.of(1, 2, 5, 10)
                    .filter(factor -> factor * decade >= rough)
                    .findFirst()
                    .orElse(10));
    Map<Double, String> ticks = new TreeMap<>();
    for (double k = Math.ceil(Math.min(from, to) / step - 1e-9);
        k * step <= Math.max(from, to) + 1e-9 * step;
        k++) {
      ticks.put(k * step + 0.0, number(k * step, 8));
    }
    return new Axis(label, from, to, ticks);
  }

  /** The same with every other tick, where room is short. */
  public Axis thinned() {
    List<Double> values = List.copyOf(ticks.keySet());
    int zero = Math.max(0, values.indexOf(0.0));
    Map<Double, String> fewer = new TreeMap<>(ticks);
    fewer.keySet().removeIf(value -> values.size() > 3 && (values.indexOf(value) - zero) % 2 != 0);
    return new Axis(label, from, to, fewer);
  }

  /** The same with no more ticks than fit in some pixels. */
  public Axis fitting(double room) {
    if (ticks.size() > 3) {
      return room / ticks.size() < 36 ? thinned().fitting(room) : this;
    }
    Map<Double, String> ends = new TreeMap<>(ticks);
    if (ticks.size() == 3 && room / 3 < 30) {
      ends.remove(List.copyOf(ends.keySet()).get(1));
    }
    return new Axis(label, from, to, ends);
  }

  /** The same range with neither label nor ticks, where a neighbour has them. */
  public Axis bare() {
    return new Axis("", from, to, Map.of());
  }

  /** A number with at most so many significant digits. */
  public static String number(double value, int digits) {
    BigDecimal rounded =
        BigDecimal.valueOf(Math.abs(value) < 1e-300 ? 0 : value)
            .round(new MathContext(digits))
            .stripTrailingZeros();
    return value != 0 && Math.abs(value) < 1e-4 && rounded.signum() != 0
        ? String.format(Locale.ROOT, "%.0e", value)
        : rounded.toPlainString();
  }

  /** How far along a value lies, from 0 to 1; values outside stay at the edge. */
  double share(double value) {
    return Math.max(0, Math.min(1, (value - from) / (to - from)));
  }
}
