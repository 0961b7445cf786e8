package org.retigraph.model.rate.atlas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;

/**
 * Finds units that may be one neuron. If it was sorted twice they share spikes, and if it was split
 * they share a field. The unit with fewer spikes is flagged, and names the other.
 */
final class Duplicates {
  /** Two units that share half their spikes reach this; neighbouring cells seldom pass 0.3. */
  private static final double SHARED_SPIKES = 0.5;

  /** A few spikes can coincide by chance. */
  private static final int FEWEST_SPIKES = 20;

  /** Centres within this share of a standard deviation, sizes within it, and courses this alike. */
  private static final double SAME_PLACE = 0.15;

  private static final double SAME_COURSE = 0.98;

  /**
   * Each unit's noise is hashed into this many sums, which keep correlations to within about 0.05.
   * So comparing all pairs costs nothing that grows with the recording's length.
   */
  private static final int SUMS = 512;

  private static final double MARGIN = 0.2;

  /** The likeliest partners of each unit that are then compared in full. */
  private static final int CHECKED = 3;

  private final IntFunction<float[]> noise;
  private final List<Optional<CellField>> fields;

  /**
   * Prepares a search.
   *
   * @param noise a unit's counts less what the stimulus explains, as a new array
   * @param fields by unit
   */
  Duplicates(IntFunction<float[]> noise, List<Optional<CellField>> fields) {
    this.noise = noise;
    this.fields = fields;
  }

  /** For each unit, given its spikes in all. */
  List<Optional<CellProfile.Duplicate>> find(List<String> ids, double[] spikes) {
    int[] order = Rows.largest(spikes, spikes.length);
    float[][] sums =
        Arrays.stream(order).mapToObj(unit -> hashed(noise.apply(unit))).toArray(float[][]::new);
    List<Optional<CellProfile.Duplicate>> found =
        new ArrayList<>(Collections.nCopies(order.length, Optional.empty()));
    for (int rank = 1; rank < order.length && spikes[order[rank]] >= FEWEST_SPIKES; rank++) {
      int unit = order[rank];
      float[] own = sums[rank];
      double[] likeness =
          IntStream.range(0, rank).mapToDouble(k -> FloatLoops.dot(own, sums[k])).toArray();
      IntStream sharing =
          Arrays.stream(Rows.largest(likeness, Math.min(CHECKED, rank)))
              .filter(k -> likeness[k] > SHARED_SPIKES - MARGIN)
              .map(k -> order[k]);
      IntStream overlapping =
          Arrays.stream(order, 0, rank).filter(other -> sameField(unit, other)).limit(1);
      found.set(
          unit,
          IntStream.concat(sharing, overlapping)
              .mapToObj(
                  other ->
                      new CellProfile.Duplicate(
                          ids.get(other), correlation(unit, other), sameField(unit, other)))
              .filter(pair -> pair.sameField() || pair.correlation() >= SHARED_SPIKES)
              .max(Comparator.comparingDouble(CellProfile.Duplicate::correlation)));
    }
    return found;
  }

  private static float[] hashed(float[] values) {
    SplittableRandom same = new SplittableRandom(0);
    float[] sums = new float[SUMS];
    for (float value : values) {
      int draw = same.nextInt(2 * SUMS);
      sums[draw / 2] += draw % 2 == 0 ? value : -value;
    }
    return FloatLoops.normalise(sums);
  }

  private double correlation(int unit, int other) {
    return FloatLoops.dot(
        FloatLoops.normalise(noise.apply(unit)), FloatLoops.normalise(noise.apply(other)));
  }

  /** Cells of one type keep their distance. Bars cannot show that, as they hide one coordinate. */
  private boolean sameField(int unit, int other) {
    Optional<Centre> first = fields.get(unit).flatMap(Duplicates::resolved);
    Optional<Centre> second = fields.get(other).flatMap(Duplicates::resolved);
    if (first.isEmpty() || second.isEmpty() || first.get().angle().isEmpty()) {
      return false;
    }
    double sigma = first.get().sigma();
    return fields.get(unit).orElseThrow().polarity() == fields.get(other).orElseThrow().polarity()
        && first.get().distanceTo(second.get()) < SAME_PLACE * sigma
        && Math.abs(second.get().sigma() - sigma) < SAME_PLACE * sigma
        && Dense.correlation(courses(unit), courses(other)) > SAME_COURSE;
  }

  /** All fields that lie within one square look the same, as do those that fill their windows. */
  private static Optional<Centre> resolved(CellField field) {
    return field
        .wholeCentre()
        .filter(centre -> centre.sigma() > field.filter().patch().squareWidth() / 2);
  }

  private double[] courses(int unit) {
    return Floats.matrix(fields.get(unit).orElseThrow().filter().courses()).data;
  }
}
