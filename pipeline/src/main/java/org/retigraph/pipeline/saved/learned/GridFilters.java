package org.retigraph.pipeline.saved.learned;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Limits;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.network.FilterMaps;

/**
 * A model's shared filters across a whole frame, whichever part of it the model's own cells
 * covered. Features are summed over squares of the size that the model chose, and the filters'
 * outputs are averaged over blocks of those squares. A vector is ordered (filter, row, column).
 */
final class GridFilters {
  private final FilterMaps maps;
  private final Binning binning;
  private final Layout layout;

  /** The squares, and the blocks of them. */
  private final FrameSize squares;

  private final FrameSize blocks;
  private final int squaresInBlockSide;

  /** The features' places, by the centres of their rows and of their columns. */
  private record Axes(double[] rows, double[] columns) {
    static Axes of(List<Feature> features) {
      return new Axes(
          centres(features, Feature.Region::row), centres(features, Feature.Region::column));
    }

    private static double[] centres(List<Feature> features, ToDoubleFunction<Feature.Region> axis) {
      return features.stream()
          .map(GridFilters::region)
          .mapToDouble(axis)
          .distinct()
          .sorted()
          .toArray();
    }

    /** The grid of tiles that have so many places along a side. */
    FrameSize tiles(int side) {
      return new FrameSize((columns.length + side - 1) / side, (rows.length + side - 1) / side);
    }

    /** The one of those tiles that holds a feature, row by row. */
    int tileOf(Feature feature, int side) {
      return Arrays.binarySearch(rows, region(feature).row()) / side * tiles(side).width()
          + Arrays.binarySearch(columns, region(feature).column()) / side;
    }
  }

  /**
   * Fits the filters to a movie's features.
   *
   * @param grid the most blocks along the longer side
   */
  GridFilters(SourceModel source, List<Feature> features, int grid) {
    maps = new FilterMaps(source.state());
    TrainedInputs trained =
        new TrainedInputs(source.features(), Binning.restore(source.state()), maps.channels());
    Axes axes = Axes.of(features);
    int side = trained.squareSide();
    squares = axes.tiles(side);
    squaresInBlockSide = 1 + (Math.max(squares.width(), squares.height()) - 1) / grid;
    blocks = axes.tiles(side * squaresInBlockSide);
    Limits.requireFeatures(
        LearnedProvider.NAME, (long) maps.count() * blocks.pixels(), "Lower learned.grid.");

    // Inputs are numbered by channel and then square.
    int[] inputOf = new int[features.size()];
    double[] means = new double[maps.channels() * squares.pixels()];
    double[] scales = new double[means.length];
    Map<Feature, TrainedInputs.Channel> channels = trained.channels();
    for (int f = 0; f < inputOf.length; f++) {
      TrainedInputs.Channel channel =
          Objects.requireNonNull(channels.get(features.get(f).anywhere()));
      inputOf[f] = channel.number() * squares.pixels() + axes.tileOf(features.get(f), side);
      means[inputOf[f]] += channel.mean();
      scales[inputOf[f]] = channel.scale();
    }
    binning = new Binning(inputOf, means, scales);

    Map<Integer, List<Feature>> byBlock =
        features.stream()
            .collect(
                Collectors.groupingBy(
                    own -> axes.tileOf(own, side * squaresInBlockSide),
                    TreeMap::new,
                    Collectors.toList()));
    Feature[] inputs = new Feature[maps.channels()];
    channels.forEach((feature, channel) -> inputs[channel.number()] = feature);
    layout = layoutOf(byBlock.values().stream().map(GridFilters::cover).toList(), List.of(inputs));
  }

  /** A filter's lag and polarity are those at the peak of its time course. */
  private Layout layoutOf(List<Feature.Region> regions, List<Feature> channels) {
    List<Feature> features = new ArrayList<>();
    for (int k = 0; k < maps.count(); k++) {
      FilterMaps.Peak peak = maps.peak(k);
      Feature input = channels.get(peak.channel());
      for (int block = 0; block < regions.size(); block++) {
        features.add(
            Feature.named(
                    "filter" + k + "_y" + block / blocks.width() + "_x" + block % blocks.width())
                .withChannel("filter" + k)
                .withLag(peak.lag() + Objects.requireNonNullElse(input.lag(), 0))
                .withPolarity(peak.sign() * input.polarity())
                .withRegion(regions.get(block)));
      }
    }
    return new Layout(features);
  }

  private static Feature.Region region(Feature feature) {
    return Objects.requireNonNull(feature.region());
  }

  /** The box round some features' regions. */
  private static Feature.Region cover(List<Feature> features) {
    DoubleSummaryStatistics rows = new DoubleSummaryStatistics();
    DoubleSummaryStatistics columns = new DoubleSummaryStatistics();
    for (Feature feature : features) {
      Feature.Region own = region(feature);
      for (double half : new double[] {-0.5, 0.5}) {
        rows.accept(own.row() + half * own.height());
        columns.accept(own.column() + half * own.width());
      }
    }
    return new Feature.Region(
        (rows.getMin() + rows.getMax()) / 2,
        (columns.getMin() + columns.getMax()) / 2,
        rows.getMax() - rows.getMin(),
        columns.getMax() - columns.getMin());
  }

  /** What the model made of the features that it was trained on. */
  private record TrainedInputs(List<Feature> features, Binning binning, int channelCount) {
    /** The mean is that of one feature, at any place. */
    record Channel(int number, double mean, double scale) {}

    private Map<Integer, List<Feature>> byInput() {
      return IntStream.range(0, features.size())
          .filter(f -> binning.inputOf()[f] >= 0)
          .boxed()
          .collect(
              Collectors.groupingBy(
                  f -> binning.inputOf()[f],
                  TreeMap::new,
                  Collectors.mapping(features::get, Collectors.toList())));
    }

    /** In places of the features' grid. Squares at its edge may be smaller. */
    int squareSide() {
      return byInput().values().stream()
          .map(Axes::of)
          .mapToInt(square -> Math.max(square.rows.length, square.columns.length))
          .max()
          .orElseThrow();
    }

    Map<Feature, Channel> channels() {
      double[] sums = new double[channelCount];
      int[] counts = new int[channelCount];
      Map<Feature, Integer> numbers = new HashMap<>();
      byInput()
          .forEach(
              (input, own) -> {
                sums[input % channelCount] += binning.means()[input];
                counts[input % channelCount] += own.size();
                numbers.put(own.get(0).anywhere(), input % channelCount);
              });
      Map<Feature, Channel> channels = new HashMap<>();
      numbers.forEach(
          (feature, c) ->
              channels.put(feature, new Channel(c, sums[c] / counts[c], binning.scales()[c])));
      return channels;
    }
  }

  Filters filters() {
    return new Filters(binning, maps.lookback(), layout, this::apply);
  }

  private float[] apply(List<float[]> inputs) {
    int places = squares.pixels();
    float[][] planes = new float[inputs.size() * maps.channels()][];
    for (int j = 0; j < planes.length; j++) {
      float[] frame = inputs.get(j / maps.channels());
      int from = j % maps.channels() * places;
      planes[j] = maps.channels() == 1 ? frame : Arrays.copyOfRange(frame, from, from + places);
    }
    float[] values = new float[layout.size()];
    for (int k = 0; k < maps.count(); k++) {
      pool(maps.apply(k, planes, squares.width()), values, k * blocks.pixels());
    }
    return values;
  }

  private void pool(float[] map, float[] values, int first) {
    int side = squaresInBlockSide;
    for (int block = 0; block < blocks.pixels(); block++) {
      int top = block / blocks.width() * side;
      int left = block % blocks.width() * side;
      int bottom = Math.min(squares.height(), top + side);
      int right = Math.min(squares.width(), left + side);
      float sum = 0;
      for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
          sum += map[y * squares.width() + x];
        }
      }
      values[first + block] = sum / ((bottom - top) * (right - left));
    }
  }
}
