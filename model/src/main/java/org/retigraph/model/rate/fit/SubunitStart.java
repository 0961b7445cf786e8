package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.field.ReceptiveField;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.SharedFilters;
import org.retigraph.model.rate.network.SubunitCore;

/** Starts shared filters at the cells' commonest time courses, and masks at their fields. */
record SubunitStart(Kind kind, InputFields selected, TrainingFrames frames) {
  /** Long runs, because every input is gathered at every lag. */
  private static final int RUN = 64;

  /** The standard deviation of a filter's output, and of a cell's first coordinate. */
  private static final double SPREAD = 0.8;

  /** A subunit starts with its threshold about one standard deviation above rest. */
  private static final float OFFSET = -0.7f;

  private static final double STEP = 0.02;
  private static final double COURSE_RIDGE = 50;
  private static final double MASK_RIDGE = 8;
  private static final double READOUT_RIDGE = 3;

  /** Batches on which the spread of the coordinates is measured. */
  private static final int SAMPLE = 8;

  Candidate candidate(HeadSize size, SplittableRandom random) {
    List<ReceptiveField> fields = selected.fields();
    TimeCourses common = new TimeCourses(fields, selected.series(), frames);
    float[][] courses = common.withSpread(SPREAD);
    float[][] kernels = Gaussian.weights(courses.length, Lattice.AROUND, 0.02, random);
    Arrays.stream(kernels).forEach(kernel -> kernel[Lattice.CENTRE] = 1);
    float[] offsets = new float[kind == Kind.GLM ? 0 : courses.length];
    Arrays.fill(offsets, OFFSET);
    float[][] readout = Gaussian.weights(fields.size() * size.rank(), courses.length, 0.1, random);
    for (int cell = 0; cell < fields.size(); cell++) {
      readout[cell * size.rank()] = common.matching(fields.get(cell));
    }
    SubunitCore core =
        new SubunitCore(
            selected.places().lattice(),
            frames.lags(),
            new SharedFilters.Weights(courses, kernels, offsets),
            new SubunitCore.Weights(
                fields.stream().map(ReceptiveField::places).toArray(int[][]::new),
                fields.stream().map(field -> field.profile().clone()).toArray(float[][]::new),
                readout,
                new float[readout.length]));
    standardise(core, random);
    String shape =
        (courses.length + " shared filters on " + selected.places().lattice().count() + " places")
            + (selected.places().binSize() > 1 ? " binned by " + selected.places().binSize() : "");
    return HeadStart.of(kind, frames, size, random)
        .on(core, shape, rules(core, common.slowness()), RUN);
  }

  /** A correlated movie makes a step move the output further, so the steps are then smaller. */
  private List<Rule> rules(SubunitCore core, double slowness) {
    float[][] envelopes = new float[core.cells()][];
    for (int cell = 0; cell < envelopes.length; cell++) {
      float[] mask = core.masks().values()[cell];
      float length = (float) Math.sqrt(FloatLoops.dot(mask, mask));
      envelopes[cell] = selected.fields().get(cell).envelope().clone();
      FloatLoops.scale(envelopes[cell], Math.max(0.01f, Math.min(1, length)));
    }
    return List.of(
        Rule.of(core.filters().courses(), STEP / slowness, Penalty.ridge(COURSE_RIDGE)),
        Rule.of(core.filters().kernels(), STEP, Penalty.NONE),
        Rule.of(core.filters().offsets(), 4 * STEP, Penalty.NONE),
        new Rule(core.masks(), STEP, envelopes, Penalty.ridge(MASK_RIDGE, envelopes)),
        Rule.of(core.readout(), STEP, Penalty.ridge(READOUT_RIDGE)),
        Rule.of(core.biases(), STEP, Penalty.NONE));
  }

  /** Centres each cell's coordinates, and scales its mask to give the first of them its spread. */
  private void standardise(SubunitCore core, SplittableRandom random) {
    int rank = core.rank();
    double[] sums = new double[core.cells() * rank];
    double[] squares = new double[sums.length];
    int count = 0;
    List<Batch> batches = Batch.shuffled(frames.positions(), RUN / 4, random);
    for (Batch batch : batches.subList(0, Math.min(SAMPLE, batches.size()))) {
      float[][][] coordinates = core.forward(selected.series(), batch);
      for (int row = 0; row < sums.length; row++) {
        // The padding of a short batch is a blank stimulus, which adds nothing.
        float[] values = coordinates[row / rank][row % rank];
        sums[row] += FloatLoops.sum(values);
        squares[row] += FloatLoops.dot(values, values);
      }
      count += batch.size();
    }
    for (int cell = 0; cell < core.cells(); cell++) {
      double mean = sums[cell * rank] / count;
      double variance = squares[cell * rank] / count - mean * mean;
      double factor = variance > 1e-6 ? SPREAD / Math.sqrt(variance) : 1;
      FloatLoops.scale(core.masks().values()[cell], (float) factor);
      for (int row = cell * rank; row < (cell + 1) * rank; row++) {
        core.biases().values()[0][row] = (float) (-factor * sums[row] / count);
      }
    }
  }
}
