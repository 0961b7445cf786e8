package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import org.retigraph.pipeline.study.Run;
import org.retigraph.pipeline.util.RunLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Report what a saved model attends to.")
final class ExplainCommand extends FolderCommand {
  @Parameters(paramLabel = "MODEL", description = "From 'fit', or from a run's models folder.")
  Path model = Path.of("");

  @Override
  void run(Call call) {
    RunLog log = new RunLog();
    Run.explain(model, folder, call.workspace().overwrite(), log);
    call.finish(folder, log);
  }
}
