package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.util.Journal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Report what a saved model attends to.")
final class ExplainCommand extends FolderCommand {
  @Parameters(paramLabel = "MODEL", description = "From 'fit', or from a run's models folder.")
  Path model = Path.of("");

  @Override
  void run(Call call) {
    Journal journal = new Journal();
    Run.explain(model, folder, journal);
    call.finish(folder, journal);
  }
}
