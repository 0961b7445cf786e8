package org.retigraph.pipeline.input.array;

import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** The frames of an NWB time series, with the axes and the rate that their group states. */
public record NwbSeries(
    NumericArray frames, Optional<Names> declaredAxes, Optional<FrameRate> declaredRate)
    implements NumericArray {
  private static final String DATA = "/data";

  /** The schema's order, in which x comes before y. */
  private static final List<String> AXES = List.of("time", "x", "y", "colour");

  /** How far a timestamp's interval may be from the mean one, if they are to have a rate. */
  private static final double JITTER = 0.25;

  /** Whether a dataset holds the frames of a series. */
  static boolean holds(Dataset dataset) {
    return dataset.getName().equals("data")
        && Set.of(3, 4).contains(dataset.getDimensions().length)
        && dataset.getParent().getAttribute("neurodata_type") != null;
  }

  static NwbSeries of(NumericArray frames, Group series) {
    String type = String.valueOf(series.getAttribute("neurodata_type").getData());
    Optional<Names> axes =
        Optional.of(new Names(AXES.subList(0, frames.shape().length)))
            .filter(names -> type.equals("ImageSeries") || type.equals("OpticalSeries"));
    // The times of a template mean nothing; another series says when it was shown.
    return new NwbSeries(
        frames,
        axes,
        series.getPath().startsWith("/stimulus/templates/") ? Optional.empty() : rate(series));
  }

  private static Optional<FrameRate> rate(Group series) {
    if (series.getChild("starting_time") instanceof Dataset start
        && start.getAttribute("rate") != null) {
      // As text, a rate in single precision is the decimal that was meant.
      return exact(String.valueOf(start.getAttribute("rate").getData()), MathContext.DECIMAL64);
    }
    Source stamps =
        new Source(series.getFileAsPath(), Optional.of(series.getPath() + "timestamps"));
    if (ArrayFiles.variables(stamps).stream().noneMatch(Variable.Numbers.class::isInstance)) {
      return Optional.empty();
    }
    double[] times = ArrayFiles.open(stamps).readList(stamps);
    double mean =
        times.length < 2 ? Double.NaN : (times[times.length - 1] - times[0]) / (times.length - 1);
    return IntStream.range(1, times.length)
            .allMatch(i -> Math.abs(times[i] - times[i - 1] - mean) < JITTER * mean)
        ? exact(Double.toString(1 / mean), new MathContext(9))
        : Optional.empty();
  }

  private static Optional<FrameRate> exact(String hertz, MathContext digits) {
    return Optional.of(hertz)
        .filter(text -> text.matches("\\d+(\\.\\d+)?") && Double.parseDouble(text) > 0)
        .map(text -> FrameRate.parse(new BigDecimal(text, digits).toPlainString()));
  }

  /** The frames that a file's or a group's name stands for: those of its only stimulus. */
  static Optional<Variable> only(List<Variable> variables, String group) {
    List<Variable> movies =
        variables.stream()
            .filter(
                variable ->
                    variable instanceof Variable.Numbers numbers && numbers.shape().length > 2)
            .filter(
                variable ->
                    variable.name().matches("stimulus/presentation/[^/]+" + DATA)
                        || variable.name().equals(group + DATA))
            .toList();
    return movies.size() == 1 ? Optional.of(movies.get(0)) : Optional.empty();
  }

  /**
   * The series' {@code timestamps} or {@code starting_time}, if a movie's source is a series that
   * has them.
   */
  public static Optional<Source> times(Source movie, String field) {
    if (!Format.of(movie.file()).equals(Optional.of(Format.HDF5))) {
      return Optional.empty();
    }
    return Optional.of(ArrayFiles.find(movie).name())
        .filter(name -> name.endsWith(DATA) && !name.startsWith("stimulus/templates/"))
        .map(name -> new Source(movie.file(), Optional.of(name.replaceFirst("data$", field))))
        .filter(times -> !ArrayFiles.variables(times).isEmpty());
  }

  @Override
  public int[] shape() {
    return frames.shape();
  }

  @Override
  public boolean columnMajor() {
    return frames.columnMajor();
  }

  @Override
  public boolean unsignedBytes() {
    return frames.unsignedBytes();
  }

  @Override
  public boolean conventional() {
    return false;
  }

  @Override
  public double[] read(int axis, int from, int to) {
    return frames.read(axis, from, to);
  }
}
