package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.util.Listed;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** What an NWB table of trials holds, and the options that take the triggers from it. */
public record TrialInspection(String summary, String options) {
  /** The names of the tables among some variables. That of invalid times lists no trials. */
  public static List<String> tables(List<Variable> variables) {
    return variables.stream()
        .filter(variable -> variable.name().matches("intervals/[^/]+/start_time"))
        .map(Variable::group)
        .filter(table -> !table.equals("intervals/invalid_times"))
        .toList();
  }

  /**
   * Reads a table as triggers.
   *
   * @throws InputException if it cannot be read
   */
  public static TrialInspection of(Source source, SpikeSettings given) {
    SpikeSettings settings =
        new Reading(source, Optional.empty(), given, false, new RunLog())
            .with("triggers", source)
            .settings();
    EventTable trials = EventTable.read(source, settings);
    int count = trials.table().rowCount();
    String summary = "a table of " + count + (count == 1 ? " trial" : " trials");
    String triggers = Reading.option("triggers", source);
    List<String> stimuli = trials.stimuli(settings);
    return stimuli.size() > 1
        ? new TrialInspection(
            summary
                + ", with the stimuli "
                + Listed.some(stimuli)
                + ". Set spikes.stimulus to the one that your movie shows.",
            triggers + " " + Reading.option("stimulus", "NAME"))
        : new TrialInspection(summary + ".", triggers);
  }
}
