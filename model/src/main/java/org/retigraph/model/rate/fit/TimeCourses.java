package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.field.ReceptiveField;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.TrainingFrames;

/** A few time courses that span those of a population, by lag bin and channel. */
final class TimeCourses {
  /**
   * Each course's mix of the principal axes of the cells' own. The first axis has the commoner
   * polarity, so that gets a faster and a slower course too.
   */
  private static final float[][] MIXES = {
    {1, 0, 0}, {-1, 0, 0}, {1, 0.7f, 0}, {1, -0.7f, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}
  };

  /** The weight of a course that is noisy or has no polarity, and of a course's slope. */
  private static final float SLIGHT = 0.1f;

  /** Cells at whose centres the spread of a course's output is measured. */
  private static final int SAMPLE = 16;

  private final List<ReceptiveField> fields;
  private final float[][] series;
  private final TrainingFrames frames;
  private final int length;
  private final int channels;

  /** Each of length 1. */
  private final float[][] courses;

  TimeCourses(List<ReceptiveField> fields, float[][] series, TrainingFrames frames) {
    this.fields = fields;
    this.series = series;
    this.frames = frames;
    length = fields.get(0).course().length;
    channels = length / frames.lags().count();
    float[][] axes = principalAxes();
    courses = new float[MIXES.length][length];
    for (int k = 0; k < courses.length; k++) {
      FloatLoops.combine(courses[k], 0, axes, MIXES[k]);
      // A still grey image has only one axis. Its filters then differ by their kernels alone.
      if (FloatLoops.dot(courses[k], courses[k]) == 0) {
        FloatLoops.addScaled(courses[k], k % 2 == 0 ? 1 : -1, axes[0]);
      }
      FloatLoops.normalise(courses[k]);
    }
  }

  private float[][] principalAxes() {
    float[][] rows = new float[2 * fields.size()][length];
    float[] sum = new float[length];
    for (int cell = 0; cell < fields.size(); cell++) {
      ReceptiveField field = fields.get(cell);
      float[] course = rows[2 * cell];
      FloatLoops.addScaled(course, field.isClear() && field.signed() ? 1 : SLIGHT, field.course());
      FloatLoops.addScaled(sum, 1, course);
      // With its slope, even one cell gives a second axis.
      for (int j = 0; j < length; j++) {
        float later = j + channels < length ? course[j + channels] : 0;
        rows[2 * cell + 1][j] = SLIGHT * (later - (j >= channels ? course[j - channels] : 0));
      }
    }
    DMatrixRMaj scatter = Blas.gram(Floats.matrix(rows), true);
    float[][] axes = Floats.rows(Blas.largest(scatter, MIXES[0].length).vectors());
    FloatLoops.scale(axes[0], FloatLoops.dot(axes[0], sum) < 0 ? -1 : 1);
    return axes;
  }

  /** New arrays of the courses, scaled to give outputs of this standard deviation. */
  float[][] withSpread(double wanted) {
    float[][] scaled = new float[courses.length][length];
    for (int k = 0; k < scaled.length; k++) {
      FloatLoops.addScaled(scaled[k], (float) (wanted / spread(courses[k])), courses[k]);
    }
    return scaled;
  }

  /** Weights on the courses, most on those like a cell's own; on ON and OFF if it has no sign. */
  float[] matching(ReceptiveField field) {
    float[] weights = new float[courses.length];
    if (field.signed()) {
      for (int k = 0; k < weights.length; k++) {
        weights[k] = (float) Math.pow(Math.max(0, FloatLoops.dot(field.course(), courses[k])), 6);
      }
    } else {
      Arrays.fill(weights, 0, 2, 1);
    }
    return FloatLoops.normalise(weights);
  }

  /** How much more a flat course passes of this movie than of white noise; at least 1. */
  double slowness() {
    float[] flat = new float[length];
    Arrays.fill(flat, 1);
    return Math.max(1, spread(FloatLoops.normalise(flat)));
  }

  private double spread(float[] course) {
    Batch batch = Batch.inOrder(Rows.thinned(frames.positions(), Batch.SIZE)).get(0);
    List<ReceptiveField> sample = fields.subList(0, Math.min(SAMPLE, fields.size()));
    float[][] lagged = new float[length][Batch.SIZE];
    float[] output = new float[Batch.SIZE];
    double square = 0;
    for (ReceptiveField field : sample) {
      for (int j = 0; j < length; j++) {
        float[] input = series[field.places()[0] * channels + j % channels];
        frames.lags().gather(input, batch, j / channels, lagged[j], output);
      }
      FloatLoops.combine(output, 0, lagged, course);
      square += FloatLoops.dot(output, output);
    }
    return square > 0 ? Math.sqrt(square / sample.size() / batch.size()) : 1;
  }
}
