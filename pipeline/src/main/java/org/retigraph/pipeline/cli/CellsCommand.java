package org.retigraph.pipeline.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.analysis.CellSurvey;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.TuningTables;
import org.retigraph.pipeline.study.Run;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cells",
    description = "Rank and group the cells by their responses, or measure their tuning.")
final class CellsCommand extends FolderCommand {
  private static final int SHOWN = 10;

  @Option(names = "--groups", paramLabel = "K", order = 30, description = "Default: 4.")
  @Nullable Integer groups;

  @Option(
      names = "--frames",
      paramLabel = "N",
      order = 31,
      description = "For spike times: the stimulus's length.")
  @Nullable Integer frames;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      order = 32,
      description =
          "Measure tuning by a column, such as direction, of the table of trials that --set"
              + " spikes.triggers=TABLE names.")
  @Nullable String by;

  @Override
  List<Key> keys() {
    return List.of(Key.SPIKES, Key.SPIKE_AXES, Key.RATE);
  }

  @Override
  void run(Call call) {
    Resources resources = call.workspace().resources();
    if (by == null) {
      survey(call, resources);
    } else {
      tuning(call, by, resources);
    }
    call.finish(folder, resources.log());
  }

  private void tuning(Call call, String column, Resources resources) {
    if (groups != null || frames != null) {
      throw new InputException(
          "--by forms no groups, and takes each trial's length from its table. Leave out --groups"
              + " and --frames.");
    }
    TuningTables tables =
        new TuningTables(Run.tuning(folder, call.experiment(), column, resources));
    call.out().println(Summary.align(tables.rows().stream().limit(SHOWN + 1).toList()));
    call.out().println(tables.sentence());
  }

  private void survey(Call call, Resources resources) {
    CellSurvey survey =
        Run.survey(folder, call.experiment(), optional(frames), optional(groups), resources);
    call.out()
        .println(
            Summary.align(
                Summary.rows(survey, call.experiment().inputs().rate()).stream()
                    .limit(SHOWN + 1)
                    .toList()));
    call.out().println(Summary.sentence(survey));
  }
}
