package org.retigraph.pipeline.cli;

import java.util.List;
import java.util.stream.Stream;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.report.tables.Summary;
import picocli.CommandLine.Command;

@Command(
    name = "list",
    description = "Show the extractors, transforms, models and settings, with their defaults.")
final class ListCommand extends Subcommand {
  @Override
  void run(Call call) {
    Catalog catalog = call.workspace().catalog();
    section(
        call,
        "Extractors",
        catalog.extractors().stream()
            .map(provider -> List.of(provider.name(), provider.description())));
    section(
        call,
        "Transforms",
        Stream.concat(
            Stream.of(List.of("none", "leave the features as they are")),
            catalog.transforms().stream()
                .map(provider -> List.of(provider.name(), provider.description()))));
    section(
        call,
        "Models",
        catalog.models().stream()
            .map(provider -> List.of(provider.name(), provider.description())));
    section(
        call,
        "Settings, for --set KEY=VALUE",
        call.experiment().settings().groups().stream()
            .filter(group -> !group.prefix().isEmpty())
            .flatMap(group -> group.texts().entrySet().stream())
            .map(setting -> List.of(setting.getKey(), setting.getValue())));
  }

  private static void section(Call call, String title, Stream<List<String>> rows) {
    call.out().println(title + "\n" + Summary.align(rows.toList()).indent(2));
  }
}
