package org.retigraph.pipeline.stage.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.extract.FeatureInfo;

/**
 * Values laid out on the stimulus: one extractor's features, from its layout alone, or the
 * stimulus's own {@link TriggeredAverage}.
 *
 * @param rows the grid's centres, in the movie's pixels
 * @param cell the first region, whose size all share
 * @param layers in the order of their kinds
 * @param framesEach the frames that one feature sees. If there are several, it is filtered in time,
 *     and its sign and its lag are no longer those of the brightness that drives a cell.
 */
public record FieldMap(
    FrameSize size,
    double[] rows,
    double[] columns,
    Feature.Region cell,
    int[] lags,
    List<Layer> layers,
    int framesEach) {

  /** A plug-in's scattered regions would make a grid too large to draw. */
  private static final int MOST_CELLS = 1 << 18;

  /** What a layer's values are. */
  public enum Kind {
    /** Summed over the channels, and never negative. */
    IMPORTANCE,
    /** The model's leading direction, positive where a larger feature goes with firing. */
    LEADING,
    /** The features' mean when the target fired, less their overall mean. */
    FEATURE_AVERAGE,
    /** The same of the stimulus's brightness. */
    STIMULUS_AVERAGE
  }

  /**
   * Each channel has signed layers of its own. In a sum, a cell's ON would cancel its OFF, or its
   * blue its yellow.
   *
   * @param channel empty if there is only one
   * @param byLag each row by row on the grid
   */
  public record Layer(Kind kind, String channel, List<double[]> byLag) {

    public DoubleStream values() {
      return byLag.stream().flatMapToDouble(Arrays::stream);
    }

    /** The values by lag at one place. */
    public double[] course(int at) {
      return byLag.stream().mapToDouble(map -> map[at]).toArray();
    }

    /** Where it is strongest. */
    public Peak peak() {
      double[] all = values().toArray();
      int best = strongest(all);
      int cells = byLag.get(0).length;
      return new Peak(best / cells, best % cells, all[best]);
    }

    public double strength() {
      return Math.abs(peak().value());
    }
  }

  /** A place on the grid at one of the lags, by their indices, and the value there. */
  public record Peak(int lag, int at, double value) {}

  /** One for each extractor whose features have places. */
  public static List<FieldMap> of(Explanation explanation) {
    List<Explanation.Column> all = explanation.columns();
    List<FieldMap> maps = new ArrayList<>();
    for (int part : Rows.all(explanation.parts().size())) {
      FeatureInfo info = explanation.parts().get(part);
      int[] placed =
          IntStream.range(0, all.size())
              .filter(c -> all.get(c).part() == part && all.get(c).feature().region() != null)
              .toArray();
      if (placed.length > 0 && info.size().isPresent()) {
        of(info, placed, c -> all.get(c).feature(), explanation).ifPresent(maps::add);
      }
    }
    return maps;
  }

  private static Optional<FieldMap> of(
      FeatureInfo info, int[] placed, IntFunction<Feature> feature, Explanation explanation) {
    IntFunction<Feature.Region> region = c -> Objects.requireNonNull(feature.apply(c).region());
    double[] rows = distinct(placed, c -> region.apply(c).row());
    double[] columns = distinct(placed, c -> region.apply(c).column());
    int[] lags =
        Arrays.stream(placed).map(c -> lag(feature.apply(c))).distinct().sorted().toArray();
    Map<String, List<Integer>> signed =
        Arrays.stream(placed)
            .filter(c -> feature.apply(c).polarity() != 0)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    c -> channel(feature.apply(c)), LinkedHashMap::new, Collectors.toList()));
    if ((double) rows.length * columns.length * lags.length * Math.max(1, signed.size())
        > MOST_CELLS) {
      return Optional.empty();
    }
    BiFunction<double[], List<Integer>, List<double[]>> lay =
        (values, chosen) -> {
          List<double[]> maps =
              Stream.generate(() -> new double[rows.length * columns.length])
                  .limit(lags.length)
                  .toList();
          for (int c : chosen) {
            int at =
                Arrays.binarySearch(rows, region.apply(c).row()) * columns.length
                    + Arrays.binarySearch(columns, region.apply(c).column());
            maps.get(Arrays.binarySearch(lags, lag(feature.apply(c))))[at] += values[c];
          }
          return maps;
        };
    List<Layer> layers = new ArrayList<>();
    BiConsumer<Kind, double[]> addChannels =
        (kind, values) ->
            signed.forEach(
                (channel, own) -> layers.add(new Layer(kind, channel, lay.apply(values, own))));
    Optional<MetricAttribution> metric = explanation.insight().metric();
    metric.ifPresent(
        found ->
            layers.add(
                new Layer(
                    Kind.IMPORTANCE,
                    "",
                    lay.apply(found.importance(), Arrays.stream(placed).boxed().toList()))));
    metric
        .map(MetricAttribution::leading)
        .filter(leading -> leading.length > 0)
        .ifPresent(leading -> addChannels.accept(Kind.LEADING, leading));
    if (explanation.triggeredAverage().isEmpty()) {
      addChannels.accept(Kind.FEATURE_AVERAGE, explanation.insight().average());
    }
    int oldest = info.layout().features().stream().mapToInt(FieldMap::lag).max().orElseThrow();
    int framesEach = Math.max(1, info.window() - oldest);
    return Optional.of(
            new FieldMap(
                info.size().orElseThrow(),
                rows,
                columns,
                region.apply(placed[0]),
                lags,
                layers,
                framesEach))
        .filter(unused -> !layers.isEmpty());
  }

  private static double[] distinct(int[] columns, IntToDoubleFunction position) {
    return Arrays.stream(columns).mapToDouble(position).distinct().sorted().toArray();
  }

  private static int lag(Feature feature) {
    return Objects.requireNonNullElse(feature.lag(), 0);
  }

  private static String channel(Feature feature) {
    return Objects.requireNonNullElse(feature.channel(), feature.polarity() < 0 ? "darkness" : "");
  }

  /** The layer that best shows the receptive field: the model's strongest signed one, if any. */
  public Layer field() {
    Kind best =
        layers.stream().anyMatch(layer -> layer.kind() == Kind.LEADING)
            ? Kind.LEADING
            : layers.get(0).kind();
    return layers.stream()
        .filter(layer -> layer.kind() == best)
        .max(Comparator.comparingDouble(Layer::strength))
        .orElseThrow();
  }

  /** Where the field is strongest. */
  public Peak peak() {
    return field().peak();
  }

  /** Whether the field is strongest at the last of several lags, so that some may be cut off. */
  public boolean peaksAtOldestLag() {
    // A complex cell's leading direction is noise, but its importance is not.
    Layer used = layers.get(0).kind() == Kind.IMPORTANCE ? layers.get(0) : field();
    return lags.length > 1 && used.peak().lag() == lags.length - 1;
  }

  /** Whether the field is strongest on the screen's border, along a side that has an inside too. */
  public boolean peaksAtBorder() {
    int at = peak().at();
    return !uniform()
        && (atAnEnd(at / columns.length, rows.length)
            || atAnEnd(at % columns.length, columns.length));
  }

  private static boolean atAnEnd(int index, int count) {
    return count > 2 && (index == 0 || index == count - 1);
  }

  /** Whether the field is much the same everywhere, as under full-field flicker. */
  public boolean uniform() {
    Peak peak = peak();
    return Arrays.stream(field().byLag().get(peak.lag()))
        .noneMatch(value -> value / peak.value() < 0.9);
  }

  public double row(int at) {
    return rows[at / columns.length];
  }

  public double column(int at) {
    return columns[at % columns.length];
  }

  /** The place on the grid that is nearest to a point of the movie. */
  int nearest(double row, double column) {
    return nearest(rows, row) * columns.length + nearest(columns, column);
  }

  private static int nearest(double[] centres, double position) {
    return Rows.smallest(
        Arrays.stream(centres).map(centre -> Math.abs(centre - position)).toArray(), 1)[0];
  }

  /** The value of the largest size, with its sign. */
  public static double extreme(double[] values) {
    return values[strongest(values)];
  }

  private static int strongest(double[] values) {
    return Rows.largest(Arrays.stream(values).map(Math::abs).toArray(), 1)[0];
  }
}
