package org.retigraph.pipeline.cli;

import java.util.List;
import java.util.Optional;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.report.tables.ExtractorRanking;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.study.Comparison;
import picocli.CommandLine.Command;

@Command(name = "compare", description = "Rank extractors in seconds, without training a model.")
final class CompareCommand extends VaryingCommand {
  @Override
  List<Key> keys() {
    return super.keys().stream().filter(key -> key != Key.MODEL).toList();
  }

  @Override
  void run(Call call) {
    Optional<ExperimentFile> given = readFile();
    ExtractorRanking ranking =
        new Comparison(call.experiment(given), variations(call, given)).into(folder);
    call.out().println(Summary.align(ranking.rows()));
    call.out().println(ranking.sentence());
    call.finish(folder, ranking.resources().log());
  }
}
