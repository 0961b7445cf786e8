package org.retigraph.pipeline.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.study.Variation;
import picocli.CommandLine.Option;

/** A command that can give some of an experiment's keys several values. */
abstract class VaryingCommand extends ExperimentCommand {
  @Option(
      names = "--vary",
      paramLabel = "KEY=VALUE",
      order = 38,
      description =
          "One value of an option or a setting; repeat it for each value, as commas do not part"
              + " them. Different keys multiply.")
  List<String> vary = new ArrayList<>();

  /** The file's, overridden by the command line's. */
  final List<Variation> variations(Call call, Optional<ExperimentFile> given) {
    Map<String, Variation> variations = new LinkedHashMap<>();
    for (ExperimentFile recipe : given.stream().toList()) {
      recipe
          .vary()
          .forEach(
              (key, values) -> variations.put(key, new Variation(key, values, recipe.folder())));
    }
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
    return List.copyOf(variations.values());
  }
}
