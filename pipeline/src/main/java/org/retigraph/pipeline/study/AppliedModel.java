package org.retigraph.pipeline.study;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.run.TestStimulus;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.saved.SavedTarget;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.stage.score.Scoring;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.util.io.Source;

/**
 * A saved model of any kind, applied to new input.
 *
 * @param byOutput its predictions in the frames that have enough frames before them
 * @param accuracy how well they predict the {@code spikes} among the options; empty without those
 */
record AppliedModel(
    Predictor predictor,
    ModelInput input,
    IntFunction<double[]> byOutput,
    List<ScoreRow> accuracy) {

  static AppliedModel of(
      SavedModel model,
      Source source,
      Map<String, String> options,
      Workspace workspace,
      Resources resources) {
    Predictor predictor = model.predictor(workspace);
    ModelInput input =
        ModelInput.open(model, predictor.lookback(), source, options, workspace, resources);
    IntFunction<double[]> byOutput = predictor.predict(input.data(), input.frames());
    return new AppliedModel(
        predictor,
        input,
        byOutput,
        input.test().map(test -> score(model.card(), predictor, byOutput, test)).orElse(List.of()));
  }

  /** One output in every frame of the input, with a value for those that cannot be predicted. */
  float[] inEveryFrame(int output, double otherwise) {
    double[] own = byOutput.apply(output);
    float[] all = new float[input.ids().length];
    Arrays.fill(all, (float) otherwise);
    for (int i = 0; i < own.length; i++) {
      all[input.frames()[i]] = (float) own[i];
    }
    return all;
  }

  private static List<ScoreRow> score(
      ModelCard card, Predictor predictor, IntFunction<double[]> byOutput, TestStimulus test) {
    Response response = SavedTarget.in(test.spikes(), card);
    // The spikes may have only some of the model's cells, and in another order.
    int[] outputs =
        card.cells()
            .map(cells -> response.ids().stream().mapToInt(cells::indexOf).toArray())
            .orElse(new int[1]);
    double[] means = predictor.means();
    // The spikes that a model was trained on are no test stimulus.
    ScoredStimulus stimulus =
        test.stimulus().heldOut().equals(Optional.of(HeldOutBy.NOTHING))
            ? test.stimulus().named(Stimulus.MAIN)
            : test.stimulus();
    return new Scoring(test.design(), stimulus)
        .score(
            // A model of spike trains is scored here by its rates alone.
            card.cells().isPresent() ? "rates" : card.target(),
            card.features(),
            card.model(),
            response,
            k -> byOutput.apply(outputs[k]),
            k -> means.length == 0 ? Double.NaN : means[outputs[k]]);
  }
}
