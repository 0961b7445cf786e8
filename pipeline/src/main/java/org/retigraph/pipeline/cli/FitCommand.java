package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.retigraph.model.SolverReport;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.tabular.TableFit;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.OutputFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "fit", description = "Train a model on a plain table with a label column.")
final class FitCommand extends Subcommand {
  @Parameters(
      paramLabel = "TABLE.csv",
      description = "The columns label, optionally time, and features.")
  Path table = Path.of("");

  @Option(
      names = "--edges",
      paramLabel = "EDGES.csv",
      order = 30,
      description = "The training graph: columns i and j, rows counted from 0.")
  @Nullable Path edges;

  @Option(names = "--json", order = 31, description = "Print the solver's report as JSON.")
  boolean json;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "MODEL",
      order = 40,
      description = "The model file.")
  Path file = Path.of("");

  @Override
  List<Key> keys() {
    return List.of(Key.TRANSFORM, Key.MODEL);
  }

  @Override
  void run(Call call) {
    OutputFile output =
        OutputFile.of(
            file,
            "model",
            Stream.concat(Stream.of(table), Stream.ofNullable(edges)).toList(),
            call.workspace().overwrite());
    RunLog log = new RunLog();
    TableFit fit = TableFit.of(table, Optional.ofNullable(edges), call.experiment(), log);
    output.write(() -> ModelFile.write(fit.model(), file));
    ModelCard card = fit.model().card();
    if (json) {
      ObjectNode report =
          JsonMapper.shared()
              .createObjectNode()
              .put("objective", card.solver().map(SolverReport::objective).orElse(null))
              .put("lower_bound", card.solver().map(SolverReport::lowerBound).orElse(null))
              .put("rank", card.solver().map(SolverReport::rank).orElse(null))
              .put("iterations", card.solver().map(SolverReport::iterations).orElse(null))
              .put("seconds", fit.seconds());
      call.out().println(report);
    } else {
      call.out()
          .println(
              "Wrote "
                  + card.model()
                  + " ("
                  + card.choice()
                  + ") to "
                  + file
                  + ". A score of 0 or more predicts "
                  + card.target()
                  + ".");
    }
    call.showNotes(log);
  }
}
