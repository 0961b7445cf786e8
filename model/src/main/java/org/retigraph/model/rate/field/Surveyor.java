package org.retigraph.model.rate.field;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.TrainingFrames;

/**
 * Reduces any number of features to a bounded number of inputs. A grid is searched in coarse
 * squares, and then cropped to the cells and binned to suit the size of their fields. Of a wide
 * table with no grid, the columns with the strongest triggered averages are kept.
 */
public final class Surveyor {
  private static final int MOST_INPUTS = 2048;
  private static final int FEWEST_INPUTS = 256;

  /** Long recordings get fewer inputs, to keep their copy within this many values: 400 MB. */
  private static final int MOST_VALUES = 100_000_000;

  /** With fewer places there is nothing to share between them. */
  private static final int FEWEST_PLACES = 9;

  /** The area of a typical field, in places, at which its shape is resolved and no more. */
  private static final double FIELD_AREA = 12;

  /** Binned inputs are binned again only if they are too fine by this factor. */
  private static final double STILL_TOO_FINE = 1.8;

  private final TrainingFrames frames;
  private final int budget;

  Surveyor(TrainingFrames frames, int budget) {
    this.frames = frames;
    this.budget = budget;
  }

  public static Survey survey(FeatureLayout layout, TrainingFrames frames) {
    int affordable = Math.max(FEWEST_INPUTS, MOST_VALUES / frames.timeline().length());
    return new Surveyor(frames, Math.min(MOST_INPUTS, affordable)).survey(layout);
  }

  Survey survey(FeatureLayout layout) {
    return Grid.of(layout)
        .filter(grid -> grid.squareCount(searchSize(grid)) >= FEWEST_PLACES)
        .map(this::ofGrid)
        .orElseGet(() -> ofTable(layout.width()));
  }

  /** The side of the smallest squares at which the whole grid is within the budget. */
  private int searchSize(Grid grid) {
    int size = 1;
    while (grid.squareCount(size) > Math.max(1, budget / grid.channels())) {
      size++;
    }
    return size;
  }

  private Survey ofGrid(Grid grid) {
    Grid.Squares squares = grid.squares(searchSize(grid), feature -> true);
    Survey survey = of(squares, grid.channels());
    int size = suitedSize(survey);
    if (size < squares.size()) {
      Optional<Grid.Squares> finer = cropped(grid, squares, survey, size);
      if (finer.isPresent()) {
        return of(finer.get(), grid.channels());
      }
      return survey;
    }
    // A field that is much too large is measured too small, so binning may take several rounds.
    while (size > squares.size() && grid.squareCount(size) >= FEWEST_PLACES) {
      squares = grid.squares(size, feature -> true);
      survey = of(squares, grid.channels());
      int again = suitedSize(survey);
      size = again >= STILL_TOO_FINE * size ? again : size;
    }
    return survey;
  }

  /** The side of the squares that would give the median clear field its ideal area. */
  private static int suitedSize(Survey survey) {
    Survey.Mosaic mosaic = survey.mosaic().orElseThrow();
    double[] areas =
        mosaic.fields().stream()
            .filter(ReceptiveField::isClear)
            .mapToDouble(ReceptiveField::area)
            .sorted()
            .toArray();
    double area = areas.length == 0 ? FIELD_AREA : areas[areas.length / 2];
    return Math.max(1, (int) Math.round(mosaic.binSize() * Math.sqrt(area / FIELD_AREA)));
  }

  /** The smallest squares, from {@code least} up, that cover the fields within the budget. */
  private Optional<Grid.Squares> cropped(Grid grid, Grid.Squares coarse, Survey survey, int least) {
    BitSet covered = covered(coarse.lattice(), survey.mosaic().orElseThrow().fields());
    IntPredicate wanted = feature -> covered.get(coarse.inputOf()[feature] / grid.channels());
    return IntStream.range(least, coarse.size())
        .mapToObj(size -> grid.squares(size, wanted))
        .filter(squares -> squares.lattice().count() * grid.channels() <= budget)
        .findFirst();
  }

  /** The places of the fields and those next to them. An unclear field keeps only its peak. */
  private static BitSet covered(Lattice lattice, List<ReceptiveField> fields) {
    BitSet covered = new BitSet();
    for (ReceptiveField field : fields) {
      for (int place : field.isClear() ? field.places() : new int[] {field.places()[0]}) {
        IntStream.range(0, Lattice.AROUND)
            .map(n -> lattice.neighbour(place, n))
            .filter(neighbour -> neighbour >= 0)
            .forEach(covered::set);
      }
    }
    return covered;
  }

  private Survey of(Grid.Squares squares, int channels) {
    Binning binning = Binning.standardising(frames.timeline(), squares.inputOf(), channels);
    float[][] series = binning.read(frames.timeline());
    TriggeredAverages averages = new TriggeredAverages(series, frames);
    FieldFinder finder =
        new FieldFinder(squares.lattice(), series, frames.positions(), averages.persistence());
    Evidence evidence = new Evidence(series.length, frames.lags());
    ReceptiveField[] found = new ReceptiveField[frames.cells()];
    averages.forEach(
        Rows.all(found.length),
        input -> series[input],
        (average, cell) -> {
          found[cell] = finder.find(average);
          evidence.add(average);
        });
    averages.forEach(
        IntStream.range(0, found.length).filter(cell -> !found[cell].isClear()).toArray(),
        new LocalContrast(series, squares.lattice(), frames),
        (average, cell) -> {
          ReceptiveField field = finder.find(average);
          if (field.isClear()) {
            found[cell] = field.unsigned();
            evidence.add(average);
          }
        });
    List<ReceptiveField> fields = List.of(found);
    Survey.Mosaic mosaic =
        new Survey.Mosaic(squares.lattice(), squares.size(), squares.centres(), fields);
    return new Survey(binning, series, evidence, Optional.of(mosaic));
  }

  private Survey ofTable(int width) {
    if (width <= budget) {
      return ofColumns(width, Rows.all(width));
    }
    double[] strengths = new double[width];
    int parts = (width + budget - 1) / budget;
    for (int part = 0; part < parts; part++) {
      // Columns are dealt out in turn, so that all parts have like shares of noise.
      int[] columns = IntStream.iterate(part, c -> c < width, c -> c + parts).toArray();
      double[] found = ofColumns(width, columns).evidence().byInput();
      for (int i = 0; i < columns.length; i++) {
        strengths[columns[i]] = found[i];
      }
    }
    return ofColumns(width, Arrays.stream(Rows.largest(strengths, budget)).sorted().toArray());
  }

  private Survey ofColumns(int width, int[] columns) {
    int[] inputOf = new int[width];
    Arrays.setAll(inputOf, feature -> Math.max(-1, Arrays.binarySearch(columns, feature)));
    Binning binning = Binning.standardising(frames.timeline(), inputOf, columns.length);
    float[][] series = binning.read(frames.timeline());
    Evidence evidence = new Evidence(series.length, frames.lags());
    new TriggeredAverages(series, frames)
        .forEach(
            Rows.all(frames.cells()),
            input -> series[input],
            (average, cell) -> evidence.add(average));
    return new Survey(binning, series, evidence, Optional.empty());
  }
}
