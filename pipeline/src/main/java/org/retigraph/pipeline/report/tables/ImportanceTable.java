package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.MetricAttribution;
import org.retigraph.pipeline.stage.explain.Stability;
import org.retigraph.pipeline.util.io.CsvFile;

/** {@code importance.csv}: each feature's share of each model's metric. */
public final class ImportanceTable {
  private ImportanceTable() {}

  /** Models with neither a metric nor weights have no rows. */
  public static void write(List<SavedModel> models, Path file) throws IOException {
    try (CsvFile csv =
        new CsvFile(
            file,
            "target",
            "features",
            "model",
            "feature",
            "name",
            "importance",
            "lag",
            "row",
            "column",
            "least_in_folds",
            "most_in_folds",
            "leading",
            "triggered_average")) {
      for (SavedModel model : models) {
        model.explanation().metric().ifPresent(metric -> writeRows(model, metric, csv));
      }
    }
  }

  private static void writeRows(SavedModel model, MetricAttribution metric, CsvFile csv) {
    ModelCard card = model.card();
    Optional<Stability> folds = model.explanation().stability();
    List<Explanation.Column> columns = model.explanation().columns();
    for (int c : Rows.all(columns.size())) {
      Feature feature = columns.get(c).feature();
      Feature.Region region = feature.region();
      csv.row(
          card.target(),
          card.features(),
          card.model(),
          columns.get(c).number(),
          feature.name(),
          (float) metric.importance()[c],
          feature.lag(),
          region == null ? null : pixels(region.row()),
          region == null ? null : pixels(region.column()),
          folds.map(range -> (float) range.least()[c]).orElse(null),
          folds.map(range -> (float) range.most()[c]).orElse(null),
          metric.leading().length == 0 ? null : (Object) (float) metric.leading()[c],
          (float) model.explanation().attribution().average()[c]);
    }
  }

  /** A whole pixel is written as a whole number. */
  private static Number pixels(double position) {
    return position == Math.rint(position) ? (Number) (int) position : (Number) (float) position;
  }
}
