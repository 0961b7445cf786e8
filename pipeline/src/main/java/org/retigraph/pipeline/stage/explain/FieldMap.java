package org.retigraph.pipeline.stage.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;

/**
 * One extractor's features laid out on the stimulus, from its layout alone. Maps are by lag, and
 * each is row by row on the grid of the features' regions.
 *
 * @param rows the grid's centres, in the movie's pixels
 * @param cell the first region, whose size all share
 * @param importance summed over channels
 * @param leading the metric's leading direction, as weights on brightness; empty if it has no sign
 * @param average the spike-triggered average in the same form; empty if features have no polarity
 */
public record FieldMap(
    FrameSize size,
    double[] rows,
    double[] columns,
    Feature.Region cell,
    int[] lags,
    List<double[]> importance,
    List<double[]> leading,
    List<double[]> average) {
  /** A plug-in's scattered regions would make a grid too large to draw. */
  private static final int MOST_CELLS = 1 << 18;

  /** One for each extractor whose features have places. */
  public static List<FieldMap> of(Explanation explanation) {
    List<Explanation.Column> all = explanation.columns();
    return IntStream.range(0, explanation.parts().size())
        .boxed()
        .flatMap(
            part -> {
              int[] placed =
                  IntStream.range(0, all.size())
                      .filter(
                          c -> all.get(c).part() == part && all.get(c).feature().region() != null)
                      .toArray();
              return explanation
                  .parts()
                  .get(part)
                  .size()
                  .filter(size -> placed.length > 0)
                  .flatMap(size -> of(size, placed, all, explanation.insight()))
                  .stream();
            })
        .toList();
  }

  private static Optional<FieldMap> of(
      FrameSize size, int[] placed, List<Explanation.Column> all, Insight insight) {
    IntFunction<Feature.Region> region = c -> Objects.requireNonNull(all.get(c).feature().region());
    IntUnaryOperator lag = c -> Objects.requireNonNullElse(all.get(c).feature().lag(), 0);
    double[] rows =
        Arrays.stream(placed).mapToDouble(c -> region.apply(c).row()).distinct().sorted().toArray();
    double[] columns =
        Arrays.stream(placed)
            .mapToDouble(c -> region.apply(c).column())
            .distinct()
            .sorted()
            .toArray();
    int[] lags = Arrays.stream(placed).map(lag).distinct().sorted().toArray();
    if ((double) rows.length * columns.length * lags.length > MOST_CELLS) {
      return Optional.empty();
    }
    BiFunction<double[], Boolean, List<double[]>> lay =
        (values, signed) -> {
          if (values.length == 0
              || (signed
                  && Arrays.stream(placed).allMatch(c -> all.get(c).feature().polarity() == 0))) {
            return List.of();
          }
          List<double[]> maps =
              Stream.generate(() -> new double[rows.length * columns.length])
                  .limit(lags.length)
                  .toList();
          for (int c : placed) {
            int at =
                Arrays.binarySearch(rows, region.apply(c).row()) * columns.length
                    + Arrays.binarySearch(columns, region.apply(c).column());
            maps.get(Arrays.binarySearch(lags, lag.applyAsInt(c)))[at] +=
                values[c] * (signed ? all.get(c).feature().polarity() : 1);
          }
          return maps;
        };
    Optional<MetricInsight> metric = insight.metric();
    FieldMap map =
        new FieldMap(
            size,
            rows,
            columns,
            region.apply(placed[0]),
            lags,
            lay.apply(metric.map(MetricInsight::importance).orElse(new double[0]), false),
            lay.apply(metric.map(MetricInsight::leading).orElse(new double[0]), true),
            lay.apply(insight.average(), true));
    return Optional.of(map)
        .filter(found -> !found.importance.isEmpty() || !found.average.isEmpty());
  }

  /** A place on the grid at one of the lags, by their indices. */
  public record Peak(int lag, int at) {}

  /** The maps that best show the receptive field: the model's signed ones, if there are any. */
  public List<double[]> field() {
    return !leading.isEmpty() ? leading : !importance.isEmpty() ? importance : average;
  }

  /** Where the field is strongest. */
  public Peak peak() {
    int best =
        Rows.largest(field().stream().flatMapToDouble(Arrays::stream).map(Math::abs).toArray(), 1)[
            0];
    int cells = rows.length * columns.length;
    return new Peak(best / cells, best % cells);
  }

  public double row(int at) {
    return rows[at / columns.length];
  }

  public double column(int at) {
    return columns[at % columns.length];
  }
}
