package org.retigraph.pipeline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.Bootstrap;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Judgement;
import org.retigraph.pipeline.stage.score.Score;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.stage.score.SquaredErrorSums;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.train.TrainingScheduler;

/**
 * How well held-out frames were reconstructed.
 *
 * @param meanFrame the score of the training frames' mean, which a decoder has to beat
 */
public record DecodingScores(
    Score decoder, Score meanFrame, ScoredStimulus stimulus, List<Sample> samples) {
  private static final int SAMPLES = 8;
  private static final String MEAN_FRAME = "mean-frame";

  /** A held-out frame and its reconstruction, in grey levels row by row. */
  public record Sample(int frame, double[] truth, double[] reconstruction) {}

  /** Reconstructs frames from the cells' mean responses around them, fold by fold. */
  public static DecodingScores of(
      FeatureMatrix pixels,
      SpikeRaster spikes,
      CrossValidation design,
      DecodeSettings settings,
      Resources resources) {
    Vectors frames = pixels.byFrame();
    LaggedResponses responses = LaggedResponses.of(spikes, pixels.byStimulus(), settings.lags());
    List<Fold> folds = design.folds();
    TrainingScheduler scheduler = new TrainingScheduler(resources);
    List<Supplier<Decoder>> decoders = new ArrayList<>();
    for (Fold fold : folds) {
      int[] train = fold.train();
      Supplier<Decoder> fit =
          () -> Decoder.fit(responses, frames, train, settings.components(), design.splitter());
      decoders.add(scheduler.add(0, fit));
    }
    scheduler.run("Decoding");

    ScoredStimulus stimulus = design.scored(Stimulus.MAIN, Use.BOTH, 0, design.frames());
    Bootstrap bootstrap = new Bootstrap(design, stimulus);
    double[] mean = Moments.of(frames.select(design.frames())).mean();
    SquaredErrorSums decoded = new SquaredErrorSums(bootstrap, mean);
    SquaredErrorSums constant = new SquaredErrorSums(bootstrap, mean);
    int[] shown = Rows.thinned(design.frames(), SAMPLES);
    List<Sample> samples = new ArrayList<>();
    for (int k = 0; k < folds.size(); k++) {
      int[] test = folds.get(k).tests().get(0);
      Decoder decoder = decoders.get(k).get();
      frames
          .select(test)
          .forEachBlock(
              (truth, first) -> {
                int[] own = Arrays.copyOfRange(test, first, first + truth.numRows);
                DMatrixRMaj guess = decoder.reconstruct(responses.vectors(own));
                for (int i = 0; i < own.length; i++) {
                  double[] frame = Dense.row(truth, i);
                  decoded.add(own[i], 0, frame, Dense.row(guess, i), 0);
                  constant.add(own[i], 0, frame, decoder.stimulus().mean(), 0);
                  if (Arrays.binarySearch(shown, own[i]) >= 0) {
                    samples.add(new Sample(own[i], frame, Dense.row(guess, i)));
                  }
                }
              });
    }
    return new DecodingScores(
        decoded.score(List.of()), constant.score(List.of()), stimulus, samples);
  }

  public Judgement judgement() {
    return Judgement.of(decoder, Map.of(MEAN_FRAME, meanFrame), stimulus.heldOut());
  }

  public List<ScoreRow> rows() {
    Interval difference = meanFrame.headline().minus(decoder.headline()).interval();
    return List.of(
        ScoreRow.ofModel("stimulus", "spikes", "ridge", decoder, judgement(), stimulus),
        ScoreRow.ofControl("stimulus", MEAN_FRAME, meanFrame, difference, stimulus));
  }
}
