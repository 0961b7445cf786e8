package org.retigraph.pipeline.run;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.saved.TrainingMarks;
import org.retigraph.pipeline.saved.learned.TrainedFrames;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.split.BlockedProtocol;
import org.retigraph.pipeline.stage.split.Content;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.Holdout;
import org.retigraph.pipeline.stage.split.ImageSet;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.util.RunLog;

/**
 * A saved model's new input with the spikes that it evoked, ready to be scored.
 *
 * @param spikes of those cells that the model knows
 * @param design has this one stimulus, as a test stimulus
 */
public record TestStimulus(SpikeRaster spikes, CrossValidation design, ScoredStimulus stimulus) {
  /**
   * Finds out how far the stimulus and its spikes are new to the model.
   *
   * @param lookback says which frames the model can predict
   * @param features the model's, which are extracted only if they must be looked at
   */
  public static TestStimulus of(
      OpenStimulus opened,
      Lookback lookback,
      SavedModel model,
      Supplier<FeatureMatrix> features,
      Resources resources) {
    RunLog log = resources.log();
    Stimulus stimulus = opened.stimulus();
    Recording recording = new Recording(List.of(stimulus));
    Timeline timeline = Timeline.of(recording, lookback, Optional.empty());
    LearnedCheck.require(opened, timeline.testFrames(), timeline.safeGap(), log);
    SpikeRaster spikes = SpikeRaster.of(stimulus.spikes().orElseThrow());
    int[] frames = timeline.testFrames();
    Optional<TrainingMarks> marks = model.card().training().flatMap(ModelCard.Training::marks);
    Optional<HeldOutBy> known =
        Stream.concat(
                marks
                    .flatMap(own -> own.heldOutIn(spikes, features.get().byFrame(), frames))
                    .stream(),
                // Without marks, a model that knows the movie cannot tell that the spikes are new.
                Stream.of(marks.isPresent() ? HeldOutBy.TRIALS : HeldOutBy.NOTHING)
                    .filter(unused -> wasTrainedOn(model, stimulus)))
            .max(Comparator.naturalOrder());
    FrameSet held =
        stimulus.stills().isPresent()
            ? new ImageSet(
                frames, Showings.ALL_NEW, Holdout.inBlocks(known.orElse(HeldOutBy.STIMULUS)))
            : Content.of(new FeatureStore().extract(opened.shown()), timeline, recording)
                .ofTest(timeline, known);
    CrossValidation design =
        new CrossValidation(
            new BlockedProtocol(),
            ProtocolSettings.DEFAULT,
            held,
            opened.experiment().design().seed());
    ScoredStimulus scored = design.scored(recording).get(0);
    if (marks.isEmpty() && TrainedFrames.of(model).isEmpty()) {
      log.note(
          "This model file does not record what it was trained on, so the scores hold only if this"
              + " stimulus is new to it.");
      scored =
          new ScoredStimulus(
              scored.name(), scored.use(), scored.first(), scored.frames(), Optional.empty(), 1);
    }
    return new TestStimulus(spikes, design, scored);
  }

  /** Some rate models keep their training frames, and know them even compressed or shifted. */
  private static boolean wasTrainedOn(SavedModel model, Stimulus stimulus) {
    return stimulus.movie().isPresent()
        && TrainedFrames.of(model)
            .filter(
                own ->
                    own.shownIn(stimulus, MovieSettings.DEFAULT).cardinality()
                        > HeldOutBy.FEW * stimulus.frames())
            .isPresent();
  }
}
