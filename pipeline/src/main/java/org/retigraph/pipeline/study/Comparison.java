package org.retigraph.pipeline.study;

import java.nio.file.Path;
import java.util.List;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.report.html.Reports;
import org.retigraph.pipeline.report.tables.ExtractorRanking;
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

  /** Ranks them. It writes nothing but the cache. */
  public ExtractorRanking run() {
    List<Sweep.Point> points = new Sweep(base, variations).points();
    return ExtractorRanking.of(
        Compared.of(points.stream().map(Sweep.Point::experiment).toList()),
        points.stream().map(Sweep.Point::varied).toList());
  }

  /** Ranks them, and writes the folder of results. */
  public ExtractorRanking into(Path folder) {
    Sweep sweep = new Sweep(base, variations);
    OutputFolder output = sweep.output(folder, "comparison");
    ExtractorRanking ranking = run();
    output.write(
        partial -> {
          ranking.write(partial);
          Reports.ranking(ranking, sweep.origin(ranking.resources(), partial), partial);
        });
    return ranking;
  }
}
