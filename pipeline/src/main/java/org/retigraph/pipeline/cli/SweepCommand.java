package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.study.Sweep;
import org.retigraph.pipeline.study.Variation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sweep",
    description = "Run an experiment under every combination of some settings, on the same draws.")
final class SweepCommand extends ExperimentCommand {

  @Option(
      names = "--vary",
      paramLabel = "KEY=VALUE",
      order = 38,
      description =
          "One value of an option or a setting; repeat it for each value, as commas do not part"
              + " them. Different keys multiply.")
  List<String> vary = new ArrayList<>();

  @Option(names = "--save-metrics", order = 39, description = "Also write each draw's metric.")
  boolean metrics;

  @Override
  void run(Call call) {
    Optional<ExperimentFile> given = readFile();
    Map<String, Variation> variations = new LinkedHashMap<>();
    given.ifPresent(
        recipe ->
            recipe
                .vary()
                .forEach(
                    (key, values) ->
                        variations.put(key, new Variation(key, values, recipe.folder()))));
    // An option fixes a key that the file varies.
    variations.keySet().removeAll(call.changes().keySet());
    vary.stream()
        .map(Subcommand::keyAndValue)
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey,
                LinkedHashMap::new,
                Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
        .forEach((key, values) -> variations.put(key, new Variation(key, values, Path.of(""))));
    List<SweepResult> all =
        new Sweep(call.experiment(given), List.copyOf(variations.values())).into(folder, metrics);
    call.out().print(Summary.align(Summary.sweepRows(all)));
    call.finish(folder, all.get(0).results().resources().log());
  }
}
