package org.retigraph.pipeline.cli;

import java.util.List;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.Decoding;
import org.retigraph.pipeline.study.Run;
import picocli.CommandLine.Command;

@Command(
    name = "decode",
    description = "Reconstruct held-out frames from the population's response.")
final class DecodeCommand extends ExperimentCommand {

  @Override
  List<Key> keys() {
    return List.of(Key.MOVIE, Key.MOVIE_AXES, Key.RATE, Key.LOOP, Key.SPIKES, Key.SPIKE_AXES);
  }

  @Override
  void run(Call call) {
    Decoding decoding = Run.decode(folder, call.experiment(readFile()));
    call.out().println(Summary.sentence(decoding));
    call.finish(folder, decoding.resources().log());
  }
}
