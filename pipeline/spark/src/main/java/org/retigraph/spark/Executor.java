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
  private record Opened(Shipment shipment, Stage.Work work) {}

  /** Reading the inputs can take longer than a task, so they stay open until the next job. */
  private static @Nullable Opened opened;

  private Executor() {}

  static void run(Shipment shipment, Iterator<Ticket> tickets) {
    try {
      fill(shipment, tickets);
    } catch (InputException | DataException e) {
      // The cause may not be serialisable, and Spark would print a trace for the user's mistake.
      InputException bare =
          new InputException(MissingLibrary.advice(e).orElse(String.valueOf(e.getMessage())));
      bare.setStackTrace(new StackTraceElement[0]);
      throw bare;
    }
  }

  private static void fill(Shipment shipment, Iterator<Ticket> tickets) {
    Stage.Work work = open(shipment);
    Cache cache = Cache.in(Path.of(shipment.cache()));
    List<Integer> missing = new ArrayList<>();
    while (tickets.hasNext()) {
      Ticket ticket = tickets.next();
      if (ticket.position() >= work.keys().size()
          || !work.keys().get(ticket.position()).digest().equals(ticket.digest())) {
        throw new InputException(
            "An executor reads other inputs than the driver. Keep them on a file system that all"
                + " machines share, and leave them unchanged during a run.");
      }
      // An attempt that was lost with its machine may have done part of the task.
      if (!cache.holds(work.keys().get(ticket.position()))) {
        missing.add(ticket.position());
      }
    }
    work.run().accept(missing);
    if (!missing.stream().map(work.keys()::get).allMatch(cache::holds)) {
      throw new InputException(
          "An executor could not write to the cache in "
              + shipment.cache()
              + ". Check the free space, and the permissions of the user that Spark runs as.");
    }
  }

  private static synchronized Stage.Work open(Shipment shipment) {
    if (opened == null || !opened.shipment().equals(shipment)) {
      // Otherwise the driver would find nothing, and silently do all the work again.
      if (!Files.exists(Path.of(shipment.witness()))) {
        throw new InputException(
            "An executor does not see the driver's cache in "
                + shipment.cache()
                + ". Give --cache a folder that all machines share under the same path.");
      }
      Logging.silenceLibraries();
      // Frees the last job's features before the next are loaded.
      opened = null;
      int threads = (int) Math.ceil(SparkEnv.get().conf().getDouble("spark.task.cpus", 1));
      opened = new Opened(shipment, shipment.unpack(threads));
    }
    return opened.work();
  }
}
