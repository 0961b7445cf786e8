package org.retigraph.pipeline.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.retigraph.model.linalg.Dense;

/**
 * The values of a condition that is an angle, and the vector sums of responses to them.
 *
 * @param degrees the distinct angles, ascending from 0 to under 360
 * @param ofValue for each of the condition's values, the place of its angle; -1 for one that is no
 *     number, such as a blank screen's
 */
public record Angles(double[] degrees, int[] ofValue) {
  /** With the data's own order they make 2000, so the least p-value is 0.0005. */
  public static final int SHUFFLES = 1999;

  /** The index that rounded angles may give a cell that answers all alike. */
  private static final double UNEVEN = 0.01;

  private static final String NAME =
      ".*(direction|orientation).*|(.* )?(angles?|dir|ori|theta|heading)( .*)?";

  /** Empty unless the column's name says that it is an angle. It is in degrees, or says radians. */
  static Optional<Angles> of(String column, List<String> values) {
    String words =
        column
            .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z]+", " ");
    if (!words.matches(NAME)) {
      return Optional.empty();
    }
    double unit = words.matches("(.* )?rad(ians?)?( .*)?") ? Math.toDegrees(1) : 1;
    // To a hundredth of a degree, so that a full turn in radians is 0 again.
    double[] all =
        values.stream()
            .mapToDouble(value -> unit * MeasuredTuning.number(value))
            .map(
                angle ->
                    Double.isNaN(angle)
                        ? angle
                        : Math.floorMod(Math.round(100 * angle), 36_000) / 100.0)
            .toArray();
    double[] degrees = Arrays.stream(all).filter(Double::isFinite).distinct().sorted().toArray();
    return Optional.of(
        new Angles(
            degrees,
            Arrays.stream(all)
                .mapToInt(own -> Math.max(-1, Arrays.binarySearch(degrees, own)))
                .toArray()));
  }

  /** Whether a cell that answers all alike has a direction index of 0. */
  public boolean coverDirections() {
    return cover(1);
  }

  /**
   * The same for the orientation index. Three directions cannot tell it from the direction index.
   */
  public boolean coverOrientations() {
    return cover(2) && (cover(3) || !cover(1));
  }

  private boolean cover(int harmonic) {
    double[] alike = Arrays.stream(degrees).map(unused -> 1).toArray();
    return new Harmonic(degrees, harmonic).index(alike) < UNEVEN;
  }

  /**
   * A cell's indices. Each is NaN if the angles do not cover it, or if the cell never fired or was
   * not observed at some angle.
   *
   * @param preferred in degrees
   */
  record Indices(double direction, double preferred, double orientation, double p) {
    static final Indices NONE = new Indices(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
  }

  /** Takes the value and the rate of each trial. */
  Indices indices(int[] values, double[] trialRates, long seed) {
    int[] known = IntStream.range(0, values.length).filter(k -> ofValue[values[k]] >= 0).toArray();
    int[] angles = Arrays.stream(known).map(k -> ofValue[values[k]]).toArray();
    double[] rates = Arrays.stream(known).mapToDouble(k -> trialRates[k]).toArray();
    double[] means = means(angles, rates);
    double orientation = coverOrientations() ? new Harmonic(degrees, 2).index(means) : Double.NaN;
    Harmonic first = new Harmonic(degrees, 1);
    double direction = coverDirections() ? first.index(means) : Double.NaN;
    if (Double.isNaN(direction)) {
      return new Indices(Double.NaN, Double.NaN, orientation, Double.NaN);
    }
    // Sums in another order differ by rounding, and must still count as ties.
    double least = direction - 1e-12;
    SplittableRandom random = new SplittableRandom(seed);
    int asHigh = 1;
    for (int shuffle = 0; shuffle < SHUFFLES; shuffle++) {
      for (int k = rates.length - 1; k > 0; k--) {
        int other = random.nextInt(k + 1);
        double rate = rates[k];
        rates[k] = rates[other];
        rates[other] = rate;
      }
      asHigh += first.index(means(angles, rates)) >= least ? 1 : 0;
    }
    return new Indices(
        direction,
        least > 0 ? first.angle(means) : Double.NaN,
        orientation,
        asHigh / (SHUFFLES + 1.0));
  }

  private double[] means(int[] angles, double[] rates) {
    double[] sums = new double[degrees.length];
    int[] counts = new int[degrees.length];
    for (int k = 0; k < angles.length; k++) {
      sums[angles[k]] += rates[k];
      counts[angles[k]]++;
    }
    Arrays.setAll(sums, angle -> sums[angle] / counts[angle]);
    return sums;
  }

  /** Unit vectors at some multiple of each angle. */
  private record Harmonic(double[] cosines, double[] sines) {
    Harmonic(double[] degrees, int multiple) {
      this(
          Arrays.stream(degrees).map(own -> Math.cos(multiple * Math.toRadians(own))).toArray(),
          Arrays.stream(degrees).map(own -> Math.sin(multiple * Math.toRadians(own))).toArray());
    }

    /** The length of the responses' vector sum over their plain sum. */
    double index(double[] responses) {
      double total = 0;
      for (double response : responses) {
        total += response;
      }
      return Math.hypot(Dense.dot(cosines, responses), Dense.dot(sines, responses)) / total;
    }

    double angle(double[] responses) {
      double radians = Math.atan2(Dense.dot(sines, responses), Dense.dot(cosines, responses));
      return (Math.toDegrees(radians) + 360) % 360;
    }
  }
}
