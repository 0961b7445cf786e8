package org.retigraph.spark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.DataException;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cli.MissingLibrary;

/** What a task does in an executor's process. */
final class Executor {
  private record Opened(Order order, Work work) {}

  /** Reading the inputs can take longer than a task, so they stay open until the next job. */
  private static @Nullable Opened opened;

  private Executor() {}

  static void run(Order order, Iterator<Ticket> tickets) {
    try {
      fill(order, tickets);
    } catch (InputException | DataException e) {
      // The cause may not be serialisable, and Spark would print a trace for the user's mistake.
      InputException bare =
          new InputException(MissingLibrary.advice(e).orElse(String.valueOf(e.getMessage())));
      bare.setStackTrace(new StackTraceElement[0]);
      throw bare;
    }
  }

  private static void fill(Order order, Iterator<Ticket> tickets) {
    Work work = open(order);
    Cache cache = Cache.in(Path.of(order.shipment().cache()));
    List<Integer> missing = new ArrayList<>();
    while (tickets.hasNext()) {
      Ticket ticket = tickets.next();
      if (ticket.position() >= work.count()
          || !work.key(ticket.position()).digest().equals(ticket.digest())) {
        throw new InputException(
            "An executor reads other inputs than the driver. Keep them on a file system that all"
                + " machines share, and leave them unchanged during a run.");
      }
      // An attempt that was lost with its machine may have done part of the task.
      if (!cache.holds(work.key(ticket.position()))) {
        missing.add(ticket.position());
      }
    }
    work.run(missing);
    if (!missing.stream().map(work::key).allMatch(cache::holds)) {
      throw new InputException(
          "An executor could not write to the cache in "
              + order.shipment().cache()
              + ". Check the free space, and the permissions of the user that Spark runs as.");
    }
  }

  private static synchronized Work open(Order order) {
    if (opened == null || !opened.order().equals(order)) {
      // Otherwise the driver would find nothing, and silently do all the work again.
      if (!Files.exists(Path.of(order.witness()))) {
        throw new InputException(
            "An executor does not see the driver's cache in "
                + order.shipment().cache()
                + ". Give --cache a folder that all machines share under the same path.");
      }
      Logging.silenceLibraries();
      // Frees the last job's features before the next are loaded.
      opened = null;
      int threads = (int) Math.ceil(SparkEnv.get().conf().getDouble("spark.task.cpus", 1));
      opened = new Opened(order, order.stage().open(order.shipment(), threads));
    }
    return opened.work();
  }
}
