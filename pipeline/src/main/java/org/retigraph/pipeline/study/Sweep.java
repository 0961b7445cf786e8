package org.retigraph.pipeline.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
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
      List<Point> finer = new ArrayList<>();
      for (Point point : points) {
        for (String value : variation.values()) {
          Map<String, String> varied = new LinkedHashMap<>(point.varied());
          varied.put(variation.key(), value);
          finer.add(
              new Point(
                  point.experiment().with(Map.of(variation.key(), value), variation.base()),
                  varied));
        }
      }
      points = finer;
    }
    return points;
  }

  /** Runs every combination. It writes nothing but the cache. */
  public List<SweepResult> run() {
    if (variations.isEmpty()) {
      throw new InputException(
          "Nothing is varied. Add --vary KEY=A --vary KEY=B, or use 'retigraph run'.");
    }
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
    OutputFolder output = output(folder, "sweep");
    List<SweepResult> all = run();
    output.write(
        partial -> {
          Tables.write(all, partial);
          if (metrics) {
            MetricFiles.write(all, partial.resolve("metrics"));
          }
          Reports.sweep(all, origin(all.get(0).results().resources(), partial), partial);
        });
    return all;
  }

  /** A folder for a result, which must replace no combination's input. */
  OutputFolder output(Path folder, String kind) {
    List<Path> inputs =
        points().stream().flatMap(point -> point.experiment().paths().stream()).distinct().toList();
    return new OutputFolder(folder, kind, inputs, base.workspace().overwrite());
  }

  /** What made a result, with the experiment file that gives its combinations again. */
  Reports.Origin origin(Resources resources, Path folder) throws IOException {
    List<Experiment> experiments = points().stream().map(Point::experiment).toList();
    Map<String, List<Experiment>> vary = new LinkedHashMap<>();
    variations.forEach(variation -> vary.put(variation.key(), experiments));
    List<Group> groups =
        experiments.stream()
            .flatMap(experiment -> experiment.groupsInUse().stream())
            .map(Group::prefix)
            .distinct()
            .map(base.settings()::group)
            .toList();
    return new Reports.Origin(
        ExperimentFile.format(base, groups, vary, folder),
        Provenance.of(base.design().seed(), resources));
  }
}
