package org.retigraph.pipeline.benchmark;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.report.tables.Summary;
import org.retigraph.pipeline.run.Pipeline;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.util.settings.Values;
import org.retigraph.testing.ReferenceData;

/**
 * Scores every real recording with default settings, and prints the table of
 * docs/reference/results.md. A change that wrecks one kind of stimulus shows here.
 */
public final class Accuracy {
  /** A recording, and the keys that say where it is and what is to be predicted. */
  private record Case(String name, String keys) {}

  private static final String SALAMANDER =
      "loop=true spikes=salamander/spikes113.mat spike-axes=cell,repeat,time features=salamander/";

  private static final List<Case> CASES =
      List.of(
          rates("Checkerboard", "checkerboard/coarse.npz", "30", ""),
          rates("Mouse checkerboard", "mouse/mouse.npz", "59.98", ""),
          new Case(
              "LGN",
              "target=rates movie=lgn/c2p3.mat:stim movie-axes=x,y,time spikes=lgn/c2p3.mat:counts"
                  + " rate=64.1"),
          new Case(
              "Bars",
              "target=rates movie=bars/complex_cell.npz:movie spikes=bars/complex_cell.npz:counts"
                  + " rate=100"),
          rates("Flicker", "flicker/flicker.npz", "30", ""),
          rates("Flicker, less its frozen segment", "flicker/flicker.npz", "30", "frozen"),
          rates("Flashes", "flashes/flashes.npz", "25/3", ""),
          rates("Wandering bar", "moving-bar/bar.npz", "60", "frozen"),
          gratings("Sine gratings", "sine"),
          gratings("Square gratings", "square"),
          new Case(
              "V1",
              "target=rates images=images/v1.npz:images spikes=images/v1.npz:counts"
                  + " spike-axes=repeat,image,cell protocol.groups=images/clips.csv"),
          new Case("Salamander, `sift3d`", SALAMANDER + "sift3d.npy"),
          new Case("Salamander, `slowfast`", SALAMANDER + "slowfast.npy"),
          new Case("Salamander, `soenet2`", SALAMANDER + "soenet2.npy"));

  private Accuracy() {}

  /**
   * Takes a file with arrays called movie and counts, and the prefix of a test's, if it has one.
   */
  private static Case rates(String name, String file, String hertz, String test) {
    String main = "target=rates movie=%1$s:movie spikes=%1$s:counts spike-axes=time,cell rate=%2$s";
    String frozen =
        " test-movie=%1$s:%3$s_movie test-spikes=%1$s:%3$s_counts test-spike-axes=repeat,time,cell";
    return new Case(name, (test.isEmpty() ? main : main + frozen).formatted(file, hertz, test));
  }

  private static Case gratings(String name, String kind) {
    return new Case(
        name,
        "target=rates movie=%1$s_movie spikes=%1$s_counts spike-axes=repeat,time,cell rate=60.43"
            .formatted("gratings/gratings.npz:" + kind));
  }

  /** The one optional argument is a pattern for the recordings' names, in any letter case. */
  public static void main(String[] args) {
    Pattern wanted = Pattern.compile(args.length > 0 ? args[0] : "", Pattern.CASE_INSENSITIVE);
    System.out.printf(
        "Retigraph at %s%n%n", System.getProperty("retigraph.commit", "an unknown commit"));
    System.out.println(
        "| Recording | `held_out` | Score | Correlation | Verdict | Cells predicted |");
    System.out.println("| --- | --- | --- | --- | --- | --- |");
    for (Case recording : CASES.stream().filter(own -> wanted.matcher(own.name).find()).toList()) {
      Results results = Pipeline.run(experiment(recording.keys));
      results.byStimulus().forEach(one -> System.out.println(row(recording.name, one)));
    }
  }

  /** Takes pairs such as {@code rate=30}, with spaces between and paths in the reference data. */
  static Experiment experiment(String pairs) {
    Map<String, String> keys = new LinkedHashMap<>();
    Arrays.stream(pairs.split(" "))
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> keys.put(pair[0], pair[1]));
    return Experiment.defaults(Workspace.standard().withCache(Cache.NONE))
        .with(keys, ReferenceData.file("data"));
  }

  private static String row(String name, Results results) {
    Evaluation all = results.targets().get(0).best();
    List<TargetResult> cells = results.targets().subList(1, results.targets().size());
    return Stream.of(
            results.stimulus().use() == Use.TEST ? "its frozen test" : name,
            "`" + Values.format(results.stimulus().heldOut().orElseThrow()) + "`",
            Summary.text(all.score().headline().interval()),
            all.score().measures().contains(Measure.CORRELATION)
                ? Summary.text(all.score().value(Measure.CORRELATION))
                : "",
            "`" + Values.format(all.verdict()) + "`",
            cells.isEmpty()
                ? ""
                : cells.stream().filter(cell -> cell.best().verdict().predicts()).count()
                    + " of "
                    + cells.size())
        .collect(Collectors.joining(" | ", "| ", " |"));
  }
}
