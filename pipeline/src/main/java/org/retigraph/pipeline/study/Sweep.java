package org.retigraph.pipeline.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.ExperimentFile;
import org.retigraph.pipeline.report.html.Reports;
import org.retigraph.pipeline.report.tables.MetricFiles;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.report.tables.SweepResult;
import org.retigraph.pipeline.report.tables.Tables;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.util.io.OutputFolder;
import org.retigraph.pipeline.util.settings.Group;

/**
 * One experiment under every combination of some keys' values. Draws depend only on the seed, the
 * sizes and the frames, and combinations with the same inputs share their frames and their gap, so
 * every model meets the same draws.
 */
public record Sweep(Experiment base, List<Variation> variations) {
  private static final int MOST_COMBINATIONS = 10_000;

  public Sweep {
    variations = List.copyOf(variations);
    if (variations.isEmpty()) {
      throw new InputException(
          "Nothing is varied. Add --vary KEY=A --vary KEY=B, or use 'retigraph run'.");
    }
    if (variations.stream()
            .mapToDouble(variation -> variation.values().size())
            .reduce(1, (a, b) -> a * b)
        > MOST_COMBINATIONS) {
      throw new InputException(
          "The sweep has more than " + MOST_COMBINATIONS + " combinations. Vary fewer values.");
    }
  }

  /** One combination, with its values as the user wrote them. */
  public record Point(Experiment experiment, Map<String, String> varied) {}

  /** The combinations; the last key changes fastest. */
  public List<Point> points() {
    List<Point> points = List.of(new Point(base, Map.of()));
    for (Variation variation : variations) {
      points =
          points.stream()
              .flatMap(
                  point ->
                      variation.values().stream()
                          .map(
                              value -> {
                                Map<String, String> varied = new LinkedHashMap<>(point.varied());
                                varied.put(variation.key(), value);
                                return new Point(
                                    point
                                        .experiment()
                                        .with(Map.of(variation.key(), value), variation.base()),
                                    varied);
                              }))
              .toList();
    }
    return points;
  }

  /** Runs every combination. It writes nothing but the cache. */
  public List<SweepResult> run() {
    List<Point> points = points();
    List<Results> results = Pipeline.run(points.stream().map(Point::experiment).toList());
    return IntStream.range(0, points.size())
        .mapToObj(k -> new SweepResult(results.get(k), points.get(k).varied()))
        .toList();
  }

  /**
   * Runs the sweep and writes its folder of results.
   *
   * @param metrics whether to write each draw's B as well
   */
  public List<SweepResult> into(Path folder, boolean metrics) {
    List<Point> points = points();
    OutputFolder output =
        new OutputFolder(folder, "sweep", paths(points), base.workspace().overwrite());
    List<SweepResult> all = run();
    output.write(
        partial -> {
          Tables.write(all, partial);
          if (metrics) {
            MetricFiles.write(all, partial.resolve("metrics"));
          }
          Reports.sweep(
              all,
              new Reports.Origin(
                  settingsText(base, variations, points, partial),
                  Provenance.of(base.design().seed(), all.get(0).results().resources())),
              partial);
        });
    return all;
  }

  /** All that their result must not replace. */
  static List<Path> paths(List<Point> points) {
    return points.stream()
        .flatMap(point -> point.experiment().paths().stream())
        .distinct()
        .toList();
  }

  /** The experiment file that gives some combinations again. */
  static String settingsText(
      Experiment base, List<Variation> variations, List<Point> points, Path folder)
      throws IOException {
    Map<String, List<Experiment>> vary = new LinkedHashMap<>();
    variations.forEach(
        variation -> vary.put(variation.key(), points.stream().map(Point::experiment).toList()));
    List<Group> groups =
        points.stream()
            .flatMap(point -> point.experiment().groupsInUse().stream())
            .map(Group::prefix)
            .distinct()
            .map(base.settings()::group)
            .toList();
    return ExperimentFile.format(base, groups, vary, folder);
  }
}
