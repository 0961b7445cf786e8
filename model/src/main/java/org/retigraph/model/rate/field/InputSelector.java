package org.retigraph.model.rate.field;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.TrainingFrames;

/**
 * Reduces any number of features to a bounded number of inputs. A grid is searched in coarse
 * squares, and then cropped to the cells and binned to suit the size of their fields. Of a wide
 * table with no grid, the columns with the strongest triggered averages are kept.
 */
public final class InputSelector {
  private static final int MOST_INPUTS = 2048;
  private static final int FEWEST_INPUTS = 256;

  /** Long recordings get fewer inputs, to keep their copy within this many values: 400 MB. */
  private static final int MOST_VALUES = 100_000_000;

  /** With fewer places there is nothing to share between them. */
  private static final int FEWEST_PLACES = 9;

  /** The area of a typical field, in places, at which its shape is resolved and no more. */
  private static final double FIELD_AREA = 12;

  /** How many places beyond its field a surround may reach. */
  private static final int SURROUND = 5;

  /** Larger squares must make the fields this many times clearer to be preferred. */
  private static final double CLEARER = 1.25;

  /** Under this clarity a field's flanks are lost in the noise, and it is measured too small. */
  private static final double MEASURABLE = 4 * ReceptiveField.CLEAR;

  private final TrainingFrames frames;
  private final int budget;

  InputSelector(TrainingFrames frames, int budget) {
    this.frames = frames;
    this.budget = budget;
  }

  public static InputFields select(FeatureLayout layout, TrainingFrames frames) {
    int affordable = Math.max(FEWEST_INPUTS, MOST_VALUES / frames.sequence().length());
    return new InputSelector(frames, Math.min(MOST_INPUTS, affordable)).select(layout);
  }

  InputFields select(FeatureLayout layout) {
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

  private InputFields ofGrid(Grid grid) {
    InputFields selected = search(grid);
    int size = suitedSize(selected);
    if (size < selected.places().binSize()) {
      Optional<Places> finer = cropped(grid, selected, size);
      return finer.isPresent() ? new InputFields(finer.get(), frames) : selected;
    }
    boolean coarser = size > selected.places().binSize() && grid.squareCount(size) >= FEWEST_PLACES;
    return coarser ? whole(grid, size) : selected;
  }

  /**
   * Doubles the squares for as long as that makes the fields clearer, or most have not shown. Small
   * squares dilute a broad field, so that it is missed or measured too small.
   */
  private InputFields search(Grid grid) {
    InputFields best = whole(grid, searchSize(grid));
    for (int size = 2 * searchSize(grid); grid.squareCount(size) >= FEWEST_PLACES; size *= 2) {
      InputFields coarser = whole(grid, size);
      if (isClearer(coarser, best)) {
        best = coarser;
      } else if (2 * best.clearAreas().length >= frames.cells()) {
        break;
      }
    }
    return best;
  }

  /**
   * A correlated movie's plain average is smooth already, and gains nothing from larger squares.
   * They still count as clearer if only with them the sharpened average can show a field's size.
   */
  private static boolean isClearer(InputFields coarser, InputFields finer) {
    double sharp = finer.typical(ReceptiveField::sharpClarity);
    return coarser.typical(ReceptiveField::clarity)
            > CLEARER * finer.typical(ReceptiveField::clarity)
        || (sharp < MEASURABLE
            && coarser.typical(ReceptiveField::sharpClarity) > Math.max(MEASURABLE, 2 * sharp));
  }

  private InputFields whole(Grid grid, int size) {
    return new InputFields(grid.squares(size, feature -> true), frames);
  }

  /** The side of the squares that would give the median clear field its ideal area. */
  private static int suitedSize(InputFields selected) {
    double[] areas = selected.clearAreas();
    double area = areas.length == 0 ? FIELD_AREA : areas[areas.length / 2];
    return Math.max(
        1, (int) Math.round(selected.places().binSize() * Math.sqrt(area / FIELD_AREA)));
  }

  /** The smallest squares, from {@code least} up, that cover the fields within the budget. */
  private Optional<Places> cropped(Grid grid, InputFields selected, int least) {
    Places coarse = selected.places();
    BitSet covered = covered(coarse.lattice(), selected.fields());
    Optional<Places> best = Optional.empty();
    for (int size = least; size < coarse.binSize() && best.isEmpty(); size++) {
      best = within(grid, coarse, covered, size);
    }
    // What is left of the budget goes to the surrounds.
    for (int ring = 0;
        best.isPresent() && ring * coarse.binSize() < SURROUND * best.get().binSize();
        ring++) {
      covered = widened(coarse.lattice(), covered);
      Optional<Places> wider = within(grid, coarse, covered, best.get().binSize());
      if (wider.isEmpty()) {
        break;
      }
      best = wider;
    }
    return best;
  }

  /** The squares of a size that lie in some coarse places, if they are within the budget. */
  private Optional<Places> within(Grid grid, Places coarse, BitSet covered, int size) {
    IntPredicate wanted = feature -> covered.get(coarse.inputOf()[feature] / grid.channels());
    return Optional.of(grid.squares(size, wanted))
        .filter(squares -> squares.lattice().count() * grid.channels() <= budget);
  }

  /** The places of the fields and those next to them. An unclear field keeps only its peak. */
  private static BitSet covered(Lattice lattice, List<ReceptiveField> fields) {
    BitSet covered = new BitSet();
    for (ReceptiveField field : fields) {
      for (int place : field.isClear() ? field.places() : new int[] {field.places()[0]}) {
        covered.set(place);
      }
    }
    return widened(lattice, covered);
  }

  private static BitSet widened(Lattice lattice, BitSet places) {
    BitSet wider = new BitSet();
    places.stream()
        .flatMap(place -> IntStream.range(0, Lattice.AROUND).map(n -> lattice.neighbour(place, n)))
        .filter(neighbour -> neighbour >= 0)
        .forEach(wider::set);
    return wider;
  }

  private InputFields ofTable(int width) {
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

  private InputFields ofColumns(int width, int[] columns) {
    return new InputFields(Places.ofColumns(width, columns), frames);
  }
}
