package org.retigraph.pipeline.study;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.io.Source;

/**
 * A saved model's scores for new input.
 *
 * @param frames the frames, or a table's rows, that have a score; from 0
 * @param scores 0 or more predicts a spike; a model of counts gives the count itself
 * @param accuracy how well they predict the {@code spikes} among the options; empty without those
 */
public record Prediction(int[] frames, double[] scores, List<ScoreRow> accuracy) {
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
    if (model.predictsRates()) {
      throw new InputException(
          model.card().title() + " predicts firing rates. Use RatePrediction.of.");
    }
    AppliedModel applied = AppliedModel.of(model, input, options, workspace, resources);
    double[] scores = applied.byOutput().apply(0);
    return new Prediction(
        Rows.pick(applied.input().ids(), applied.input().frames()),
        model
            .card()
            .scale()
            .map(scale -> Arrays.stream(scores).map(scale::ofScore).toArray())
            .orElse(scores),
        applied.accuracy());
  }

  /** Writes the columns {@code frame} and {@code score}. */
  public void write(Path file) {
    CsvFile.write(
        file,
        List.of("frame", "score"),
        IntStream.range(0, frames.length).mapToObj(i -> List.of(frames[i], scores[i])));
  }
}
