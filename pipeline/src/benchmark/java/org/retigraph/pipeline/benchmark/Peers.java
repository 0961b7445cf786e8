package org.retigraph.pipeline.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.model.trains.Rung;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Plan;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.testing.ReferenceData;

/**
 * Fits one model with default settings beside another program's, with both scored on the same
 * frames. The times are the process's CPU time for training and predicting, with the compiling that
 * Java and JAX do on the way, and without reading the files.
 */
public final class Peers {
  private static final String CHECKERBOARD =
      "target=rates movie=checkerboard/coarse.npz:movie spikes=checkerboard/coarse.npz:counts"
          + " spike-axes=time,cell rate=30";

  /**
   * A recording's last fold, and the script that does the same work.
   *
   * @param cells those that are scored, as the script takes them; empty for all
   * @param input the script's, in the reference data
   */
  private record Case(
      String peer, String work, String keys, String cells, String script, String input) {}

  private static final List<Case> CASES =
      List.of(
          new Case(
              "open-retina",
              "Checkerboard, last fifth",
              CHECKERBOARD,
              "",
              "fit_openretina.py",
              "checkerboard/coarse.npz"),
          new Case(
              "RFEst",
              "The same for six cells; Retigraph's time is for all 177",
              CHECKERBOARD,
              "10,30,50,63,100,150",
              "fit_rfest.py",
              "checkerboard/coarse.npz"),
          new Case(
              "NeMoS",
              "Wandering bar, frozen test, with history and coupling",
              "target=spike-trains movie=moving-bar/bar.npz:movie spikes=moving-bar/spikes.npz"
                  + " rate=60 test-movie=moving-bar/bar.npz:frozen_movie"
                  + " test-spikes=moving-bar/frozen_spikes.npz",
              "",
              "fit_nemos.py",
              "moving-bar"));

  /** For NumPy and PyTorch. JAX keeps its threads: held to one, NeMoS takes over 20 GB. */
  private static final Map<String, String> ONE_THREAD =
      Map.of("OMP_NUM_THREADS", "1", "OPENBLAS_NUM_THREADS", "1");

  private record Outcome(double bits, double seconds) {}

  private Peers() {}

  /** The one optional argument is a pattern for the peers' names, in any letter case. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Pattern wanted = Pattern.compile(args.length > 0 ? args[0] : "", Pattern.CASE_INSENSITIVE);
    System.out.printf(
        "Retigraph at %s%n%n", System.getProperty("retigraph.commit", "an unknown commit"));
    System.out.println(
        "| Work | Peer | Its bits a spike | Ours | Its CPU seconds | Ours | Ratio"
            + " | Ours once Java has compiled | Ratio |");
    System.out.println("| --- ".repeat(9) + "|");
    for (Case work : CASES.stream().filter(own -> wanted.matcher(own.peer).find()).toList()) {
      Outcome ours = ours(work);
      double again = ours(work).seconds;
      Outcome theirs = theirs(work);
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.3f | %.3f | %.0f | %.1f | %.0f | %.1f | %.0f |%n",
          work.work,
          work.peer,
          theirs.bits,
          ours.bits,
          theirs.seconds,
          ours.seconds,
          theirs.seconds / ours.seconds,
          again,
          theirs.seconds / again);
    }
  }

  private static Outcome ours(Case work) {
    Experiment experiment = Accuracy.experiment(work.keys);
    List<Job> jobs =
        Plan.jobs(Pipeline.plan(List.of(experiment), experiment.workspace().resources()));
    Job job = jobs.get(jobs.size() - 1);
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long start = system.getProcessCpuTime();
    FoldResult fit = job.fit(new SharedWork(), share -> {}, experiment.workspace().resources());
    double seconds = (system.getProcessCpuTime() - start) / 1e9;
    int[] cells =
        work.cells.isEmpty()
            ? Rows.all(job.response().outputs())
            : Arrays.stream(work.cells.split(",")).mapToInt(Integer::parseInt).toArray();
    return new Outcome(bitsPerSpike(fit, cells), seconds);
  }

  /** Over the training frames' mean rates, as {@code scoring.py} has it for the peers. */
  private static double bitsPerSpike(FoldResult fit, int[] cells) {
    int[] train = fit.job().fold().train();
    int[] test = fit.job().fold().tests().get(0);
    double bits = 0;
    double spikes = 0;
    for (int cell : cells) {
      SpikeRaster.Totals totals = fit.job().scored().spikes().totals(cell, trial -> true);
      double mean = Arrays.stream(Rows.pick(totals.means(), train)).average().orElseThrow();
      double[] rates = fit.predictions().of(0, cell);
      for (int i = 0; i < test.length; i++) {
        bits +=
            PoissonGain.bits(totals.spikes()[test[i]], totals.trials()[test[i]], rates[i], mean);
        spikes += totals.spikes()[test[i]];
      }
      bits += Arrays.stream(fit.gain(Rung.COUPLING, 0, cell)).sum();
    }
    return bits / spikes;
  }

  /** uv installs the versions that a script names into an environment in its own cache. */
  private static Outcome theirs(Case work) throws IOException, InterruptedException {
    Path script =
        Path.of(System.getProperty("retigraph.root"), "pipeline/src/benchmark/python", work.script);
    List<String> command = new ArrayList<>(List.of("uv", "run", "--quiet", "--script"));
    command.addAll(List.of(script.toString(), ReferenceData.file("data/" + work.input).toString()));
    if (!work.cells.isEmpty()) {
      command.add(work.cells);
    }
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(ONE_THREAD);
    Process process = builder.start();
    String[] words =
        new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
            .strip()
            .split("\\s+", -1);
    if (process.waitFor() != 0) {
      throw new IOException(work.script + " failed");
    }
    return new Outcome(
        Double.parseDouble(words[words.length - 2]), Double.parseDouble(words[words.length - 1]));
  }
}
