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
import org.retigraph.model.data.SharedWork;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.saved.ModelFile;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.TrainingScheduler;
import org.retigraph.pipeline.util.io.CsvFile;

/** Each draw's B as a {@code .npy} file, on the transformed features; its metric is B'B. */
public final class MetricFiles {
  private MetricFiles() {}

  /** The cache keeps scores, not metrics, so the draws are trained again, to the same result. */
  public static void write(List<SweepResult> all, Path folder) throws IOException {
    Files.createDirectories(folder);
    Resources resources = all.get(0).results().resources();
    TrainingScheduler scheduler = new TrainingScheduler(resources);
    List<List<Object>> rows = new ArrayList<>();
    for (SweepResult result : all) {
      for (Evaluation model : result.results().evaluations()) {
        for (Job job : model.heldOut().isEmpty() ? List.<Job>of() : model.combination().jobs()) {
          if (model.trainings().get(job.number()).importance().length > 0) {
            String file = rows.size() + ".npy";
            String target = model.combination().target().name();
            List<Object> row =
                new ArrayList<>(
                    List.of(file, target, model.features(), model.model(), job.number()));
            row.addAll(result.varied().values());
            rows.add(row);
            scheduler.add(job.bytes(), () -> write(job, folder.resolve(file), resources));
          }
        }
      }
    }
    scheduler.run("Writing metrics");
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

  private static Path write(Job job, Path file, Resources resources) {
    Predictor model =
        job.chain().trainingSet(job).train(new SharedWork(), share -> {}, resources).predictor();
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      ModelFile.writeArray(model.directions().orElseThrow(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }
}
