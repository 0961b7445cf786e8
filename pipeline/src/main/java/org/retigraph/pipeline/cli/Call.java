package org.retigraph.pipeline.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.util.RunLog;

/**
 * One use of a command.
 *
 * @param changes the experiment's keys that the command line set
 */
record Call(Workspace workspace, Map<String, String> changes, PrintWriter out, PrintWriter err) {
  /** The defaults, overridden by the command line. */
  Experiment experiment() {
    return experiment(Optional.empty());
  }

  /** The defaults, overridden by a file, overridden by the command line. */
  Experiment experiment(Optional<ExperimentFile> file) {
    Experiment defaults = Experiment.defaults(workspace);
    return file.map(given -> given.applyTo(defaults)).orElse(defaults).with(changes, Path.of(""));
  }

  /** Says where the report is, and shows the notes. */
  void finish(Path folder, RunLog log) {
    out.println("The report is " + folder.resolve("report.html") + ".");
    showNotes(log);
  }

  /** Notes qualify a result, so they are shown even with {@code --quiet}. */
  void showNotes(RunLog log) {
    out.flush();
    log.notes().forEach(note -> err.println("Note: " + note));
  }
}
