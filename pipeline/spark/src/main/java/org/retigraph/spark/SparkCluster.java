package org.retigraph.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.util.Progress;

/**
 * Finds the units of work that the cache lacks, and has Spark's executors put them there. It
 * connects on first use, so a run with nothing to do asks for no cores.
 */
final class SparkCluster implements Cluster, AutoCloseable {
  private static final int DEFAULT_EXTRACTION_TASKS = 64;

  private final SparkConf conf =
      new SparkConf()
          .setIfMissing("spark.log.level", "WARN")
          // In the C locale, Java 17 cannot open a file whose name is not ASCII.
          .setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8")
          // Unless told otherwise, DJL probes the network and sends telemetry as it starts.
          .setExecutorEnv("DJL_OFFLINE", "true")
          .setExecutorEnv("OPT_OUT_TRACKING", "true");

  private @Nullable JavaSparkContext context;

  /** Each task decodes all frames before its own, so there are few tasks with long runs. */
  @Override
  public void extract(Experiment experiment, Stream<Cache.Key<?>> chunks) {
    // Spark's own default counts only the executors that have already registered.
    int tasks = conf.getInt("spark.default.parallelism", DEFAULT_EXTRACTION_TASKS);
    fill(Stage.EXTRACT, List.of(experiment), chunks.toList(), tasks);
  }

  @Override
  public void fit(List<Experiment> experiments, Stream<Cache.Key<?>> fits) {
    fill(Stage.FIT, experiments, fits.toList(), Integer.MAX_VALUE);
  }

  private void fill(
      Stage stage, List<Experiment> experiments, List<Cache.Key<?>> units, int mostTasks) {
    Workspace workspace = experiments.get(0).workspace();
    Shipment shipment = Shipment.of(stage, experiments);
    List<Ticket> tickets = missing(units, workspace.cache());
    if (tickets.isEmpty()) {
      return;
    }
    try {
      Files.createDirectories(Path.of(shipment.cache()));
      Path witness = Files.createFile(Path.of(shipment.witness()));
      try {
        run(shipment, tickets, Math.min(mostTasks, tickets.size()), workspace.progress());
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

  /** Cuts the tickets into contiguous runs, one for each task, and waits until all are done. */
  private void run(Shipment shipment, List<Ticket> tickets, int tasks, Progress progress) {
    if (context == null) {
      context = connect();
    }
    Broadcast<Shipment> shared = context.broadcast(shipment);
    TaskCounter counter = new TaskCounter(progress.start(shipment.stage().label(), tasks), tasks);
    context.sc().addSparkListener(counter);
    try {
      context
          .parallelize(tickets, tasks)
          .foreachPartition(own -> Executor.run(shared.value(), own));
      counter.finish();
    } catch (Exception e) { // Scala throws the checked SparkException without declaring it.
      throw explained(e);
    } finally {
      context.sc().removeSparkListener(counter);
    }
    shared.destroy();
  }

  private JavaSparkContext connect() {
    // Its executor would load Retigraph, and so each native library, a second time in this process.
    if (conf.get("spark.master").matches("local(\\[.*)?")) {
      throw new InputException(
          "Spark's local master cannot run Retigraph. Give --master a cluster, or use the plain"
              + " retigraph command, which runs on all local cores.");
    }
    try {
      return new JavaSparkContext(conf);
    } catch (Exception e) {
      throw new InputException(
          "Spark could not start ("
              + firstLine(e)
              + "). Check that the master is running, and the options of spark-submit.",
          e);
    }
  }

  private static String firstLine(Exception failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** A task's own failure is passed on as if it had happened here. */
  private static RuntimeException explained(Exception failure) {
    if (!(failure instanceof SparkException)) {
      return failure instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(failure);
    }
    if (failure.getCause() instanceof LinkageError error) {
      throw error;
    }
    if (failure.getCause() instanceof RuntimeException cause) {
      return cause;
    }
    return new InputException(
        "Spark gave up ("
            + firstLine(failure)
            + "). Look at the executors' logs; they may need more --executor-memory. Finished work"
            + " is in the cache.",
        failure);
  }

  @Override
  public void close() {
    if (context != null) {
      context.close();
    }
  }
}
