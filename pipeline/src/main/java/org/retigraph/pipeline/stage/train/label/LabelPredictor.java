package org.retigraph.pipeline.stage.train.label;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.Model;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;
import org.retigraph.model.transform.FittedTransform;
import org.retigraph.model.transform.Loadings;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.stage.train.Dataset;
import org.retigraph.pipeline.stage.train.Predictor;

/** Predicts one label by a score from -1 to 1. */
public record LabelPredictor(TransformChain.Fitted transforms, Model model) implements Predictor {

  @Override
  public IntFunction<double[]> predict(Dataset data, int[] frames) {
    double[] scores =
        frames.length == 0
            ? new double[0]
            : model.score(new Nodes(transforms.apply(data.stimuli()), data.times()).select(frames));
    return output -> scores;
  }

  @Override
  public List<State> states() {
    return Stream.concat(
            transforms.steps().stream().map(FittedTransform::state), Stream.of(model.state()))
        .toList();
  }

  @Override
  public double[] means() {
    return new double[0];
  }

  @Override
  public Optional<DMatrixRMaj> directions() {
    return model.directions();
  }

  /**
   * The model's directions on the untransformed features, if it has any.
   *
   * @param trainedOn the moments of its training frames after the transforms
   */
  public Optional<Loadings> loadings(Supplier<Moments> trainedOn) {
    return model
        .directions()
        .map(rows -> Loadings.of(rows, trainedOn.get().deviation()))
        .map(transforms::back);
  }
}
