package org.retigraph.pipeline.run;

import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.StageFactory;
import org.retigraph.pipeline.experiment.StimulusEntry;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.score.SavedScoring;
import org.retigraph.pipeline.stage.split.BlockedProtocol;
import org.retigraph.pipeline.stage.split.ContentCheck;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.split.ImageSet;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.util.RunLog;

/**
 * A saved model's new input with the spikes that it evoked, ready to be scored.
 *
 * @param spikes of those cells that the model knows
 */
public record TestStimulus(SpikeRaster spikes, SavedScoring scoring) {
  /**
   * Reads the spikes that the stimulus's experiment names.
   *
   * @param lookback says which frames the model can predict
   * @param cells all that the model was trained with; empty if its file does not say
   */
  public static TestStimulus of(
      OpenStimulus opened, Lookback lookback, Optional<List<String>> cells, Resources resources) {
    RunLog log = resources.log();
    Spikes recorded = new StageFactory(opened.experiment(), log).spikes();
    Stimulus stimulus =
        opened.withSpikes(recorded, log).stimulus().named(StimulusEntry.TEST, Use.TEST);
    SpikeCounts counts = stimulus.spikes().orElseThrow();
    if (cells.isPresent()) {
      SessionSpikes.requireCommonCells(
          counts, cells.get(), "the model", recorded.frames().isPresent());
      counts = SessionSpikes.ofCells(counts, cells.get(), log);
    }
    Recording recording = new Recording(List.of(stimulus));
    Timeline timeline = Timeline.of(recording, lookback, Optional.empty());
    LearnedCheck.require(opened, timeline.testFrames(), timeline.safeGap(), log);
    FrameSet frames =
        stimulus.stills().isPresent()
            ? new ImageSet(timeline.testFrames())
            : timeline.with(
                ContentCheck.search(
                    new FeatureStore().extract(opened.shown()), timeline, recording),
                timeline.safeGap());
    CrossValidation design =
        new CrossValidation(
            new BlockedProtocol(),
            ProtocolSettings.DEFAULT,
            frames,
            opened.experiment().design().seed());
    return new TestStimulus(
        SpikeRaster.of(counts), new SavedScoring(design, design.scored(recording).get(0)));
  }
}
