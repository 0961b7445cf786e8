package org.retigraph.pipeline.report.tables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.util.settings.Values;

/** Tells the results of a recording's stimuli apart, and sets them side by side. */
public final class StimulusSummary {
  private StimulusSummary() {}

  /** A heading, with the stimulus if there are several. */
  public static String about(String heading, Results results) {
    return heading + (results.ofSeveralStimuli() ? " for '" + results.stimulus().name() + "'" : "");
  }

  /** What tells the files of one stimulus's figures from another's. */
  public static String fileName(Results results) {
    return results.ofSeveralStimuli() ? results.stimulus().name() : "";
  }

  /** Each stimulus, with its best score for the first target. */
  public static List<List<String>> rows(Results results) {
    Map<String, Evaluation> best = new HashMap<>();
    results
        .byStimulus()
        .forEach(one -> best.put(one.stimulus().name(), one.targets().get(0).best()));
    String headline =
        results.evaluations().get(0).score().measure().title()
            + " for "
            + results.targets().get(0).name();
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                List.of("stimulus", "use", "frames", "trials", "cells", "best model", headline)));
    for (Stimulus stimulus : results.recording().stimuli()) {
      SpikeCounts counts = stimulus.spikes().orElseThrow();
      Optional<Evaluation> model = Optional.ofNullable(best.get(stimulus.name()));
      rows.add(
          List.of(
              stimulus.name(),
              Values.format(stimulus.use()),
              Integer.toString(stimulus.frames()),
              Integer.toString(counts.repeats()),
              Integer.toString(counts.cells().size()),
              model.map(own -> own.model() + " on " + own.features()).orElse(""),
              model.map(own -> Summary.text(own.score().headline().interval())).orElse("")));
    }
    return rows;
  }
}
