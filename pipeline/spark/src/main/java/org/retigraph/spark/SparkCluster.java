package org.retigraph.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;

/** Finds the units of work that the cache lacks, and has Spark's executors put them there. */
final class SparkCluster implements Cluster {
  private final Driver driver;

  SparkCluster(Driver driver) {
    this.driver = driver;
  }

  /** Each task decodes all frames before its own, so there are few tasks with long runs. */
  @Override
  public void extract(Experiment experiment, Stream<Cache.Key<?>> chunks) {
    fill(Stage.EXTRACT, List.of(experiment), chunks.toList(), driver.extractionTasks());
  }

  @Override
  public void fit(List<Experiment> experiments, Stream<Cache.Key<?>> fits) {
    fill(Stage.FIT, experiments, fits.toList(), Integer.MAX_VALUE);
  }

  private void fill(
      Stage stage, List<Experiment> experiments, List<Cache.Key<?>> units, int mostTasks) {
    Workspace workspace = experiments.get(0).workspace();
    Shipment shipment = Shipment.of(experiments);
    List<Ticket> tickets = missing(units, workspace.cache());
    if (tickets.isEmpty()) {
      return;
    }
    try {
      Path witness =
          Files.createFile(
              Files.createDirectories(Path.of(shipment.cache()))
                  .resolve(".spark-" + UUID.randomUUID()));
      try {
        driver.run(
            new Order(stage, shipment, witness.toString()),
            tickets,
            Math.min(mostTasks, tickets.size()),
            workspace.progress());
      } finally {
        Files.deleteIfExists(witness);
      }
    } catch (IOException e) {
      throw new InputException(
          "The cache in "
              + shipment.cache()
              + " cannot be written ("
              + e
              + "). Give --cache a folder that all machines can write.",
          e);
    }
  }

  /** Experiments of a sweep can share units; those are done once. */
  private static List<Ticket> missing(List<Cache.Key<?>> units, Cache cache) {
    Set<String> seen = new HashSet<>();
    List<Ticket> tickets = new ArrayList<>();
    for (int position = 0; position < units.size(); position++) {
      Cache.Key<?> key = units.get(position);
      if (seen.add(key.digest()) && !cache.holds(key)) {
        tickets.add(new Ticket(position, key.digest()));
      }
    }
    return tickets;
  }
}
