package org.retigraph.pipeline.report.tables;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.run.Evaluation;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.util.Parallel;
import org.retigraph.pipeline.util.Progress;
import org.retigraph.pipeline.util.io.CsvFile;

/** Each draw's B as a {@code .npy} file, on the transformed features; its metric is B'B. */
public final class MetricFiles {
  private MetricFiles() {}

  private record Draw(FoldJob job, List<Object> row) {}

  /** The cache keeps scores, not metrics, so the draws are trained again, to the same result. */
  public static void write(List<SweepResult> all, Path folder) throws IOException {
    Files.createDirectories(folder);
    List<Draw> draws = new ArrayList<>();
    for (SweepResult result : all) {
      for (Evaluation model : result.results().evaluations()) {
        for (FoldJob job : model.entry().jobs(result.results().folds())) {
          if (!model.heldOut().isEmpty()
              && model.folds().get(job.fold().number()).importance().length > 0) {
            List<Object> row =
                new ArrayList<>(
                    List.of(
                        draws.size() + ".npy",
                        model.entry().problem().target(),
                        model.features(),
                        model.model(),
                        job.fold().number()));
            row.addAll(result.varied().values());
            draws.add(new Draw(job, row));
          }
        }
      }
    }
    Resources resources = all.get(0).results().resources();
    Progress.Task task = resources.progress().start("Writing metrics", draws.size());
    List<List<Object>> rows =
        Parallel.map(
            draws,
            FoldJob.affordable(resources.threads(), draws.stream().map(Draw::job)),
            draw -> {
              DMatrixRMaj b = draw.job().train().predictor().model().directions().orElseThrow();
              try (OutputStream out =
                  new BufferedOutputStream(
                      Files.newOutputStream(folder.resolve(draw.row().get(0).toString())))) {
                ModelFile.writeArray(b, out);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              task.advance(1);
              return draw.row();
            });
    try (CsvFile index =
        new CsvFile(
            folder.resolve("index.csv"),
            Stream.concat(
                    Stream.of("file", "target", "features", "model", "draw"),
                    Tables.variedColumns(all).stream())
                .toList())) {
      rows.forEach(index::row);
    }
  }
}
