package org.retigraph.model.rate.field;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.rate.input.Lattice;

/**
 * A few smooth patterns of the inputs, from which one cell's own filters are made. On a grid they
 * are Gaussians of the size of its centre and wider, and then Hermite functions within it. So a
 * surround, of which each single place is too faint to show, takes only a few weights.
 */
public final class CellPatterns {
  /** The leading patterns, which are the likeliest to matter: the centre and three surrounds. */
  public static final int BROAD = 4;

  private static final int HIGHEST_ORDER = 9;

  /** The Hermite functions are narrower than the centre, so that they reach finer stripes in it. */
  private static final double NARROWING = 0.82;

  /** Mixtures of the channels: as many as a colour movie has. */
  private static final int MIXTURES = 3;

  private final Lattice lattice;
  private final ReceptiveField field;
  private final int channels;

  private CellPatterns(Places places, ReceptiveField field) {
    this.field = field;
    lattice = places.lattice();
    channels = places.channels();
  }

  /** At most {@code most} orthonormal patterns, by input, the likeliest to matter first. */
  public static float[][] of(Places places, ReceptiveField field, int most) {
    CellPatterns patterns = new CellPatterns(places, field);
    return Orthonormal.firstOf(
        places.onGrid() ? patterns.onGrid() : patterns.ofColumns(most), most);
  }

  /** The field's own weights and then its single columns, or all columns of a narrow table. */
  private Stream<float[]> ofColumns(int most) {
    float[] profile = new float[lattice.count()];
    for (int i = 0; i < field.places().length; i++) {
      profile[field.places()[i]] = field.profile()[i];
    }
    IntStream rest = IntStream.range(0, lattice.count() <= most ? lattice.count() : 0);
    return Stream.concat(
        Stream.of(profile),
        IntStream.concat(Arrays.stream(field.places()), rest)
            .mapToObj(column -> pattern(place -> place == column ? 1 : 0, new float[] {1})));
  }

  private Stream<float[]> onGrid() {
    float[][] mixtures = mixtures();
    List<Supplier<float[]>> patterns = new ArrayList<>();
    for (int k = 0; k < BROAD; k++) {
      int width = 1 << k;
      patterns.add(() -> pattern(place -> gaussian(place, width), mixtures[0]));
    }
    for (float[] other : Arrays.copyOfRange(mixtures, 1, mixtures.length)) {
      patterns.add(() -> pattern(place -> gaussian(place, 1), other));
      patterns.add(() -> pattern(place -> gaussian(place, 3), other));
    }
    for (int order = 1; order <= HIGHEST_ORDER; order++) {
      for (int down : Rows.all(order + 1)) {
        int across = order - down;
        patterns.add(() -> pattern(place -> hermite(place, down, across), mixtures[0]));
      }
    }
    return patterns.stream().map(Supplier::get);
  }

  /** The weights of the channels that carry most of the field's time course. */
  private float[][] mixtures() {
    float[] course = field.course();
    DMatrixRMaj byBin = new DMatrixRMaj(course.length / channels, channels);
    Arrays.setAll(byBin.data, j -> course[j]);
    return Floats.rows(Blas.largest(Blas.gram(byBin, true), MIXTURES).vectors());
  }

  private double gaussian(int place, double width) {
    double square = field.extent().squaredDistance(lattice, place) / (width * width);
    // The far tail is cut off, because arithmetic on the tiniest numbers is slow.
    return square < 40 ? Math.exp(-square / 2) : 0;
  }

  private double hermite(int place, int down, int across) {
    Extent extent = field.extent().withSigma(NARROWING * field.extent().sigma());
    double bell = gaussian(place, NARROWING);
    return bell == 0
        ? 0
        : bell
            * polynomial(down, (lattice.row(place) - extent.row()) / extent.sigma())
            * polynomial(across, (lattice.column(place) - extent.column()) / extent.sigma());
  }

  /** Hermite's, by its recurrence. */
  private static double polynomial(int order, double x) {
    double before = 0;
    double value = 1;
    for (int n = 0; n < order; n++) {
      double next = 2 * x * value - 2 * n * before;
      before = value;
      value = next;
    }
    return value;
  }

  private float[] pattern(IntToDoubleFunction atPlace, float[] mixture) {
    float[] pattern = new float[lattice.count() * channels];
    for (int place = 0; place < lattice.count(); place++) {
      double weight = atPlace.applyAsDouble(place);
      for (int channel = 0; channel < channels; channel++) {
        pattern[place * channels + channel] = (float) (weight * mixture[channel]);
      }
    }
    return pattern;
  }
}
