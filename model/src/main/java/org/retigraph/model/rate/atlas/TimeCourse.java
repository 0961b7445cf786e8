package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;

/** Measures time courses, which are given by lag bin. */
final class TimeCourse {
  /** A lobe must reach this share of the largest to count as the first. */
  private static final double LEAST_LOBE = 0.5;

  private static final double FAINT = 0.12;

  /** A course is cut off if it ends above this share of its peak, or before so many latencies. */
  private static final double MOST_AT_END = 0.15;

  private static final double REBOUND = 2.5;

  private TimeCourse() {}

  static int leadingPlane(float[][] courses) {
    double[] powers = Arrays.stream(courses).mapToDouble(own -> FloatLoops.dot(own, own)).toArray();
    return Rows.largest(powers, 1)[0];
  }

  /** The bin in which the first lobe peaks. The rebound of a biphasic cell may be the larger. */
  static int firstPeak(float[] course) {
    double most = largestSize(course);
    int bin = 0;
    while (Math.abs(course[bin]) < LEAST_LOBE * most) {
      bin++;
    }
    int peak = bin;
    for (; bin < course.length && course[bin] * course[peak] > 0; bin++) {
      peak = Math.abs(course[bin]) > Math.abs(course[peak]) ? bin : peak;
    }
    return peak;
  }

  private static double largestSize(float[] course) {
    return IntStream.range(0, course.length).mapToDouble(b -> Math.abs(course[b])).max().orElse(0);
  }

  /** The last bin that is not faint. */
  static int lastStrong(float[] course) {
    double least = FAINT * largestSize(course);
    return IntStream.range(0, course.length)
        .filter(b -> Math.abs(course[b]) >= least)
        .max()
        .orElse(0);
  }

  /** 1 if the first lobe of the leading plane is positive, and otherwise -1. */
  static int sign(float[][] courses) {
    float[] course = courses[leadingPlane(courses)];
    return course[firstPeak(course)] < 0 ? -1 : 1;
  }

  /** Empty if the peak is in the last bin, since the true one may lie beyond it. */
  static Optional<CellField.Peak> peak(float[] course, double[] lags) {
    int bin = firstPeak(course);
    if (bin == course.length - 1) {
      return Optional.empty();
    }
    double rebound =
        IntStream.range(bin, course.length)
            .mapToDouble(b -> -course[b] / course[bin])
            .max()
            .orElse(0);
    double latency = bin == 0 ? lags[0] : vertex(course, lags, bin);
    int end = course.length - 1;
    boolean whole =
        Math.abs(course[end]) < MOST_AT_END * Math.abs(course[bin])
            && lags[lags.length - 1] >= REBOUND * latency;
    return Optional.of(
        new CellField.Peak(latency, Optional.of(Math.max(0, rebound)).filter(unused -> whole)));
  }

  /** Of the parabola through a bin and its two neighbours. */
  private static double vertex(float[] course, double[] lags, int bin) {
    double rise = (course[bin] - course[bin - 1]) / (lags[bin] - lags[bin - 1]);
    double fall = (course[bin + 1] - course[bin]) / (lags[bin + 1] - lags[bin]);
    double share = rise == fall ? 0.5 : rise / (rise - fall);
    return (lags[bin - 1] + lags[bin]) / 2 + share * (lags[bin + 1] - lags[bin - 1]) / 2;
  }

  /** Each plane's course projected on the leading one's, positive for ON; their sizes sum to 1. */
  static double[] colourWeights(float[][] courses) {
    float[] leading = courses[leadingPlane(courses)];
    int sign = sign(courses);
    double[] weights =
        Arrays.stream(courses).mapToDouble(own -> sign * FloatLoops.dot(own, leading)).toArray();
    double total = Arrays.stream(weights).map(Math::abs).sum();
    return Arrays.stream(weights).map(weight -> weight / total).toArray();
  }
}
