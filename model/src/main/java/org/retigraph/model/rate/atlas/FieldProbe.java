package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.Eigen;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.probe.CellModel;

/**
 * Measures one cell's receptive field on its fitted model.
 *
 * <p>It takes the slopes of the logarithm of the rate by the stimulus, in frames that are drawn in
 * proportion to that rate. Their mean is the filter. For Gaussian noise it equals the triggered
 * average with the stimulus's own correlations taken out, so a correlated movie does not blur it.
 * The slopes of an ON-OFF or suppressed cell cancel in the mean, so its map is their mean size
 * instead.
 */
final class FieldProbe {
  private static final int FRAMES = 2 * Batch.SIZE;
  private static final int POWER_STEPS = 10;

  /** At this index the weaker polarity has a quarter of the stronger one's drive. */
  private static final double ON_OFF_INDEX = 0.6;

  /**
   * A filter whose second map has this share of its first one's power moves, as for a direction.
   */
  private static final double MOVING = 0.4;

  /** The share of the slopes' power that their mean has, from which they do not cancel. */
  private static final double ONE_FILTER = 0.5;

  /** The shares of the frames at which the nonlinearity's bins end; the tails matter most. */
  private static final double[] QUANTILES = {
    0, 0.01, 0.04, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.96, 0.99, 1
  };

  /**
   * What the measurements of all of a model's cells have in common.
   *
   * @param reached has the model's own lag bins, which may end before the atlas's
   */
  record Shared(
      FrameSample sample,
      ShownPatterns patterns,
      CellWindow screen,
      Display reached,
      StimulusProbe stimuli,
      MovieScan scan) {}

  private final Shared shared;
  private final WholeField whole;
  private final CellModel model;
  private final CellWindow window;
  private final Display display;
  private final FrameSample sample;
  private final ShownPatterns patterns;
  private final float[] rates;

  /** By pair of the window and drawn frame. */
  private final float[][] slopes;

  private final float[][] stimuli;

  /**
   * A field as the product of a map and a course.
   *
   * @param filter the one direction, by pair, that matters most
   * @param signed whether the map has one sign in its centre, so that it can have a surround
   */
  private record Shape(
      double[] map, double[] course, float[] filter, Optional<Centre> centre, boolean signed) {}

  /** Takes the model's rates in the sample's frames. */
  FieldProbe(CellModel model, CellWindow placed, Shared shared, float[] rates) {
    this.model = model;
    this.shared = shared;
    this.rates = rates;
    sample = shared.sample;
    patterns = shared.patterns;
    int[] drawn = drawnByRate();
    whole = WholeField.of(shared.screen, model.summedSlopes(sample.series(), drawn), 1.0 / FRAMES);
    window = placed.on(whole.holdingCentre(placed.patch()));
    display = window.display();
    slopes = new float[window.places().length][FRAMES];
    stimuli = new float[slopes.length][FRAMES];
    float[][] values = new float[slopes.length][Batch.SIZE];
    int first = 0;
    for (Batch batch : Batch.inOrder(drawn)) {
      float[] inverses = model.respond(sample.series(), batch, values);
      for (int t = 0; t < inverses.length; t++) {
        inverses[t] = 1 / Math.max(Float.MIN_NORMAL, inverses[t]);
      }
      Arrays.stream(values).forEach(row -> FloatLoops.multiply(row, inverses));
      copy(values, slopes, first);
      model.window().gather(sample.series(), batch, values);
      copy(values, stimuli, first);
      first += Batch.SIZE;
    }
  }

  /** About the memory that it takes, for a window of so many pairs. */
  static long bytes(int pairs) {
    return 3L * Float.BYTES * FRAMES * pairs;
  }

  private static void copy(float[][] batch, float[][] into, int first) {
    for (int pair = 0; pair < batch.length; pair++) {
      System.arraycopy(batch[pair], 0, into[pair], first, Batch.SIZE);
    }
  }

  /** Positions at even steps of the expected spikes, so nothing is random. */
  private int[] drawnByRate() {
    double step = (double) FloatLoops.sum(rates) / FRAMES;
    int[] drawn = new int[FRAMES];
    int frame = 0;
    double passed = rates[0];
    for (int i = 0; i < FRAMES; i++) {
      while (passed < (i + 0.5) * step && frame < rates.length - 1) {
        passed += rates[++frame];
      }
      drawn[i] = sample.positions()[frame];
    }
    return drawn;
  }

  /**
   * Empty if the rate does not depend on the stimulus.
   *
   * @param counts the recorded spikes in each frame of the recording
   */
  Optional<CellField> measure(int cell, double[] counts) {
    if (Arrays.stream(slopes).allMatch(row -> FloatLoops.dot(row, row) == 0)) {
      return Optional.empty();
    }
    double[] brightening = leadingCourse();
    float[][] sensitivities = window.project(slopes, brightening);
    double[] pushes = pushes(sensitivities, window.project(stimuli, brightening));
    double index = onOffIndex(pushes);
    boolean both = Math.abs(index) < ON_OFF_INDEX && !hasOneFilter();
    Shape shape = both ? ofSizes(sensitivities, brightening) : ofMean();

    double[] course =
        times(shape.course(), 1 / Math.sqrt(Dense.dot(shape.course(), shape.course())));
    float[][] courses = display.perFrame(course);
    int plane = TimeCourse.leadingPlane(courses);
    int[] bins = window.imageBins(courses[plane]);
    List<double[]> images =
        window.images(
            both ? window.matrix(shape.filter()) : whole.on(window.patch()),
            shape.map(),
            plane,
            bins);
    double[] drives = drives(shape.filter());
    StrongestStimulus strongest =
        new StrongestStimulus(
            model, shape.filter(), drives, sample.series().length, shared.scan.highest(cell));
    Polarity polarity =
        both
            ? Math.max(pushes[0], pushes[1]) < 0 ? Polarity.SUPPRESSED : Polarity.ON_OFF
            : TimeCourse.sign(courses) > 0 ? Polarity.ON : Polarity.OFF;
    boolean cutOff =
        shape
            .centre()
            .filter(centre -> !whole.reachesBeyond(window) && window.cutsOff(centre, patterns))
            .isPresent();
    int peak = Rows.largest(shape.map(), 1)[0];
    double row = shape.centre().flatMap(Centre::row).orElse(window.patch().row(peak, display));
    double column =
        shape.centre().flatMap(Centre::column).orElse(window.patch().column(peak, display));
    return Optional.of(
        new CellField(
            window.sketch(images, bins, CellWindow.largestSize(images), course),
            display.dimensions() == 0 || shape.centre().isPresent(),
            shape.centre(),
            cutOff,
            polarity,
            index,
            peak(course, plane),
            TimeCourse.colourWeights(courses),
            nonlinearity(drives, Rows.pick(counts, sample.frames())),
            strongest.sketch(window, shape.map(), plane, bins),
            strongest.rate(),
            shape
                .centre()
                .filter(unused -> shape.signed() && !cutOff)
                .flatMap(centre -> whole.surroundIndex(centre, course)),
            Optional.of(
                shared.stimuli.answers(cell, model, shape.centre(), polarity != Polarity.OFF)),
            Optional.of(whole.kept(row, column)),
            Optional.of(shared.scan.triggeredAverage(cell, shared.screen).kept(row, column))));
  }

  /** Of one plane's course, up to the model's last bin: the zeros beyond it were not measured. */
  private Optional<CellField.Peak> peak(double[] course, int plane) {
    Display reached = shared.reached;
    int first = plane * display.bins();
    double[] measured = Arrays.copyOfRange(course, first, first + reached.bins());
    return TimeCourse.peak(reached.perFrame(measured)[0], reached.lags());
  }

  /** The course along which the slopes vary most, at any place; its first lobe is positive. */
  private double[] leadingCourse() {
    double[] course = new double[window.stepCount()];
    for (int pair = 0; pair < slopes.length; pair++) {
      course[window.steps()[pair]] += FloatLoops.dot(slopes[pair], slopes[pair]);
    }
    int strongest = Rows.largest(course, 1)[0];
    Arrays.setAll(course, step -> step == strongest ? 1 : 0);
    for (int round = 0; round < POWER_STEPS; round++) {
      float[][] projected = window.project(slopes, course);
      Arrays.fill(course, 0);
      for (int pair = 0; pair < slopes.length; pair++) {
        course[window.steps()[pair]] +=
            FloatLoops.dot(slopes[pair], projected[window.places()[pair]]);
      }
      course = times(course, 1 / Math.sqrt(Dense.dot(course, course)));
    }
    return times(course, TimeCourse.sign(display.perFrame(course)));
  }

  /** The drive, slope times stimulus, from places that brightened and from places that darkened. */
  private static double[] pushes(float[][] sensitivities, float[][] contrasts) {
    double[] drives = new double[2];
    for (int place = 0; place < contrasts.length; place++) {
      for (int t = 0; t < FRAMES; t++) {
        drives[contrasts[place][t] > 0 ? 0 : 1] += sensitivities[place][t] * contrasts[place][t];
      }
    }
    return drives;
  }

  /**
   * A polarity that suppresses the cell counts as 0, unless both do: then darkness that suppresses
   * more is ON.
   */
  private static double onOffIndex(double[] drives) {
    if (Math.max(drives[0], drives[1]) < 0) {
      return (drives[1] - drives[0]) / (drives[0] + drives[1]);
    }
    double on = Math.max(0, drives[0]);
    double off = Math.max(0, drives[1]);
    return (on - off) / Math.max(Double.MIN_NORMAL, on + off);
  }

  /** Light and dark both excite a linear cell whose field has stripes, but its slopes all agree. */
  private boolean hasOneFilter() {
    double ofMean = 0;
    double all = 0;
    for (float[] row : slopes) {
      ofMean += Math.pow(FloatLoops.sum(row), 2) / FRAMES;
      all += FloatLoops.dot(row, row);
    }
    return ofMean > ONE_FILTER * all;
  }

  private Shape ofMean() {
    float[] mean = new float[slopes.length];
    for (int pair = 0; pair < mean.length; pair++) {
      mean[pair] = FloatLoops.sum(slopes[pair]);
    }
    FloatLoops.normalise(mean);
    DMatrixRMaj matrix = whole.on(window.patch());
    Eigen axes = Blas.largest(Blas.gram(matrix, true), 2);
    double[] unsigned =
        patterns.partOf(CellWindow.map(matrix, Dense.row(axes.vectors(), 0)), window.patch());
    double[] map = times(unsigned, GaussianFit.sign(unsigned, window.patch()));
    if (axes.values().length > 1 && axes.values()[1] > MOVING * axes.values()[0]) {
      // Its stripes drift through the centre, which is their envelope.
      double[] envelope =
          patterns.partOf(CellWindow.map(matrix, Dense.row(axes.vectors(), 1)), window.patch());
      Arrays.setAll(envelope, place -> Math.hypot(map[place], envelope[place]));
      return new Shape(
          map,
          CellWindow.course(matrix, map),
          mean,
          fit(envelope).flatMap(GaussianFit::centre),
          false);
    }
    Optional<GaussianFit> fit = fit(map);
    Optional<Centre> centre = fit.flatMap(GaussianFit::centre);
    // The centre's course leaves out the surround's, and most of the noise.
    double[] pooling = centre.isPresent() ? fit.orElseThrow().weights() : map;
    return new Shape(map, CellWindow.course(matrix, pooling), mean, centre, true);
  }

  private Shape ofSizes(float[][] sensitivities, double[] course) {
    double[] map = new double[sensitivities.length];
    for (int place = 0; place < map.length; place++) {
      for (float sensitivity : sensitivities[place]) {
        map[place] += Math.abs(sensitivity);
      }
    }
    float[] filter = FloatLoops.normalise(window.pairs(map, course));
    float[] along = new float[FRAMES];
    for (int round = 0; round < POWER_STEPS; round++) {
      FloatLoops.combine(along, 0, slopes, filter);
      for (int pair = 0; pair < filter.length; pair++) {
        filter[pair] = FloatLoops.dot(slopes[pair], along);
      }
      FloatLoops.normalise(filter);
    }
    double[] shown = patterns.partOf(map, window.patch());
    return new Shape(shown, course, filter, fit(shown).flatMap(GaussianFit::centre), false);
  }

  private Optional<GaussianFit> fit(double[] map) {
    return display.dimensions() == 0
        ? Optional.empty()
        : Optional.of(new GaussianFit(map, window.patch(), display));
  }

  /** The sample's stimuli, projected on a filter. */
  private double[] drives(float[] filter) {
    double[] drives = new double[rates.length];
    float[] batch = new float[Batch.SIZE];
    sample.read(
        model.window(),
        (values, first) -> {
          FloatLoops.combine(batch, 0, values, filter);
          for (int t = first; t < Math.min(drives.length, first + Batch.SIZE); t++) {
            drives[t] = batch[t - first];
          }
        });
    return drives;
  }

  private CellField.ResponseCurve nonlinearity(double[] drives, double[] counts) {
    int[] order = Rows.sortedBy(drives);
    double mean = StatUtils.mean(drives);
    double spread = Math.max(Double.MIN_NORMAL, Math.sqrt(StatUtils.populationVariance(drives)));
    int[] edges =
        Arrays.stream(QUANTILES)
            .mapToInt(q -> (int) Math.round(q * order.length))
            .distinct()
            .toArray();
    float[][] curve = new float[3][edges.length - 1];
    for (int bin = 0; bin + 1 < edges.length; bin++) {
      int[] frames = Arrays.copyOfRange(order, edges[bin], edges[bin + 1]);
      curve[0][bin] = meanOf(frames, t -> (drives[t] - mean) / spread);
      curve[1][bin] = meanOf(frames, t -> rates[t]);
      curve[2][bin] = meanOf(frames, t -> counts[t]);
    }
    return new CellField.ResponseCurve(curve[0], curve[1], curve[2]);
  }

  private static float meanOf(int[] frames, IntToDoubleFunction value) {
    return (float)
        Arrays.stream(frames)
            .mapToDouble(value)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN);
  }

  private static double[] times(double[] values, double factor) {
    return Arrays.stream(values).map(value -> factor * value).toArray();
  }
}
