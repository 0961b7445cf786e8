package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * Spike times as a table with a row for each spike. An empty time lists a cell that never fired.
 */
final class SpikeTable {
  private static final List<String> CELL =
      List.of("cell", "neuron", "cluster", "unit", "spikecluster", "channel");
  private static final List<String> SITE =
      List.of("channel", "chan", "ch", "electrode", "tetrode", "shank", "probe");
  private static final List<String> REPEAT =
      List.of("repeat", "trial", "repetition", "rep", "sweep", "presentation");
  private static final List<String> STIMULUS = List.of("stimulus", "stim", "condition", "movie");
  private static final int MOST_TRAINS = 1 << 24;

  private final Source source;
  private final TextTable table;
  private final Optional<Boolean> unitsByChannel;

  SpikeTable(Source source, TextTable table, SpikeSettings settings) {
    this.source = source;
    this.table = table;
    unitsByChannel = settings.unitsByChannel();
  }

  /** Empty if the columns are not those of a row for each spike. */
  Optional<SpikeTimes> read(RunLog log) {
    return TimeColumn.find(table, source).flatMap(time -> read(time, log));
  }

  private Optional<SpikeTimes> read(TimeColumn time, RunLog log) {
    OptionalInt cellColumn = column(CELL);
    OptionalInt repeatColumn = column(REPEAT);
    List<Integer> sites =
        SITE.stream()
            .flatMapToInt(name -> column(List.of(name)).stream())
            .filter(c -> c != cellColumn.orElse(-1))
            .boxed()
            .toList();
    List<String> unused =
        IntStream.range(0, table.header().size())
            .filter(
                c ->
                    c != time.index() && c != cellColumn.orElse(-1) && c != repeatColumn.orElse(-1))
            .filter(
                c -> cellColumn.isEmpty() || !unitsByChannel.orElse(false) || !sites.contains(c))
            .mapToObj(table.header()::get)
            .toList();
    if ((cellColumn.isEmpty() && !unused.isEmpty())
        || column(List.of("count", "spikecount", "spike", "nspike")).isPresent()) {
      return Optional.empty();
    }
    if (!unused.isEmpty()) {
      log.note(
          "The columns "
              + unused
              + " of "
              + source
              + " were not used: rows were pooled whatever these say. If one numbers the repeats,"
              + " call it repeat.");
    }
    requireOneStimulus();
    long blank =
        IntStream.range(0, table.rowCount())
            .filter(row -> table.text(row, time.index()).isEmpty())
            .count();
    if (blank > 0) {
      log.note("Rows of " + source + " that have no time, and so are no spike: " + blank + ".");
    }
    IdColumn cells = cells(IdColumn.read(table, cellColumn, source), sites);
    IdColumn repeats = IdColumn.read(table, repeatColumn, source);
    if (repeats.skipsNumbers()) {
      log.note(
          "The repeats in "
              + source
              + " are not numbered consecutively; only the "
              + repeats.ids().size()
              + " that it names were used. A row with an empty time adds a silent one.");
    }
    return Optional.of(
        new SpikeTimes(
            cells.ids(), trains(time.index(), repeats, cells), time.unit(), Optional.empty()));
  }

  /**
   * Some sorters number units anew on each channel; others name the channel of each spike's peak.
   */
  private IdColumn cells(IdColumn units, List<Integer> sites) {
    IdColumn cells = units;
    for (int site : unitsByChannel.orElse(true) ? sites : List.<Integer>of()) {
      if (unitsByChannel.isPresent()) {
        cells = cells.within(IdColumn.read(table, OptionalInt.of(site), source));
      } else {
        requireOneSiteEach(units, site);
      }
    }
    return cells;
  }

  private void requireOneSiteEach(IdColumn units, int site) {
    String[] siteOf = new String[units.ids().size()];
    for (int row = 0; row < table.rowCount(); row++) {
      String here = table.text(row, site);
      int unit = units.ofRow()[row];
      if (siteOf[unit] == null || siteOf[unit].isEmpty()) {
        siteOf[unit] = here;
      } else if (!here.isEmpty() && !here.equals(siteOf[unit])) {
        throw new InputException(
            source
                + " has the cell "
                + units.idAt(row)
                + " under "
                + table.header().get(site)
                + " "
                + siteOf[unit]
                + " and "
                + here
                + ". Set spikes.units-by-channel=true if these are different cells, or false if"
                + " they are one; with true, remove any column that only says where a spike"
                + " peaked.");
      }
    }
  }

  private void requireOneStimulus() {
    column(STIMULUS)
        .ifPresent(
            column -> {
              List<String> shown =
                  IntStream.range(0, table.rowCount())
                      .mapToObj(row -> table.text(row, column))
                      .filter(text -> !text.isEmpty())
                      .distinct()
                      .toList();
              if (shown.size() > 1) {
                throw new InputException(
                    source
                        + " has several values of "
                        + table.header().get(column)
                        + " ("
                        + Silences.some(shown)
                        + "), whose spikes would be added up. Keep the rows of one, or remove the"
                        + " column if they are parts of one movie.");
              }
            });
  }

  boolean hasSeveralColumns() {
    return table.header().size() > 1;
  }

  InputException notSpikes() {
    return new InputException(
        source
            + " has the columns "
            + table.header().stream().limit(12).toList()
            + ". Give one row for each spike, with the columns cell, time and perhaps repeat; for"
            + " counts, give only counts, and --spike-axes.");
  }

  private OptionalInt column(List<String> names) {
    return table.column(
        names.stream()
            .flatMap(
                name ->
                    table.header().stream()
                        .filter(
                            heading ->
                                TimeColumn.letters(heading)
                                    .matches(name + "(s|ids?|index|idx|no|number|name)?")))
            .toArray(String[]::new));
  }

  private double[][][] trains(int time, IdColumn repeats, IdColumn cells) {
    if ((long) repeats.ids().size() * cells.ids().size() > MOST_TRAINS) {
      throw new InputException(
          source
              + " names "
              + cells.ids().size()
              + " cells and "
              + repeats.ids().size()
              + " repeats, more than "
              + MOST_TRAINS
              + " pairs. Check its header.");
    }
    int[][] left = new int[repeats.ids().size()][cells.ids().size()];
    IntPredicate fired = row -> !table.text(row, time).isEmpty();
    IntStream.range(0, table.rowCount())
        .filter(fired)
        .forEach(row -> left[repeats.ofRow()[row]][cells.ofRow()[row]]++);
    double[][][] times =
        Arrays.stream(left)
            .map(repeat -> Arrays.stream(repeat).mapToObj(double[]::new).toArray(double[][]::new))
            .toArray(double[][][]::new);
    for (int row = 0; row < table.rowCount(); row++) {
      if (fired.test(row)) {
        double[] train = times[repeats.ofRow()[row]][cells.ofRow()[row]];
        train[train.length - left[repeats.ofRow()[row]][cells.ofRow()[row]]--] =
            table.number(row, time);
      }
    }
    return times;
  }
}
