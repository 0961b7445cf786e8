package org.retigraph.model.rate.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.RunningSums;

/**
 * What one cell has beside a shared core: filters of its own over all inputs and the whole
 * look-back, and a gain that adapts. {@link OwnRows} joins them to the core.
 *
 * @param terms none for a cell that has only the core
 * @param readout that of {@link OwnRows}, with a weight for each of {@link #MOST} filters
 * @param exponents of the {@link Adaptation}'s energies; none if no term is its drive
 */
public record OwnFilters(List<Term> terms, float[][] readout, float[] exponents) {
  /** One linear filter, and four that answer either sign. */
  public static final int MOST = 5;

  /** The number of the filter whose energy sets the gain. */
  public static final int DRIVE = -1;

  public static final OwnFilters NONE = new OwnFilters(List.of(), new float[0][], new float[0]);

  private static final String TERMS = "own_terms";
  private static final String MAPS = "own_maps";
  private static final String COURSES = "own_courses";
  private static final String READOUT = "own_readout";
  private static final String EXPONENTS = "own_exponents";

  /**
   * A map times a time course. A filter is the sum of its terms.
   *
   * @param map by input
   * @param course by lag bin; that of the drive is shorter than the others
   */
  public record Term(int filter, float[] map, float[] course) {}

  public OwnFilters {
    terms = List.copyOf(terms);
  }

  public boolean isEmpty() {
    return terms.isEmpty();
  }

  public boolean adapts() {
    return exponents.length > 0;
  }

  /** Whether the shared core has any part in the cell's rate. */
  public boolean usesCore() {
    return isEmpty() || Arrays.stream(readout).anyMatch(row -> row[OwnRows.SCALE] != 0);
  }

  /** The core that takes {@link #inputs}. */
  public OwnRows rows(float[] rest) {
    return OwnRows.ofSums(isEmpty() ? OwnRows.unchanging(rest, MOST) : readout, exponents);
  }

  /**
   * The inputs of its {@link #rows}, each by index among the positions.
   *
   * @param shared the core's coordinates there, which are taken over
   * @param rest those under a blank stimulus
   * @param seen by term, the inputs under its map along the whole sequence
   */
  public float[][] inputs(
      float[][] shared, float[] rest, float[][] seen, LagBins lags, int[] positions) {
    for (int r = 0; r < rest.length; r++) {
      FloatLoops.add(shared[r], -rest[r]);
    }
    float[][] sums = new float[MOST][positions.length];
    float[][] logEnergies = new float[0][];
    for (int i = 0; i < terms.size(); i++) {
      float[] course = terms.get(i).course;
      if (terms.get(i).filter == DRIVE) {
        logEnergies =
            Adaptation.logEnergies(
                Adaptation.drive(seen[i], lags, course), lags, course.length, positions);
      } else {
        new RunningSums(seen[i]).addFiltered(positions, lags, course, sums[terms.get(i).filter]);
      }
    }
    return Stream.of(shared, logEnergies, sums).flatMap(Arrays::stream).toArray(float[][]::new);
  }

  /** By term and input. */
  public float[][] maps() {
    return terms.stream().map(Term::map).toArray(float[][]::new);
  }

  /** Adds the arrays of all the fitted cells, unless none has filters of its own. */
  public static State addTo(State state, List<OwnFilters> cells, int rank, LagBins lags) {
    List<Term> all = cells.stream().flatMap(cell -> cell.terms.stream()).toList();
    if (all.isEmpty()) {
      return state;
    }
    List<float[]> owners = new ArrayList<>();
    float[][] readouts = new float[cells.size() * rank][OwnRows.FIRST_FILTER + MOST];
    float[][] powers = new float[cells.size()][];
    for (int c = 0; c < cells.size(); c++) {
      OwnFilters own = cells.get(c);
      for (Term term : own.terms) {
        owners.add(new float[] {c, term.filter});
      }
      System.arraycopy(own.readout, 0, readouts, c * rank, own.readout.length);
      powers[c] = Arrays.copyOf(own.exponents, Adaptation.STRETCHES);
    }
    float[][] courses =
        all.stream().map(term -> Arrays.copyOf(term.course, lags.count())).toArray(float[][]::new);
    return state
        .with(TERMS, Floats.matrix(owners.toArray(float[][]::new)))
        .with(MAPS, Floats.matrix(all.stream().map(Term::map).toArray(float[][]::new)))
        .with(COURSES, Floats.matrix(courses))
        .with(READOUT, Floats.matrix(readouts))
        .with(EXPONENTS, Floats.matrix(powers));
  }

  /** By fitted cell. */
  public static List<OwnFilters> restore(
      State state, Core core, int inputs, Past past, LagBins lags) {
    if (!state.matrices().containsKey(TERMS)) {
      return Collections.nCopies(core.cells(), NONE);
    }
    int count = state.matrix(TERMS).numRows;
    int[] owners = state.indices(TERMS, DRIVE, Math.max(MOST, core.cells()));
    State.require(owners.length == 2 * count, "each own term must have a cell and a filter");
    float[][] maps = state.rows(MAPS, count, inputs);
    float[][] courses = state.rows(COURSES, count, lags.count());
    int rank = core.rank();
    float[][] readouts = state.rows(READOUT, core.cells() * rank, OwnRows.FIRST_FILTER + MOST);
    float[][] powers = state.rows(EXPONENTS, core.cells(), Adaptation.STRETCHES);
    List<List<Term>> byCell =
        Stream.<List<Term>>generate(ArrayList::new).limit(core.cells()).toList();
    for (int i = 0; i < count; i++) {
      int cell = owners[2 * i];
      int filter = owners[2 * i + 1];
      State.require(
          cell >= 0 && cell < core.cells() && filter < MOST,
          "an own term has no such cell or filter");
      int bins = filter == DRIVE ? Adaptation.driveBins(past, lags) : lags.count();
      byCell.get(cell).add(new Term(filter, maps[i], Arrays.copyOf(courses[i], bins)));
    }
    return IntStream.range(0, core.cells())
        .mapToObj(
            c ->
                new OwnFilters(
                    byCell.get(c),
                    Arrays.copyOfRange(readouts, c * rank, (c + 1) * rank),
                    byCell.get(c).stream().anyMatch(term -> term.filter == DRIVE)
                        ? powers[c]
                        : new float[0]))
        .toList();
  }
}
