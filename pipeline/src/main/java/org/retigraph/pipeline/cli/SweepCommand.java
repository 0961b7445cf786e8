package org.retigraph.pipeline.cli;

import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.report.tables.Standings;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.study.Sweep;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sweep",
    description = "Run an experiment under every combination of some settings, on the same draws.")
final class SweepCommand extends VaryingCommand {

  @Option(names = "--save-metrics", order = 39, description = "Also write each draw's metric.")
  boolean metrics;

  @Override
  void run(Call call) {
    Optional<ExperimentFile> given = readFile();
    List<SweepResult> all =
        new Sweep(call.experiment(given), variations(call, given)).into(folder, metrics);
    call.out().print(Summary.align(Summary.sweepRows(all)));
    Standings.answers(Standings.of(all)).forEach(answer -> call.out().println("\n" + answer));
    call.finish(folder, all.get(0).results().resources().log());
  }
}
