package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.field.CellPatterns;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.Projection;
import org.retigraph.model.rate.network.Head;
import org.retigraph.model.rate.network.Network;

/** Makes each cell's {@link CellFit} in turn, on a shared network that has been trained. */
final class CellFitter {
  /**
   * A cell gets one pattern for so many spikes, within bounds. The most reach Hermite's order 7.
   */
  private static final int SPIKES_PER_PATTERN = 110;

  private static final int FEWEST_PATTERNS = 9;
  private static final int MOST_PATTERNS = 39;

  /** Nor does a small field get more than its places can show: so many times its variance. */
  private static final int PATTERNS_PER_AREA = 7;

  /** The cells on which the common surround is measured: those with the most spikes. */
  private static final int POOLED = 48;

  /** The values of the cells' patterns along the sequence that are held at once: 32 MB. */
  private static final int MOST_VALUES = 1 << 23;

  private final CellFit.Setup setup;
  private final InputFields selected;
  private final Head head;
  private final SplittableRandom random;
  private final Projection projection = new Projection();

  /** By cell and row of B: the core's coordinates at rest, and in each of the sequence's rows. */
  private final float[][] rest;

  private final float[][][] coordinates;

  CellFitter(CellFit.Setup setup, InputFields selected, Network network, SplittableRandom random) {
    this.setup = setup;
    this.selected = selected;
    this.random = random;
    head = network.head();
    rest = Network.atRest(network.core(), selected.series().length);
    coordinates =
        Network.coordinates(
            network.core(), selected.series(), setup.frames().sequence().positions());
  }

  CellFits fit(DoubleConsumer progress) {
    // A cell whose place on a grid is not clear keeps the shared network.
    int[] cells =
        IntStream.range(0, rest.length)
            .filter(cell -> !selected.places().onGrid() || selected.fields().get(cell).isClear())
            .toArray();
    CommonSurround common =
        selected.places().onGrid() ? commonSurround(cells) : CommonSurround.NONE;
    Map<Integer, CellFit.Result> results = new HashMap<>();
    visit(
        cells,
        this::patternCount,
        (fit, cell) -> {
          results.put(cell, fit.fit(common));
          progress.accept((double) results.size() / cells.length);
        });
    return new CellFits(
        IntStream.range(0, rest.length)
            .mapToObj(
                cell -> results.computeIfAbsent(cell, own -> CellFit.unchanged(setup, shared(own))))
            .toList());
  }

  private CommonSurround commonSurround(int[] cells) {
    double[] spikes = Arrays.stream(cells).mapToDouble(setup.frames()::spikes).toArray();
    List<List<CellFrames.Sum>> found = new ArrayList<>();
    visit(
        Rows.pick(cells, Rows.largest(spikes, POOLED)),
        cell -> CellPatterns.BROAD,
        (fit, cell) -> found.add(fit.surround()));
    int whole = found.stream().mapToInt(List::size).max().orElse(0);
    return CommonSurround.of(found.stream().filter(own -> own.size() == whole).toList());
  }

  private int patternCount(int cell) {
    double resolved =
        selected.places().onGrid()
            ? CellPatterns.BROAD
                + PATTERNS_PER_AREA * Math.pow(selected.fields().get(cell).extent().sigma(), 2)
            : MOST_PATTERNS;
    double afforded = Math.min(MOST_PATTERNS, setup.frames().spikes(cell) / SPIKES_PER_PATTERN);
    return (int) Math.max(FEWEST_PATTERNS, Math.min(resolved, afforded));
  }

  /** The inputs are projected for many cells at once, which is far quicker. */
  private void visit(int[] cells, IntUnaryOperator patternCount, ObjIntConsumer<CellFit> visitor) {
    int next = 0;
    while (next < cells.length) {
      List<float[][]> group = new ArrayList<>();
      long values = 0;
      while (next + group.size() < cells.length && values < MOST_VALUES) {
        int cell = cells[next + group.size()];
        float[][] patterns =
            CellPatterns.of(
                selected.places(), selected.fields().get(cell), patternCount.applyAsInt(cell));
        group.add(patterns);
        values += (long) patterns.length * setup.frames().sequence().length();
      }
      float[][] seen =
          projection.of(
              group.stream().flatMap(Arrays::stream).toArray(float[][]::new), selected.series());
      int first = 0;
      for (float[][] patterns : group) {
        int cell = cells[next++];
        float[][] own = Arrays.copyOfRange(seen, first, first + patterns.length);
        first += patterns.length;
        Function<CellFrames, CellBasis> basis =
            frames ->
                new CellBasis(patterns, own, setup.lags(), power(cell), frames, setup.products());
        visitor.accept(new CellFit(setup, shared(cell), basis, random.split()), cell);
      }
    }
  }

  private CellFit.Shared shared(int cell) {
    FrameSequence sequence = setup.frames().sequence();
    int[] positions = sequence.positions();
    float[][] drives = new float[rest[cell].length][sequence.length()];
    for (int r = 0; r < drives.length; r++) {
      for (int i = 0; i < positions.length; i++) {
        drives[r][positions[i]] = coordinates[cell][r][i] - rest[cell][r];
      }
    }
    return new CellFit.Shared(cell, head.only(cell), drives, rest[cell]);
  }

  /** That of a cell's field, by lag bin. */
  private double[] power(int cell) {
    float[] course = selected.fields().get(cell).course();
    int channels = selected.places().channels();
    double[] power = new double[course.length / channels];
    for (int j = 0; j < course.length; j++) {
      power[j / channels] += course[j] * course[j];
    }
    return power;
  }
}
