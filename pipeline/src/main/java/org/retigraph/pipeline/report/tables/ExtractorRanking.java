package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.pipeline.analysis.Smoothness;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.run.Compared;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.util.io.CsvFile;

/**
 * Feature sets by how smooth the response is on their graphs, the smoothest first.
 *
 * @param varied the keys that were varied
 */
public record ExtractorRanking(List<Entry> entries, List<String> varied, Resources resources) {
  /**
   * One feature set.
   *
   * @param varied the values of those varied keys that bear on it
   */
  public record Entry(Compared.Features features, Map<String, String> varied) {
    public Smoothness smoothness() {
      return features.smoothness().mean();
    }

    /** Names it in a sentence. */
    public String title() {
      return features.info().name()
          + varied.entrySet().stream()
              .map(key -> ", " + key.getKey() + "=" + key.getValue())
              .collect(Collectors.joining());
    }

    private double milliseconds() {
      return 1000 * features.secondsPerFrame().orElse(Double.NaN);
    }
  }

  /**
   * Ranks the feature sets of some experiments. One that a varied key leaves as it is, is listed
   * once.
   *
   * @param varied for each experiment, the values of the varied keys
   */
  public static ExtractorRanking of(List<Compared> all, List<Map<String, String>> varied) {
    Map<List<Object>, Entry> distinct = new LinkedHashMap<>();
    for (int k = 0; k < all.size(); k++) {
      Map<String, String> values = varied.get(k);
      for (Compared.Features features : all.get(k).featureSets()) {
        distinct
            .computeIfAbsent(
                List.of(features.info().name(), features.fingerprint(), features.smoothness()),
                unused -> new Entry(features, new LinkedHashMap<>(values)))
            .varied()
            .entrySet()
            .retainAll(values.entrySet());
      }
    }
    return new ExtractorRanking(
        distinct.values().stream()
            // NaN is the largest of all doubles, so it comes last.
            .sorted(Comparator.comparingDouble(entry -> -entry.smoothness().value()))
            .toList(),
        List.copyOf(varied.get(0).keySet()),
        all.get(0).resources());
  }

  /** The answer. */
  public String sentence() {
    Entry best = entries.get(0);
    List<String> clear =
        entries.stream()
            .filter(entry -> entry.smoothness().beatsShifts())
            .map(Entry::title)
            .toList();
    if (clear.isEmpty()) {
      return "On no graph is the response smoother than all its shifted copies, so the order means"
          + " little. Check the spikes' alignment, or score a model with 'retigraph run'.";
    }
    return "The response is smoothest on the graph of "
        + best.title()
        + ", at "
        + Summary.text(best.smoothness().value())
        + entries.stream()
            .skip(1)
            .findFirst()
            .map(
                next ->
                    " against " + Summary.text(next.smoothness().value()) + " for " + next.title())
            .orElse("")
        + (best.smoothness().beatsShifts()
            ? ". That is above all its shifted copies, which show chance."
            : ". But its shifted copies reach that too, so it may be chance, unlike that of "
                + clear.get(0)
                + ".")
        + " No model was trained"
        + (entries.size() > 1 ? " and the lead is not tested" : "")
        + ", so confirm this with 'retigraph run'.";
  }

  /** As text, under a header. */
  public List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "rank",
            "features",
            "smoothness",
            "shifted",
            "highest shifted",
            "values",
            "window",
            "CPU ms a frame"));
    for (Entry entry : entries) {
      FeatureInfo info = entry.features().info();
      rows.add(
          List.of(
              Integer.toString(rows.size()),
              entry.title(),
              Summary.text(entry.smoothness().value()),
              Summary.text(entry.smoothness().shifted()),
              Summary.text(entry.smoothness().highestShifted()),
              Integer.toString(info.layout().size()),
              Integer.toString(info.window()),
              Double.isNaN(entry.milliseconds()) ? "" : Axis.number(entry.milliseconds(), 2)));
    }
    return rows;
  }

  /** Writes {@code ranking.csv}, and each target's figures to {@code smoothness.csv}. */
  public void write(Path folder) throws IOException {
    try (CsvFile ranking =
            open(
                folder.resolve("ranking.csv"),
                "rank,features,smoothness,shifted,highest_shifted,values,window,cpu_ms_per_frame");
        CsvFile targets =
            open(
                folder.resolve("smoothness.csv"),
                "target,features,smoothness,shifted,highest_shifted")) {
      for (int k = 0; k < entries.size(); k++) {
        Entry entry = entries.get(k);
        FeatureInfo info = entry.features().info();
        ranking.row(
            cells(
                k + 1,
                entry,
                entry.smoothness(),
                info.layout().size(),
                info.window(),
                entry.milliseconds()));
        entry
            .features()
            .smoothness()
            .byTarget()
            .forEach((target, own) -> targets.row(cells(target, entry, own)));
      }
    }
  }

  private CsvFile open(Path file, String columns) throws IOException {
    return new CsvFile(
        file,
        Stream.concat(Stream.of(columns.split(",")), varied.stream().map(Tables::variedColumn))
            .toList());
  }

  private List<Object> cells(Object first, Entry entry, Smoothness smoothness, Object... more) {
    List<Object> cells =
        new ArrayList<>(
            Tables.rounded(
                first,
                entry.features().info().name(),
                smoothness.value(),
                smoothness.shifted(),
                smoothness.highestShifted()));
    cells.addAll(Tables.rounded(more));
    varied.forEach(key -> cells.add(CsvFile.numberOrText(entry.varied().getOrDefault(key, ""))));
    return cells;
  }
}
