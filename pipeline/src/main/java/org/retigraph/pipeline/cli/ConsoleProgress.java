package org.retigraph.pipeline.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.retigraph.pipeline.util.Progress;

/** Shows the share done and the time left: on one line of a terminal, or now and then in a log. */
record ConsoleProgress(PrintWriter out, PrintWriter err, boolean terminal) implements Progress {
  /** It is part of the result, so it goes where that does. */
  @Override
  public void read(List<String> lines) {
    lines.forEach(out::println);
    out.println();
    out.flush();
  }

  @Override
  public Task start(String label, long total) {
    long start = System.nanoTime();
    double pause = terminal ? 0.2 : 15;
    if (total > 0) {
      show(label + "...", false);
    }
    return new Task() {
      private double done;
      private double shown;

      @Override
      public synchronized void advance(double units) {
        done += units;
        double seconds = (System.nanoTime() - start) / 1e9;
        if (Math.abs(done - total) < 1e-6) {
          show(label + ": done in " + duration(seconds), true);
        } else if (done > 0 && done < total && seconds - shown >= pause) {
          shown = seconds;
          show(
              label
                  + ": "
                  + (int) (100 * done / total)
                  + " % done, about "
                  + duration(seconds * (total - done) / done)
                  + " left",
              false);
        }
      }
    };
  }

  private void show(String text, boolean last) {
    err.print(terminal ? String.format("\r%-78s%s", text, last ? "\n" : "\r") : text + "\n");
    err.flush();
  }

  private static String duration(double seconds) {
    if (seconds < 90) {
      return String.format(Locale.ROOT, seconds < 10 ? "%.1f s" : "%.0f s", seconds);
    }
    return seconds < 5400
        ? Math.round(seconds / 60) + " min"
        : String.format(Locale.ROOT, "%.1f h", seconds / 3600);
  }
}
