package org.retigraph.spark;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Progress;

/**
 * The connection to Spark. It opens on first use, so a run with nothing to do asks for no cores.
 */
final class Driver implements AutoCloseable {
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

  /** Not Spark's own default, which counts only the executors that have already registered. */
  int extractionTasks() {
    return conf.getInt("spark.default.parallelism", DEFAULT_EXTRACTION_TASKS);
  }

  /** Cuts the tickets into contiguous runs, one for each task, and waits until all are done. */
  void run(Order order, List<Ticket> tickets, int tasks, Progress progress) {
    if (context == null) {
      context = connect();
    }
    Broadcast<Order> shared = context.broadcast(order);
    TaskCounter counter = new TaskCounter(progress.start(order.stage().label(), tasks), tasks);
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
