package org.retigraph.model.rate.field;

import java.util.Arrays;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Lattice;

/**
 * Finds a receptive field in a triggered average. It takes the peak of the average's smoothed
 * energy, reads the time course there, and keeps the places round the peak where that course stands
 * above the noise.
 */
final class FieldFinder {
  /** The most places in a field, and how many steps from the peak they may lie. */
  private static final int MOST_PLACES = 48;

  private static final double RADIUS = 6;

  /** A squared standard score is 1 on average for noise; this leaves a margin. */
  private static final float NOISE = 2;

  /** The same for a table's columns, which have no neighbours to confirm them. */
  private static final float LONE_NOISE = 6;

  private static final float LEAST_SIGNAL = 0.5f;

  /** A movie whose smoothness is under this does not blur an average. */
  private static final float WHITE = 0.2f;

  /** Peaks within this many steps are the same peak. */
  private static final double AGREEMENT = 2;

  private final Lattice lattice;
  private final boolean onGrid;
  private final int channels;
  private final float persistence;

  /** How much of an input the mean of its four neighbours explains: 0 for white noise. */
  private final float smoothness;

  /** The inputs are numbered by place and then channel, and are measured at the positions. */
  FieldFinder(Places places, float[][] series, int[] positions, float persistence) {
    lattice = places.lattice();
    onGrid = places.onGrid();
    this.persistence = persistence;
    channels = places.channels();
    double across = 0;
    double within = 0;
    float[] frame = new float[lattice.count()];
    for (int at : Rows.thinned(positions, 256)) {
      for (int channel = 0; channel < channels; channel++) {
        for (int place = 0; place < frame.length; place++) {
          frame[place] = series[place * channels + channel][at];
        }
        float[] around = meanOfNeighbours(frame);
        across += FloatLoops.dot(frame, around);
        within += FloatLoops.dot(around, around);
      }
    }
    smoothness = within > 0 ? (float) Math.max(0, Math.min(1, across / within)) : 0;
  }

  /** From a cell's triggered average, by lag bin and input. */
  ReceptiveField find(float[][] average) {
    ReceptiveField plain = find(average, 0);
    if (smoothness < WHITE) {
      return plain;
    }
    // A correlated movie blurs the average. Sharpening shows the field's true size, but only if
    // there are scenes enough; if not, its peak is noise, and lies somewhere else.
    ReceptiveField sharp = find(average, smoothness);
    boolean agree = lattice.distance(plain.places()[0], sharp.places()[0]) <= AGREEMENT;
    return agree ? plain.sharpenedTo(sharp) : plain.blurred();
  }

  /** Whether a field may be noise. That of a correlated movie is smooth, and so peaks higher. */
  boolean isDoubtful(ReceptiveField field) {
    return field.clarity() <= (smoothness < WHITE ? 1 : 2) * ReceptiveField.CLEAR;
  }

  private ReceptiveField find(float[][] average, float sharpening) {
    float[][] maps = new float[average.length * channels][lattice.count()];
    float[][] smooth = new float[maps.length][];
    for (int j = 0; j < maps.length; j++) {
      for (int place = 0; place < lattice.count(); place++) {
        maps[j][place] = average[j / channels][place * channels + j % channels];
      }
      if (sharpening > 0) {
        FloatLoops.addScaled(maps[j], -sharpening, meanOfNeighbours(maps[j]));
        // Sharpening raises the noise at the finest scale, and this takes it down again.
        maps[j] = blur(maps[j], 0.5f * sharpening);
      }
      smooth[j] = blur(maps[j], 0.3f);
    }
    WhitenedAverages.toStandardScores(maps);
    WhitenedAverages.toStandardScores(smooth);
    float[] energy = new float[lattice.count()];
    FloatLoops.addProducts(energy, smooth, smooth);
    int peak = Rows.largest(Floats.widen(blur(energy, 0.35f)), 1)[0];
    float[] course = new float[maps.length];
    for (int j = 0; j < course.length; j++) {
      float score = smooth[j][peak];
      course[j] = score * score * score / (score * score + 1);
    }
    float[] profile = new float[lattice.count()];
    FloatLoops.combine(profile, 0, maps, FloatLoops.normalise(course));
    double clarity = (energy[peak] - maps.length) / Math.sqrt(2.0 * maps.length);
    return around(peak, profile, maps, clarity);
  }

  private ReceptiveField around(int peak, float[] profile, float[][] maps, double clarity) {
    float[] squares = profile.clone();
    FloatLoops.multiply(squares, profile);
    float[] blurred = blur(squares, 0.46f);
    double[] signal = new double[profile.length];
    for (int place = 0; place < signal.length; place++) {
      double excess = onGrid ? blurred[place] - NOISE : squares[place] - LONE_NOISE;
      boolean near = !onGrid || lattice.distance(place, peak) <= RADIUS;
      // The peak is kept even if it is no more than noise.
      signal[place] = near ? Math.max(place == peak ? 1e-6 : 0, excess) : 0;
    }
    double most = Arrays.stream(signal).max().orElseThrow();
    int[] places =
        Arrays.stream(Rows.largest(signal, MOST_PLACES))
            .filter(place -> signal[place] > Math.min(LEAST_SIGNAL, most / 2))
            .toArray();
    float[] envelope = new float[places.length];
    float[] weights = new float[places.length];
    float[] course = new float[maps.length];
    double power = 0;
    double fourth = 0;
    for (int i = 0; i < places.length; i++) {
      double strength = signal[places[i]];
      envelope[i] = (float) Math.sqrt(strength / most);
      weights[i] = (float) (profile[places[i]] * strength / (strength + 1));
      double square = weights[i] * weights[i];
      power += square;
      fourth += square * square;
      for (int j = 0; j < course.length; j++) {
        course[j] += weights[i] * maps[j][places[i]];
      }
    }
    // The average is of what the last frame does not foretell, whose effect lingers in a slow
    // movie.
    for (int j = course.length - 1; j >= channels; j--) {
      course[j] -= persistence * course[j - channels];
    }
    float[] excess = new float[profile.length];
    FloatLoops.addProducts(excess, maps, maps);
    FloatLoops.add(excess, -maps.length);
    return new ReceptiveField(
        places,
        envelope,
        FloatLoops.normalise(weights),
        FloatLoops.normalise(course),
        fourth > 0 ? power * power / fourth : 1,
        Extent.of(lattice, excess, peak),
        clarity,
        clarity,
        true);
  }

  private float[] meanOfNeighbours(float[] map) {
    float[] means = new float[map.length];
    for (int place = 0; place < map.length; place++) {
      float sum = 0;
      int count = 0;
      for (int n = 1; n < Lattice.AROUND; n += 2) {
        int neighbour = lattice.neighbour(place, n);
        if (neighbour >= 0) {
          sum += map[neighbour];
          count++;
        }
      }
      means[place] = sum / Math.max(1, count);
    }
    return means;
  }

  /** Convolves with (side, 1, side) along rows and columns, scaled to sum to 1. */
  private float[] blur(float[] map, float side) {
    float[] blurred = map;
    for (int step : new int[] {1, 3}) {
      float[] source = blurred;
      blurred = new float[map.length];
      for (int place = 0; place < map.length; place++) {
        int before = lattice.neighbour(place, Lattice.CENTRE - step);
        int after = lattice.neighbour(place, Lattice.CENTRE + step);
        float sides = (before < 0 ? 0 : source[before]) + (after < 0 ? 0 : source[after]);
        blurred[place] = (source[place] + side * sides) / (1 + 2 * side);
      }
    }
    return blurred;
  }
}
