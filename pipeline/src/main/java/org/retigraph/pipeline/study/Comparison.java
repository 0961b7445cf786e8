package org.retigraph.pipeline.study;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.report.html.Reports;
import org.retigraph.pipeline.report.tables.ExtractorRanking;
import org.retigraph.pipeline.report.tables.Provenance;
import org.retigraph.pipeline.run.Compared;
import org.retigraph.pipeline.util.io.OutputFolder;

/**
 * Ranks an experiment's extractors without training a model.
 *
 * @param variations may be empty; otherwise every combination of their values is ranked too
 */
public record Comparison(Experiment base, List<Variation> variations) {
  public Comparison {
    base = base.with("model", Design.NONE);
    variations = variations.stream().filter(own -> !own.key().equals("model")).toList();
  }

  private List<Sweep.Point> points() {
    return variations.isEmpty()
        ? List.of(new Sweep.Point(base, Map.of()))
        : new Sweep(base, variations).points();
  }

  /** Ranks them. It writes nothing but the cache. */
  public ExtractorRanking run() {
    List<Sweep.Point> points = points();
    return ExtractorRanking.of(
        Compared.of(points.stream().map(Sweep.Point::experiment).toList()),
        points.stream().map(Sweep.Point::varied).toList());
  }

  /** Ranks them, and writes the folder of results. */
  public ExtractorRanking into(Path folder) {
    List<Sweep.Point> points = points();
    OutputFolder output =
        new OutputFolder(folder, "comparison", Sweep.paths(points), base.workspace().overwrite());
    ExtractorRanking ranking = run();
    output.write(
        partial -> {
          ranking.write(partial);
          Reports.ranking(
              ranking,
              new Reports.Origin(
                  Sweep.settingsText(base, variations, points, partial),
                  Provenance.of(base.design().seed(), ranking.resources())),
              partial);
        });
    return ranking;
  }
}
