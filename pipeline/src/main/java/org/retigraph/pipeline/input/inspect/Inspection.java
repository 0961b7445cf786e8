package org.retigraph.pipeline.input.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.video.FfmpegMovie;
import org.retigraph.pipeline.input.array.ArrayFiles;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.spikes.SpikeFiles;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.text.TextTable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Says what a file holds, and how it would be read. */
public final class Inspection {
  private Inspection() {}

  /** The lines of the account. */
  public static List<String> of(Source source, SpikeSettings settings, RunLog log) {
    Optional<Format> format = Format.of(source.file());
    if (format.isEmpty()) {
      return video(source);
    }
    Optional<String> spikes = SpikeFiles.describe(source, settings, log);
    boolean sorted = spikes.isPresent() && !Set.of(Format.HDF5, Format.TEXT).contains(format.get());
    List<String> lines = new ArrayList<>();
    lines.add(source.file() + ": " + (sorted ? "Kilosort or Phy output" : format.get().title()));
    spikes.ifPresent(summary -> lines.add("  As --spikes: " + summary));
    if (TextTable.recognises(source.file()) && !sorted) {
      TextTable table = TextTable.read(source.file());
      lines.add(
          "  A table of "
              + table.rowCount()
              + " rows with the columns "
              + String.join(", ", table.header()));
    } else if (!sorted) {
      List<Variable> variables = ArrayFiles.variables(source);
      for (Variable variable : variables.isEmpty() ? List.of(ArrayFiles.find(source)) : variables) {
        lines.add(
            "  "
                + (variable.name().isEmpty() ? "" : variable.name() + ": ")
                + account(variable, format.get()));
      }
      if (variables.size() > 1) {
        lines.add("Pick one with " + source.file() + ":NAME.");
      }
    }
    return lines;
  }

  private static List<String> video(Source source) {
    Movie movie = FfmpegMovie.of(source.file());
    return List.of(
        source.file() + ": video",
        "  As --movie: "
            + movie.frameCount()
            + " frames of "
            + movie.size()
            + " pixels, at "
            + movie
                .rate()
                .map(rate -> rate + " Hz")
                .orElse("a variable rate; spike times need spikes.frame-times"));
  }

  private static String account(Variable variable, Format format) {
    if (variable instanceof Variable.Numbers numbers) {
      return numbers.shape().length == 0
          ? "not plain numbers; not read"
          : "numbers of shape "
              + NumericArray.text(numbers.shape())
              + "; "
              + uses(numbers.shape(), format);
    }
    if (variable instanceof Variable.Cells cells) {
      return "cell array of shape "
          + NumericArray.text(cells.shape())
          + "; as --spikes, lists of times for cells x repeats, which need spikes.unit";
    }
    return ((Variable.Other) variable).what() + "; not read";
  }

  private static String uses(int[] shape, Format format) {
    long longAxes = Arrays.stream(shape).filter(length -> length > 1).count();
    if (Arrays.stream(shape).anyMatch(length -> length == 0)) {
      return "empty";
    }
    if (longAxes <= 1) {
      return longAxes == 0
          ? "a single value"
          : "a list: one cell's counts, its spike times if spikes.unit is set, frame times or"
              + " labels";
    }
    if (Set.of(Format.MAT5, Format.MAT73, Format.HDF5).contains(format)) {
      return "name its axes with --movie-axes, --feature-axes or --spike-axes";
    }
    String stimulus =
        shape.length == 2
            ? "as --features, time,feature"
            : OpenMovie.customaryAxes(shape)
                .map(axes -> "as --movie or --images, " + axes)
                .orElse("as --movie, it needs --movie-axes");
    return stimulus
        + (shape.length > 3 || format == Format.FOLDER || format == Format.TIFF
            ? ""
            : "; as --spikes, it needs --spike-axes");
  }
}
