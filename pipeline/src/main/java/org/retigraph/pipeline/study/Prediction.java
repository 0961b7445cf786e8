package org.retigraph.pipeline.study;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.SavedScoring;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.io.Source;

/**
 * A saved model's scores for new input.
 *
 * @param frames the frames, or a table's rows, that have a score; from 0
 * @param scores 0 or more predicts a spike; a model of counts gives the count itself
 * @param accuracy how well they predict the {@code spikes} among the options; empty without those
 */
public record Prediction(int[] frames, double[] scores, List<SavedScoring.Row> accuracy) {
  /**
   * Scores a table, a features file or a movie.
   *
   * @param options such as {@code movie-axes}, {@code loop} and {@code spikes}, or the new place of
   *     a weights file
   */
  public static Prediction of(
      SavedModel model,
      Source input,
      Map<String, String> options,
      Workspace workspace,
      Resources resources) {
    Predictor predictor = model.predictor(workspace);
    ModelInput opened = ModelInput.open(model, 0, input, options, workspace, resources);
    double[] scores = predictor.score(opened.data(), opened.frames());
    return new Prediction(
        Rows.pick(opened.ids(), opened.frames()),
        model
            .card()
            .scale()
            .map(scale -> Arrays.stream(scores).map(scale::ofScore).toArray())
            .orElse(scores),
        opened
            .test()
            .map(test -> PredictionScores.ofScores(model.card(), test, scores))
            .orElse(List.of()));
  }

  /** Writes the columns {@code frame} and {@code score}. */
  public void write(Path file) {
    AtomicFile.write(
        file,
        partial -> {
          try (CsvFile csv = new CsvFile(partial, "frame", "score")) {
            for (int i = 0; i < frames.length; i++) {
              csv.row(frames[i], scores[i]);
            }
          }
        });
  }
}
