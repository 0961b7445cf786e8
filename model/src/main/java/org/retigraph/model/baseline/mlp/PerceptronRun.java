package org.retigraph.model.baseline.mlp;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.NDScope;
import ai.djl.ndarray.types.Shape;
import ai.djl.nn.Activation;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.baseline.StagedFits;
import org.retigraph.model.data.Floats;
import org.retigraph.model.linalg.Dense;

/**
 * Trains a {@link Perceptron} by Adam on the weighted cross-entropy.
 *
 * <p>It calls PyTorch's operations directly, because DJL's own trainer has a global random seed and
 * a gradient collector that admits only one thread at a time.
 */
final class PerceptronRun implements StagedFits.Run {
  /** The learning rate: a step moves each weight by about this fraction of its initial scale. */
  private static final double RATE = 0.03;

  private static final float ADAM_BETA1 = 0.9f;
  private static final float ADAM_BETA2 = 0.999f;

  /** An array that is learned, with Adam's running moments of its gradient. */
  private record Parameter(
      NDArray value, NDArray mean, NDArray variance, double rate, double decay) {
    double[] values() {
      return Floats.widen(value.toFloatArray());
    }
  }

  private final NDManager manager;
  private final Batches batches;
  private final Parameter hidden;
  private final Parameter biases;
  private final Parameter output;
  private final Parameter offset;
  private int steps;

  /** Takes ownership of the manager. */
  PerceptronRun(
      NDManager manager, Batches batches, int units, double decay, SplittableRandom random) {
    this.manager = manager;
    this.batches = batches;
    int width = batches.origin().length;
    double hiddenScale = 1 / Math.sqrt(width);
    double outputScale = 1 / Math.sqrt(units);
    hidden =
        parameter(
            new Shape(units, width), i -> hiddenScale * random.nextGaussian(), hiddenScale, decay);
    biases = parameter(new Shape(units), i -> 0, outputScale, 0);
    // Starting at 0, the output carries no noise from the random hidden units.
    output = parameter(new Shape(units), i -> 0, outputScale, decay);
    offset = parameter(new Shape(1), i -> batches.priorLogit(), outputScale, 0);
  }

  private Parameter parameter(Shape shape, IntToDoubleFunction first, double size, double decay) {
    NDArray value = manager.create(Floats.of(Math.toIntExact(shape.size()), first), shape);
    value.setRequiresGradient(true);
    return new Parameter(value, manager.zeros(shape), manager.zeros(shape), RATE * size, decay);
  }

  /** The log odds of firing for each row of scaled features. */
  NDArray logits(NDArray features) {
    NDArray drives = features.matMul(hidden.value().transpose()).add(biases.value());
    return Activation.relu(drives).matMul(output.value()).add(offset.value());
  }

  @Override
  public Model advanceTo(int wanted) {
    while (steps < wanted) {
      try (NDScope temporaries = new NDScope()) {
        temporaries.suppressNotUsedWarning();
        findGradients(batches.all().get(steps % batches.all().size()));
        steps++;
        List.of(hidden, biases, output, offset).forEach(this::update);
      }
    }
    double[] weights = hidden.values();
    int width = batches.origin().length;
    return new Perceptron(
        batches.origin(),
        Dense.scaleRows(
            DMatrixRMaj.wrap(weights.length / width, width, weights), unit -> batches.scale()),
        biases.values(),
        output.values(),
        offset.values()[0]);
  }

  private void findGradients(Batches.Batch batch) {
    boolean wasRecording = JniUtils.isGradMode();
    JniUtils.setGradMode(true);
    try {
      NDArray logits = logits(batch.features());
      JniUtils.setGradMode(false);
      NDArray lossSlope = Activation.sigmoid(logits).mul(batch.total()).sub(batch.firing());
      JniUtils.backward((PtNDArray) logits, (PtNDArray) lossSlope, false, false);
    } finally {
      JniUtils.setGradMode(wasRecording);
    }
  }

  /** Also clears the gradient. */
  private void update(Parameter array) {
    double biasCorrection =
        Math.sqrt(1 - Math.pow(ADAM_BETA2, steps)) / (1 - Math.pow(ADAM_BETA1, steps));
    NDArray value = array.value();
    value
        .getNDArrayInternal()
        .adamUpdate(
            new NDList(value, value.getGradient(), array.mean(), array.variance()),
            new NDList(value),
            (float) array.rate(),
            (float) (array.rate() * biasCorrection),
            (float) array.decay(),
            /* rescaleGrad= */ 1,
            /* clipGrad= */ -1,
            ADAM_BETA1,
            ADAM_BETA2,
            /* epsilon= */ 1e-8f,
            /* lazyUpdate= */ false,
            /* adamw= */ false);
  }

  @Override
  public void close() {
    manager.close();
  }
}
