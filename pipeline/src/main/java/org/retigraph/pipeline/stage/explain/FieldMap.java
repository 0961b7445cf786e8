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
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.GaussianFit;
import org.retigraph.model.rate.atlas.Patch;
import org.retigraph.model.rate.atlas.SpaceTimeImage;
import org.retigraph.pipeline.stage.extract.FeatureInfo;

/**
 * A receptive field as maps of the screen, by lag: a model's use of one extractor's features, from
 * their layout alone; the stimulus's own {@link TriggeredAverage}; or an image from an atlas.
 *
 * @param rows the grid's centres, in the movie's pixels, like {@code columns}; one NaN where the
 *     stimulus cannot tell
 * @param extent what the grid covers
 * @param lags in frames before the response, ascending; none if one map stands for all of them
 * @param lagWidths the frames, from each lag on, of which its map is the mean
 * @param layers in the order of their kinds
 * @param framesEach the frames that one feature sees. If there are several, it is filtered in time,
 *     and its sign and its lag are no longer those of the brightness that drives a cell.
 */
public record FieldMap(
    double[] rows,
    double[] columns,
    Feature.Region extent,
    int[] lags,
    int[] lagWidths,
    List<Layer> layers,
    int framesEach) {
  /** The fewest places on each side of the peak to which a Gaussian is fitted. */
  private static final int LEAST_REACH = 3;

  /** A plug-in's scattered regions would make a grid too large to draw. */
  private static final int MOST_CELLS = 1 << 18;

  /** What a layer's values are. */
  public enum Kind {
    /** Summed over the channels, and never negative. */
    IMPORTANCE("importance", "share"),
    /** The model's leading direction, positive where a larger feature goes with firing. */
    LEADING("leading direction", "weight"),
    /** The features' mean when the target fired, less their overall mean. */
    FEATURE_AVERAGE("features' average", "deviations"),
    /** The same of the stimulus's brightness. */
    STIMULUS_AVERAGE("triggered average", "deviations"),
    /** The mean slope of a fitted rate by the brightness. */
    FILTER("filter", ""),
    /** The mean size of that slope, for a cell whose slopes cancel. */
    SENSITIVITY("sensitivity", ""),
    /** A stimulus, from -1 for the darkest to 1 for the brightest. */
    STIMULUS("stimulus", "");

    private final String label;
    private final String unit;

    Kind(String label, String unit) {
      this.label = label;
      this.unit = unit;
    }

    public String label() {
      return label;
    }

    /** Empty if only the values' ratios mean something. */
    public String unit() {
      return unit;
    }

    public boolean signed() {
      return this != IMPORTANCE && this != SENSITIVITY;
    }
  }

  /**
   * Each channel has signed layers of its own. In a sum, a cell's ON would cancel its OFF, or its
   * blue its yellow.
   *
   * @param channel empty if there is only one
   * @param byLag each row by row on the grid
   */
  public record Layer(Kind kind, String channel, List<double[]> byLag) {

    public String name() {
      return kind.label + (channel.isEmpty() ? "" : ": " + channel);
    }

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

  /** Maps of single frames on an even grid, whose first place is {@code cell}. */
  static FieldMap onGrid(
      double[] rows,
      double[] columns,
      Feature.Region cell,
      int[] lags,
      List<Layer> layers,
      int framesEach) {
    Feature.Region extent =
        new Feature.Region(
            (rows[0] + rows[rows.length - 1]) / 2,
            (columns[0] + columns[columns.length - 1]) / 2,
            rows.length * (rows.length > 1 ? rows[1] - rows[0] : cell.height()),
            columns.length * (columns.length > 1 ? columns[1] - columns[0] : cell.width()));
    int[] single = Arrays.stream(lags).map(lag -> 1).toArray();
    return new FieldMap(rows, columns, extent, lags, single, layers, framesEach);
  }

  /** An atlas's image, from -1 to 1, times a sign. */
  public static FieldMap of(SpaceTimeImage image, Display display, Kind kind, int sign) {
    Patch patch = image.patch();
    double height = patch.rows() * patch.squareHeight();
    double width = patch.columns() * patch.squareWidth();
    return new FieldMap(
        IntStream.range(0, patch.rows())
            .mapToDouble(
                y -> display.hasRows() ? patch.row(y * patch.columns(), display) : Double.NaN)
            .toArray(),
        IntStream.range(0, patch.columns())
            .mapToDouble(x -> display.hasColumns() ? patch.column(x, display) : Double.NaN)
            .toArray(),
        new Feature.Region(patch.top() + height / 2, patch.left() + width / 2, height, width),
        Rows.pick(display.lagEdges(), image.bins()),
        Arrays.stream(image.bins()).map(display::binWidth).toArray(),
        List.of(new Layer(kind, "", image.maps(sign))),
        1);
  }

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
    Optional<MetricAttribution> metric = explanation.metric();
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
      addChannels.accept(Kind.FEATURE_AVERAGE, explanation.attribution().average());
    }
    int oldest = info.layout().features().stream().mapToInt(FieldMap::lag).max().orElseThrow();
    int framesEach = Math.max(1, info.window() - oldest);
    return Optional.of(onGrid(rows, columns, region.apply(placed[0]), lags, layers, framesEach))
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

  public Stream<Layer> ofKind(Kind kind) {
    return layers.stream().filter(layer -> layer.kind() == kind);
  }

  public boolean has(Kind kind) {
    return ofKind(kind).findAny().isPresent();
  }

  /** With only the strongest channels of each kind, in their own order. */
  public FieldMap withChannels(int most) {
    List<Layer> kept =
        layers.stream()
            .filter(
                own ->
                    ofKind(own.kind).filter(other -> other.strength() > own.strength()).count()
                        < most)
            .toList();
    return new FieldMap(rows, columns, extent, lags, lagWidths, kept, framesEach);
  }

  /** The layer that best shows the receptive field: the model's strongest signed one, if any. */
  public Layer field() {
    Kind best = has(Kind.LEADING) ? Kind.LEADING : layers.get(0).kind();
    return ofKind(best).max(Comparator.comparingDouble(Layer::strength)).orElseThrow();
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

  /** The Gaussian that fits the field at its peak; none does under full-field flicker or bars. */
  public Optional<Centre> centre() {
    if (uniform() || rows.length < 3 || columns.length < 3) {
      return Optional.empty();
    }
    Peak peak = peak();
    int[] down = around(peak.at / columns.length, rows.length);
    int[] across = around(peak.at % columns.length, columns.length);
    double[] whole = field().byLag().get(peak.lag);
    // Importance is a weight's square.
    DoubleUnaryOperator height =
        field().kind() == Kind.IMPORTANCE ? Math::sqrt : value -> value / peak.value;
    double[] values =
        Arrays.stream(down)
            .flatMap(row -> Arrays.stream(across).map(column -> row * columns.length + column))
            .mapToDouble(at -> height.applyAsDouble(whole[at]))
            .toArray();
    return GaussianFit.onGrid(values, Rows.pick(rows, down), Rows.pick(columns, across));
  }

  /** Half of the screen around the peak, since the rest would add only noise. */
  private static int[] around(int peak, int count) {
    int reach = Math.max(LEAST_REACH, count / 4);
    return IntStream.range(Math.max(0, peak - reach), Math.min(count, peak + reach + 1)).toArray();
  }

  /** The middle, in frames, of the lag at some position. */
  public double middle(int lag) {
    return lags[lag] + (lagWidths[lag] - 1) / 2.0;
  }

  /** The oldest frame that it covers. */
  public int lastFrame() {
    return lags[lags.length - 1] + lagWidths[lags.length - 1] - 1;
  }

  /** The position of the lag that holds a time in frames, or else lies nearest to it. */
  public int nearestLag(double time) {
    double[] beyond = new double[lags.length];
    Arrays.setAll(beyond, k -> Math.abs(time - middle(k)) - lagWidths[k] / 2.0);
    return Rows.smallest(beyond, 1)[0];
  }

  /** Something of each place on the grid, row by row. */
  public double[] byPlace(IntToDoubleFunction value) {
    return IntStream.range(0, rows.length * columns.length).mapToDouble(value).toArray();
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
  static double extreme(double[] values) {
    return values[strongest(values)];
  }

  private static int strongest(double[] values) {
    return Rows.largest(Arrays.stream(values).map(Math::abs).toArray(), 1)[0];
  }
}
