package org.retigraph.pipeline.run;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.run.open.OpenRecording;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.run.open.Screen;
import org.retigraph.pipeline.saved.learned.LearnedProvider;
import org.retigraph.pipeline.saved.learned.SourceModel;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.util.RunLog;

/**
 * Keeps learned filters from being scored on stimulus that they were trained on. They have seen the
 * responses to it, and no split can undo that.
 */
final class LearnedCheck {
  private LearnedCheck() {}

  /**
   * The frames of a stimulus that its features' filters were trained on; none for fixed filters.
   */
  static BitSet trainedOn(OpenStimulus opened, RunLog log) {
    Experiment experiment = opened.experiment();
    Stimulus stimulus = opened.stimulus();
    BitSet frames = new BitSet();
    if (stimulus.movie().isEmpty()) {
      opened
          .featureSets()
          .get(0)
          .description(0)
          .flatMap(FeatureDescription::trainedOn)
          .orElse(List.of())
          .forEach(span -> frames.set(span.from(), span.to()));
    } else if (LearnedProvider.isUsedBy(experiment)) {
      SourceModel source =
          SourceModel.open(experiment.settings().get(LearnedProvider.Settings.class));
      if (Screen.differ(source.rate(), stimulus.rate())) {
        log.note(
            "The learned filters were trained at "
                + source.rate().orElseThrow()
                + " Hz and count their lags in frames, but the movie runs at "
                + stimulus.rate().orElseThrow()
                + " Hz. Resample it to give them their own time course.");
      }
      frames.or(
          source
              .trainedFrames()
              .shownIn(stimulus, opened.experiment().settings().get(MovieSettings.class)));
    }
    return frames;
  }

  /** Refuses a recording in which any such frame would be scored. */
  static void require(OpenRecording opened, CrossValidation design, RunLog log) {
    for (ScoredStimulus scored : design.scored(opened.recording())) {
      opened.stimuli().stream()
          .filter(own -> own.stimulus().name().equals(scored.name()))
          .forEach(
              own ->
                  require(
                      own,
                      Arrays.stream(scored.frames()).map(frame -> frame - scored.first()).toArray(),
                      design.gap(),
                      log));
    }
  }

  /**
   * The same for some frames of one stimulus.
   *
   * @param gap frames this near to a trained one count as trained on, as they do beside a fold
   */
  static void require(OpenStimulus opened, int[] scored, int gap, RunLog log) {
    BitSet trained = trainedOn(opened, log);
    int[] both =
        Arrays.stream(scored)
            .filter(frame -> !trained.get(Math.max(0, frame - gap), frame + gap + 1).isEmpty())
            .toArray();
    if (both.length > 0) {
      Stimulus stimulus = opened.stimulus();
      throw new InputException(
          "The learned filters were trained on"
              + (gap > 0 ? ", or within " + gap + " frames of, " : " ")
              + both.length
              + " of the "
              + scored.length
              + " frames of '"
              + stimulus.name()
              + "' that would be scored, from "
              + stimulus.ids()[both[0]]
              + " to "
              + stimulus.ids()[both[both.length - 1]]
              + ", so the scores would be too high. Score another stimulus, or other frames by"
              + " protocol.frames. In a list of stimuli, this one may have 'use: train'.");
    }
  }
}
