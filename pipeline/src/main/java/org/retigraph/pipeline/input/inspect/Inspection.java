package org.retigraph.pipeline.input.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.NwbSeries;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.spikes.SpikeInspection;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.TrialInspection;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Says what a file holds, how it would be read, and with which options. */
public final class Inspection {
  /** In a container, so many of the longest variables get options of their own. */
  private static final int MOST_ADVISED = 6;

  /** A longer list is a raw signal, and is not read just to find that out. */
  private static final long MOST_SURVEYED = 50_000_000;

  private final Source source;
  private final SpikeSettings settings;
  private final RunLog log;
  private final List<String> lines = new ArrayList<>();
  private final List<Advice> advice = new ArrayList<>();

  private Inspection(Source source, SpikeSettings settings, RunLog log) {
    this.source = source;
    this.settings = settings;
    this.log = log;
  }

  /** The lines of the account. Each of the last ones is a way to read the file. */
  public static List<String> of(Source source, SpikeSettings settings, RunLog log) {
    Inspection inspection = new Inspection(source, settings, log);
    Format.of(source.file()).ifPresentOrElse(inspection::arrays, inspection::video);
    return Stream.concat(inspection.lines.stream(), Advice.lines(inspection.advice)).toList();
  }

  private void video() {
    Movie movie = OpenMovie.of(source, Optional.empty(), MovieSettings.DEFAULT, log).movie();
    lines.add(source.file() + ": video");
    lines.add(
        "  As --movie: "
            + movie.frameCount()
            + " frames of "
            + movie.size()
            + " pixels (width x height), at "
            + movie
                .rate()
                .map(rate -> rate + " Hz")
                .orElse("a variable rate; spike times need spikes.frame-times"));
    advice.add(Advice.of("--movie", source));
  }

  private void arrays(Format format) {
    if (SpikeInspection.isSorted(source)) {
      lines.add(source.file() + ": a spike sorter's output");
      SpikeInspection.of(source, settings, log).ifPresent(inspection -> add(source, inspection));
      return;
    }
    lines.add(source.file() + ": " + format.title());
    if (format.hasRows()) {
      rows(format);
    } else if (format != Format.FOLDER
        || ArrayFiles.holdsFrames(source.file())
        || !spikes(source, true)) {
      container(format);
    }
  }

  private void rows(Format format) {
    List<String> header = TextTable.headerOf(source.file());
    if (spikes(source, header.size() > 1) || !header.isEmpty()) {
      TextTable table = TextTable.ofLists(source.file());
      if (table.hasHeader() && table.header().size() > 1) {
        lines.add("  A table with the columns " + String.join(", ", table.header()));
      }
    }
    if (advice.isEmpty() && header.isEmpty()) {
      container(format);
    } else if (advice.isEmpty()) {
      numbersUnderHeader(format);
    }
  }

  /** A table of words is no array, and is none the worse for it. */
  private void numbersUnderHeader(Format format) {
    try {
      if (ArrayFiles.meant(source, ArrayFiles.variables(source)).orElse(null)
          instanceof Variable.Numbers whole) {
        whole.array().get().withGaps().readAll(source);
        advice.addAll(Advice.forArray(source, whole, format));
      }
    } catch (InputException notNumbers) {
      lines.add("  As an array: " + notNumbers.getMessage());
    }
  }

  private void container(Format format) {
    List<Variable> found = ArrayFiles.variables(source);
    List<Variable> variables = found.isEmpty() ? List.of(ArrayFiles.find(source)) : found;
    Optional<Variable> meant = ArrayFiles.meant(source, variables);
    List<String> tables = TrialInspection.tables(variables);
    boolean spikes =
        !variables.stream().map(Variable::group).allMatch(tables::contains)
            && !format.hasRows()
            && format != Format.FOLDER
            && format != Format.IDX
            && (variables.size() > 1
                || meant.filter(only -> mayBeTimes(only) || isSmallMatrix(only)).isPresent())
            && spikes(source, meant.isEmpty());
    tables.forEach(this::trials);
    for (Variable variable : variables) {
      // Every NWB file carries a copy of the format's schema.
      if (source.variable().isPresent() || !variable.name().startsWith("specifications/")) {
        lines.add(
            "  " + (variable.name().isEmpty() ? "" : variable.name() + ": ") + account(variable));
      }
    }
    if (variables.size() > 1) {
      lines.add("Pick one with " + source.file() + ":NAME.");
    }
    if (source.variable().isEmpty()) {
      NwbSeries.presented(source.file())
          .forEach(series -> advice.add(Advice.of("--movie", series.source())));
    }
    variables.stream()
        .filter(variable -> !tables.contains(variable.group()))
        .filter(
            variable ->
                source.variable().isPresent()
                    || !variable.name().startsWith("stimulus/presentation/"))
        .filter(
            variable ->
                size(variable) > 1 && !(spikes && (mayBeTimes(variable) || variables.size() == 1)))
        .sorted(Comparator.comparingDouble(Inspection::size).reversed())
        .limit(MOST_ADVISED)
        .forEach(
            variable ->
                advise(
                    meant.filter(variable::equals).isPresent()
                        ? source
                        : new Source(source.file(), Optional.of(variable.name())),
                    variable,
                    format));
  }

  private void trials(String table) {
    try {
      TrialInspection trials =
          TrialInspection.of(new Source(source.file(), Optional.of(table)), settings);
      lines.add("  " + table + " is " + trials.summary());
      advice.add(new Advice(trials.options(), false));
    } catch (InputException refusal) {
      lines.add("  Not as triggers: " + refusal.getMessage());
    }
  }

  private void advise(Source own, Variable variable, Format format) {
    if (!own.equals(source) && mayBeTimes(variable) && spikes(own, false)) {
      return;
    }
    if (variable instanceof Variable.Cells cells
        && cells.item().apply(0) instanceof Variable.Cells first) {
      spikes(new Source(source.file(), Optional.of(first.name())), true);
    } else if (variable instanceof Variable.Numbers numbers) {
      try {
        advice.addAll(Advice.forArray(own, numbers, format));
      } catch (InputException unreadable) {
        if (own.equals(source)) {
          throw unreadable;
        }
        lines.add("  " + unreadable.getMessage());
      }
    }
  }

  /**
   * Tries a source as spike times.
   *
   * @param expected whether to say why, if it cannot be read so
   */
  private boolean spikes(Source own, boolean expected) {
    // What a failed attempt noted says nothing about the file.
    RunLog attempt = new RunLog();
    try {
      Optional<SpikeInspection> inspection = SpikeInspection.of(own, settings, attempt);
      inspection.ifPresent(
          found -> {
            add(own, found);
            attempt.notes().forEach(log::note);
          });
      return inspection.isPresent();
    } catch (InputException refusal) {
      if (expected) {
        lines.add("  Not as spike times: " + refusal.getMessage());
      }
      return false;
    }
  }

  private void add(Source own, SpikeInspection inspection) {
    String title = own.equals(source) ? "As" : own.variable().orElse("") + " as";
    lines.add("  " + title + " --spikes: " + inspection.summary());
    advice.add(Advice.of(own, inspection));
  }

  private static boolean mayBeTimes(Variable variable) {
    return variable instanceof Variable.Cells
        || (variable instanceof Variable.Numbers numbers
            && size(variable) < MOST_SURVEYED
            && Arrays.stream(numbers.shape()).filter(length -> length > 1).count() <= 2
            && Arrays.stream(numbers.shape()).filter(length -> length > 2).count() <= 1);
  }

  private static boolean isSmallMatrix(Variable variable) {
    return variable instanceof Variable.Numbers numbers
        && numbers.shape().length == 2
        && size(variable) <= Advice.MOST_CHECKED;
  }

  private static double size(Variable variable) {
    int[] shape =
        variable instanceof Variable.Numbers numbers
            ? numbers.shape()
            : variable instanceof Variable.Cells cells ? cells.shape() : new int[0];
    return Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
  }

  private static String account(Variable variable) {
    if (variable instanceof Variable.Numbers numbers) {
      return numbers.shape().length == 0
          ? "not plain numbers; not read"
          : "numbers of shape " + NumericArray.text(numbers.shape());
    }
    if (variable instanceof Variable.Cells cells) {
      return "cell array of shape " + NumericArray.text(cells.shape());
    }
    return variable instanceof Variable.Other other ? other.what() + "; not read" : "text";
  }
}
