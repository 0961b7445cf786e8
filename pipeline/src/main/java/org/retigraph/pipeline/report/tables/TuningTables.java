package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.pipeline.analysis.Angles;
import org.retigraph.pipeline.analysis.MeasuredTuning;
import org.retigraph.pipeline.input.spikes.TrialSpikes;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.util.io.CsvFile;

/** Measured tuning as files, as a table to read, and in words. */
public record TuningTables(MeasuredTuning tuning) {
  /** The p-value under which a cell is counted as tuned to direction. */
  public static final double LEVEL = 0.01;

  /** Writes {@code cells.csv} and {@code tuning.csv}. */
  public void write(Path folder) throws IOException {
    try (CsvFile cells =
            new CsvFile(
                folder.resolve("cells.csv"),
                "cell",
                "direction_index",
                "preferred_direction",
                "orientation_index",
                "direction_p",
                "quality_index",
                "quality_repeats");
        CsvFile curves =
            new CsvFile(
                folder.resolve("tuning.csv"), "cell", "value", "rate", "rate_low", "rate_high")) {
      for (MeasuredTuning.Cell cell : tuning.cells()) {
        cells.row(
            cell.id(),
            cell.directionIndex(),
            cell.preferredDirection(),
            cell.orientationIndex(),
            cell.directionP(),
            cell.qualityIndex(),
            cell.qualityRepeats());
        for (int value = 0; value < cell.rates().size(); value++) {
          Interval rate = cell.rates().get(value);
          curves.row(cell.id(), value(value), rate.value(), rate.low(), rate.high());
        }
      }
    }
  }

  /** One of the condition's values for a spreadsheet, where -45 is a number and not a formula. */
  public Object value(int value) {
    String text = tuning.spikes().values().get(value);
    return Double.isNaN(MeasuredTuning.number(text))
        ? text
        : CsvFile.numberOrText(text.replace(',', '.'));
  }

  /** A row for each cell. Indices that the condition cannot have are left out. */
  public List<Column> columns() {
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.words("cell", tuning.cells().stream().map(MeasuredTuning.Cell::id)),
                Column.words(
                    "best " + tuning.spikes().column(),
                    tuning.cells().stream()
                        .map(
                            cell ->
                                best(cell).map(tuning.spikes().values()::get).orElse(Column.NONE))),
                column(
                    "spikes a second there",
                    cell ->
                        best(cell).map(value -> cell.rates().get(value).value()).orElse(Double.NaN),
                    1)));
    if (tuning.angles().filter(Angles::coverDirections).isPresent()) {
      columns.add(column("direction index", MeasuredTuning.Cell::directionIndex, 3));
      columns.add(column("preferred direction", MeasuredTuning.Cell::preferredDirection, 0));
      columns.add(column("p", MeasuredTuning.Cell::directionP, 4));
    }
    if (tuning.angles().filter(Angles::coverOrientations).isPresent()) {
      columns.add(column("orientation index", MeasuredTuning.Cell::orientationIndex, 3));
    }
    columns.add(column("quality index", MeasuredTuning.Cell::qualityIndex, 3));
    return columns;
  }

  /** The same as a header and rows of text. */
  public List<List<String>> rows() {
    return Column.rows(columns());
  }

  private Column column(String heading, ToDoubleFunction<MeasuredTuning.Cell> value, int decimals) {
    return Column.numbers(
        heading, tuning.cells().stream().mapToDouble(value), own -> text(own, decimals));
  }

  private static Optional<Integer> best(MeasuredTuning.Cell cell) {
    return IntStream.range(0, cell.rates().size())
        .boxed()
        .filter(value -> cell.rates().get(value).value() > 0)
        .max(Comparator.comparingDouble(value -> cell.rates().get(value).value()));
  }

  /** The answer in brief. */
  public String sentence() {
    List<MeasuredTuning.Cell> cells = tuning.cells();
    long tested = cells.stream().filter(cell -> !Double.isNaN(cell.directionP())).count();
    if (tested == 0) {
      return "Each cell's firing rate was measured by "
          + tuning.spikes().column()
          + (tuning.angles().isPresent()
              ? "."
              : ". That is not the name of an angle, so there are no indices of direction.");
    }
    return String.format(
        Locale.ROOT,
        "Cells that are tuned to direction at p < %s: %d of %d, where chance would give %.1f.",
        LEVEL,
        cells.stream().filter(cell -> cell.directionP() < LEVEL).count(),
        tested,
        LEVEL * tested);
  }

  /** What was read, given a phrase for each thing that was left out. */
  public List<String> overview(List<String> leftOut) {
    TrialSpikes spikes = tuning.spikes();
    DoubleSummaryStatistics lengths =
        spikes.trials().stream().mapToDouble(TrialSpikes.Trial::length).summaryStatistics();
    String shortest = text(lengths.getMin(), 2);
    String longest = text(lengths.getMax(), 2);
    List<String> left = new ArrayList<>(leftOut);
    long missing = spikes.trials().stream().mapToLong(own -> own.missing().cardinality()).sum();
    if (missing > 0) {
      left.add(missing + " of the cells' trials, in which they were not observed");
    }
    return List.of(
        String.format(
            Locale.ROOT,
            "Read: %s in %s of %s s, at %s of %s.",
            counted(spikes.cells().size(), "cell"),
            counted(spikes.trials().size(), "trial"),
            shortest.equals(longest) ? shortest : shortest + " to " + longest,
            counted(spikes.values().size(), "value"),
            spikes.column()),
        "Left out: " + (left.isEmpty() ? "nothing" : String.join("; ", left)) + ".");
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String text(double value, int decimals) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }
}
