package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import org.retigraph.model.trains.TrainModel;
import org.retigraph.pipeline.run.TrainResults;
import org.retigraph.pipeline.util.io.CsvFile;

/** {@code coupling.csv}: a row for each edge of the graph of cells. */
public final class CouplingTable {
  private CouplingTable() {}

  public static void write(TrainResults trains, Path file) throws IOException {
    try (CsvFile csv =
        new CsvFile(
            file,
            "from",
            "to",
            "weight",
            "peak_ms",
            "recorded_correlation",
            "sampled_correlation",
            "duplicate")) {
      for (TrainModel.Edge edge : trains.edges()) {
        csv.row(
            Tables.rounded(
                trains.id(edge.from()),
                trains.id(edge.to()),
                edge.weight(),
                edge.peak() * trains.model().bins().milliseconds(),
                trains.recorded().correlation(edge.from(), edge.to()),
                trains.sampled().correlation(edge.from(), edge.to()),
                trains.joinsDuplicates(edge)));
      }
    }
  }
}
