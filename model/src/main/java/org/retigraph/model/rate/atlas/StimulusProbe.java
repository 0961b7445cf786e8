package org.retigraph.model.rate.atlas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.probe.CellModel;
import org.retigraph.model.rate.probe.ProbeableModel;

/** Shows a model spots, gratings and a chirp, as a lab would show a retina. */
final class StimulusProbe {
  /** In standard deviations of the centre. */
  private static final double[] RADII = {0.5, 1, 1.5, 2, 3, 4.5, 7, 11};

  /** In the model's squares. */
  private static final double[] PERIODS = {3, 4.5, 6.5, 10, 15, 24};

  /** Times are in units of the least look-back, 0.6 s by default. */
  private static final double[] CYCLES = {0.22, 0.45, 0.9};

  private static final double SPOT_TIME = 2.5;
  private static final double STEP_TIME = 2;
  private static final double SWEEP_TIME = 6;

  /** With fewer frames in a cycle, a grating has no clear direction. */
  private static final int SHORTEST_CYCLE = 4;

  private final Display display;
  private final int lookback;
  private final int unit;

  /** By input, in the movie's pixels; 0 along an axis that tells nothing. */
  private final double[] ys;

  private final double[] xs;
  private final double square;
  private final double contrast;

  /** By cell. */
  private final List<Optional<Answers.Gratings>> gratings;

  private final List<Optional<Answers.Chirp>> chirps;

  /** Takes every input of the model at every lag bin, and a sample of its movie. */
  StimulusProbe(
      ProbeableModel model, ProbeableModel.Parts parts, CellWindow screen, FrameSample sample) {
    display = screen.display();
    lookback = parts.lags().lookback();
    unit = parts.past().least();
    Patch patch = screen.patch();
    int[] places = Arrays.copyOf(screen.places(), parts.binning().inputs());
    ys =
        Arrays.stream(places)
            .mapToDouble(p -> display.hasRows() ? patch.row(p, display) : 0)
            .toArray();
    xs =
        Arrays.stream(places)
            .mapToDouble(p -> display.hasColumns() ? patch.column(p, display) : 0)
            .toArray();
    square = display.hasColumns() ? patch.squareWidth() : patch.squareHeight();
    contrast = contrast(sample);
    gratings = new ArrayList<>(Collections.nCopies(model.cells(), Optional.empty()));
    chirps = new ArrayList<>(Collections.nCopies(model.cells(), Optional.empty()));
    if (unit > 0) {
      showChirp(model);
    }
    if (unit > 0 && display.dimensions() > 0) {
      Arrays.stream(CYCLES)
          .mapToInt(time -> Math.max(SHORTEST_CYCLE, (int) Math.round(time * unit)))
          .distinct()
          .forEach(
              cycle ->
                  Arrays.stream(PERIODS)
                      .forEach(period -> showGratings(model, period * square, cycle)));
    }
  }

  /** The spread of the movie's mean over 3 x 3 squares, which drives a centre as the movie does. */
  private double contrast(FrameSample sample) {
    float[][] series = sample.series();
    int[] inputs = Rows.thinned(Rows.all(series.length), 16);
    double[] variances = new double[inputs.length];
    for (int k = 0; k < inputs.length; k++) {
      int middle = inputs[k];
      float[][] near =
          IntStream.range(0, series.length)
              .filter(i -> Math.hypot(ys[i] - ys[middle], xs[i] - xs[middle]) < 1.5 * square)
              .mapToObj(i -> series[i])
              .toArray(float[][]::new);
      float[] sum = new float[series[0].length];
      Arrays.stream(near).forEach(own -> FloatLoops.addScaled(sum, 1f / near.length, own));
      variances[k] = FloatLoops.dot(sum, sum) / sum.length;
    }
    return Math.sqrt(StatUtils.percentile(variances, 50));
  }

  /** The positions of some stretches of frames, each of which follows a look-back of its own. */
  private int[] positions(int stretches, int frames) {
    return IntStream.range(0, stretches * frames)
        .map(i -> i + (i / frames + 1) * lookback)
        .toArray();
  }

  private static float[] means(float[] rates, int stretches) {
    int frames = rates.length / stretches;
    float[] means = new float[stretches];
    for (int i = 0; i < rates.length; i++) {
      means[i / frames] += rates[i] / frames;
    }
    return means;
  }

  private void showChirp(ProbeableModel model) {
    int step = (int) (STEP_TIME * unit);
    int sweep = (int) (SWEEP_TIME * unit);
    double fastest = 1.0 / Math.max(SHORTEST_CYCLE, CYCLES[0] * unit);
    double[] levels =
        Stream.of(
                IntStream.range(0, 4 * step)
                    .mapToDouble(t -> t / step == 1 ? 1 : t / step == 2 ? -1 : 0),
                IntStream.range(0, sweep)
                    .mapToDouble(t -> Math.sin(Math.PI * fastest * t * t / sweep)),
                IntStream.range(0, step).mapToDouble(t -> 0),
                IntStream.range(0, sweep)
                    .mapToDouble(t -> Math.sin(0.6 * Math.PI * fastest * t) * t / sweep))
            .flatMapToDouble(part -> part)
            .toArray();
    float[] shown = new float[lookback + levels.length];
    float[] rounded = new float[levels.length];
    for (int t = 0; t < levels.length; t++) {
      rounded[t] = Math.round(100 * levels[t]) / 100f;
      shown[lookback + t] = (float) (contrast * rounded[t]);
    }
    float[][] series = new float[ys.length][];
    Arrays.fill(series, shown);
    float[][] rates = model.rates(series, positions(1, levels.length));
    for (int cell = 0; cell < rates.length; cell++) {
      // Rounded, since hundreds are stored for each cell.
      for (int t = 0; t < levels.length; t++) {
        rates[cell][t] = Math.round(1000 * rates[cell][t]) / 1000f;
      }
      chirps.set(cell, Optional.of(new Answers.Chirp(rounded, rates[cell])));
    }
  }

  /** Keeps this grating for the cells that it excites more than any before. */
  private void showGratings(ProbeableModel model, double period, int cycle) {
    float[] directions =
        display.dimensions() == 2
            ? new float[] {0, 45, 90, 135, 180, 225, 270, 315}
            : display.hasRows() ? new float[] {90, 270} : new float[] {0, 180};
    int span = lookback + cycle;
    float[][] series = new float[ys.length][directions.length * span];
    for (int k = 0; k < directions.length; k++) {
      double angle = Math.toRadians(directions[k]);
      for (int input = 0; input < series.length; input++) {
        double phase = (xs[input] * Math.cos(angle) + ys[input] * Math.sin(angle)) / period;
        for (int t = 0; t < span; t++) {
          series[input][k * span + t] =
              t < cycle
                  ? (float) (contrast * Math.sin(2 * Math.PI * (phase - (double) t / cycle)))
                  : series[input][k * span + t - cycle];
        }
      }
    }
    float[][] rates = model.rates(series, positions(directions.length, cycle));
    for (int cell = 0; cell < rates.length; cell++) {
      float[] means = means(rates[cell], directions.length);
      if (gratings.get(cell).filter(best -> highest(best.rates()) >= highest(means)).isEmpty()) {
        gratings.set(cell, Optional.of(new Answers.Gratings(period, cycle, directions, means)));
      }
    }
  }

  private static double highest(float[] rates) {
    return StatUtils.max(Floats.widen(rates));
  }

  /** A cell gets spots only if it has a centre. */
  Answers answers(int cell, CellModel model, Optional<Centre> centre, boolean bright) {
    return new Answers(
        contrast,
        centre.map(own -> spots(model, own, bright)),
        gratings.get(cell),
        chirps.get(cell));
  }

  private Answers.Spots spots(CellModel model, Centre centre, boolean bright) {
    int frames = Math.max(1, (int) (SPOT_TIME * unit));
    int span = lookback + frames;
    float[] diameters = new float[RADII.length];
    float[][] series = new float[ys.length][RADII.length * span];
    for (int k = 0; k < RADII.length; k++) {
      double radius = RADII[k] * centre.sigma();
      diameters[k] = (float) (2 * radius);
      for (int input = 0; input < series.length; input++) {
        double distance =
            Math.hypot(
                ys[input] - centre.row().orElse(0.0), xs[input] - centre.column().orElse(0.0));
        // A square on the rim is partly covered.
        double covered = Math.max(0, Math.min(1, (radius - distance) / square + 0.5));
        Arrays.fill(
            series[input],
            k * span + lookback,
            (k + 1) * span,
            (float) ((bright ? 1 : -1) * contrast * covered));
      }
    }
    float[] rates = model.rates(series, positions(RADII.length, frames));
    return new Answers.Spots(bright, frames, diameters, means(rates, RADII.length));
  }
}
