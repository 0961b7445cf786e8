package org.retigraph.pipeline.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.tables.Summary;

/** Runs the benchmarks and prints each beside what it is to be compared with. */
public final class Benchmarks {
  /** Seconds that other programs took on one thread of a 2.6 GHz Xeon, at 43 GFLOP/s. */
  private static final Map<String, Map.Entry<String, Double>> OTHERS =
      Map.of(
          "Bglr.authorsCase", Map.entry("the thesis's code", 376.0),
          "Glmnn.warm large", Map.entry("Clarabel", 75.0),
          "Glmnn.cold large", Map.entry("Clarabel", 75.0),
          "Extractor.window sift3d", Map.entry("SIFT3D as the thesis ran it", 4.8),
          "Extractor.window soenet-thesis", Map.entry("SOE-Net on TensorFlow", 32.0));

  /** For a case of ours, the case that times another program on the same work. */
  private static final Map<String, String> PEERS =
      Map.of("Extractor.window slowfast", "Peer.slowfastStem");

  /** For each case with ten times the work, the case that it grew from. */
  private static final Map<String, String> SMALLER =
      Map.of(
          "Bglr.growth 30000x100",
          "Bglr.growth 3000x100",
          "Bglr.growth 3000x1000",
          "Bglr.growth 3000x100",
          "Rate.growth 200000x50",
          "Rate.growth 20000x50",
          "Rate.growth 20000x500",
          "Rate.growth 20000x50",
          "Scale.replays 216000",
          "Scale.replays 21600",
          "Scale.dog 20000",
          "Scale.dog 2000");

  private Benchmarks() {}

  /** The one optional argument is a pattern for the benchmarks' names. */
  public static void main(String[] args) throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(args.length > 0 ? args[0] : ".")
            .jvmArgsAppend("-XX:+UseSerialGC")
            .timeUnit(TimeUnit.SECONDS)
            .build();
    Map<String, Double> seconds = new LinkedHashMap<>();
    for (RunResult result : new Runner(options).run()) {
      seconds.put(name(result.getParams()), result.getPrimaryResult().getScore());
    }
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("benchmark", "seconds", "for comparison")));
    seconds.forEach(
        (name, ours) ->
            rows.add(List.of(name, Axis.number(ours, 2), comparison(name, ours, seconds))));
    System.out.printf(
        "%nRetigraph at %s on Java %s, %s%n%s",
        System.getProperty("retigraph.commit", "an unknown commit"),
        Runtime.version(),
        System.getProperty("os.arch"),
        Summary.align(rows));
  }

  private static String name(BenchmarkParams parameters) {
    String method =
        parameters
            .getBenchmark()
            .replace(Benchmarks.class.getPackageName() + ".", "")
            .replace("Benchmark", "");
    return method
        + parameters.getParamsKeys().stream()
            .map(key -> " " + parameters.getParam(key))
            .collect(Collectors.joining());
  }

  private static String comparison(String name, double ours, Map<String, Double> all) {
    if (PEERS.containsKey(name) && all.containsKey(PEERS.get(name))) {
      return PEERS.get(name)
          + ", in this run: "
          + Axis.number(all.get(PEERS.get(name)) / ours, 2)
          + " times as long";
    }
    if (OTHERS.containsKey(name)) {
      // A time from elsewhere gets no ratio, which would compare the machines as well.
      return "not timed here: %s took %s s on another machine"
          .formatted(OTHERS.get(name).getKey(), Axis.number(OTHERS.get(name).getValue(), 3));
    }
    if (SMALLER.containsKey(name) && all.containsKey(SMALLER.get(name))) {
      return Axis.number(ours / all.get(SMALLER.get(name)), 2) + " times " + SMALLER.get(name);
    }
    return name.equals("Scale.product")
        ? Axis.number(2 / ours, 2) + " GFLOP/s; the other machine had 43"
        : "";
  }
}
