package org.retigraph.pipeline.cli;

import java.util.List;
import java.util.stream.Stream;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.report.tables.Summary;
import picocli.CommandLine.Command;

@Command(
    name = "list",
    description = "Show the choices for each stage, and the settings with their defaults.")
final class ListCommand extends Subcommand {
  @Override
  void run(Call call) {
    Catalog catalog = call.workspace().catalog();
    for (Catalog.Kind kind : Catalog.Kind.values()) {
      Stream<List<String>> none =
          kind == Catalog.Kind.TRANSFORM
              ? Stream.of(List.of("none", "leave the features as they are"))
              : Stream.empty();
      section(
          call,
          kind.heading(),
          Stream.concat(
              none, catalog.all(kind).stream().map(own -> List.of(own.name(), own.description()))));
    }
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
