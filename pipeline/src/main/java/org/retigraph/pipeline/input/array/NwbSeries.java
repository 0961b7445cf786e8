package org.retigraph.pipeline.input.array;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Link;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * An NWB time series, which says what was shown and when. Its frames are its own data, those of a
 * template in the order of its data, or those of a video outside the file.
 */
public final class NwbSeries {
  private static final String PRESENTED = "stimulus/presentation";

  /** The schema's order, in which x comes before y. */
  private static final List<String> AXES = List.of("time", "x", "y", "colour");

  /** How far a timestamp's interval may be from the mean one, if they are to have a rate. */
  private static final double JITTER = 0.25;

  /** A template of up to this many values is held in memory. */
  private static final int MOST_HELD = 1 << 24;

  private final Group group;

  NwbSeries(Group group) {
    this.group = group;
  }

  /** The stimuli of a file; none unless it is an NWB file. */
  public static List<NwbSeries> presented(Path file) {
    return group(file, PRESENTED).stream()
        .flatMap(all -> new TreeMap<>(all.getChildren()).values().stream())
        .filter(Group.class::isInstance)
        .map(node -> new NwbSeries((Group) node))
        .filter(series -> series.times().isPresent())
        .toList();
  }

  /**
   * The series that showed a movie: the one that it names, the one that points to it as a template,
   * or the one in the spikes' file that names it as a video.
   */
  public static Optional<NwbSeries> showing(Source movie, Optional<Source> spikes) {
    Optional<NwbSeries> named = named(movie);
    List<NwbSeries> pointing =
        named.isPresent()
            ? presented(movie.file()).stream()
                .filter(series -> series.template().equals(named.map(NwbSeries::source)))
                .toList()
            : spikes.stream()
                .flatMap(file -> presented(file.file()).stream())
                .filter(series -> series.names(movie.file()))
                .toList();
    if (pointing.size() > 1) {
      throw new InputException(
          movie
              + " was shown by several series, each at its own times: "
              + pointing.stream().map(NwbSeries::source).toList()
              + ". Name one, as in --movie "
              + Shell.quoted(pointing.get(0).source())
              + ", or list them under stimuli: in an experiment file.");
    }
    return pointing.stream().findFirst().or(() -> named.filter(own -> own.times().isPresent()));
  }

  /** Where a movie's frames are, in the order in which they were shown. */
  public static Source asShown(Source movie, RunLog log) {
    Optional<NwbSeries> series = showing(movie, Optional.empty());
    Optional<Source> template = series.flatMap(NwbSeries::template);
    if (template.isEmpty() || !template.equals(named(movie).map(NwbSeries::source))) {
      return series.flatMap(NwbSeries::video).orElse(movie);
    }
    int stored = ArrayFiles.open(movie).shape()[0];
    int[] order = series.orElseThrow().order(stored);
    // A template that was played through again and again is a stimulus with repeats.
    if (order.length > stored
        && order.length % stored == 0
        && IntStream.range(0, order.length).allMatch(i -> order[i] == i % stored)) {
      return movie;
    }
    log.note(
        "The frames of " + movie + " were taken in the order of " + series.get().source() + ".");
    return series.get().source();
  }

  private static Optional<NwbSeries> named(Source movie) {
    return Format.of(movie.file())
        .filter(Format.HDF5::equals)
        .map(format -> ArrayFiles.meant(movie, ArrayFiles.variables(movie)))
        .flatMap(meant -> meant.map(Variable::name).or(movie::variable))
        .flatMap(name -> group(movie.file(), name.replaceFirst("/data$", "")))
        .filter(group -> !Hdf5File.nwbType(group).isEmpty())
        .map(NwbSeries::new);
  }

  private static Optional<Group> group(Path file, String name) {
    return Format.of(file)
        .filter(Format.HDF5::equals)
        .flatMap(format -> Damage.guard(file, () -> Hdf5File.at(new HdfFile(file), name)))
        .filter(Group.class::isInstance)
        .map(Group.class::cast);
  }

  /** The frames that a file's or a group's name stands for: those of its only stimulus. */
  static Optional<Variable> only(List<Variable> variables, String group) {
    List<Variable.Numbers> stimuli =
        variables.stream()
            .filter(Variable.Numbers.class::isInstance)
            .map(Variable.Numbers.class::cast)
            .filter(data -> isFrames(data.name(), data.shape()))
            .filter(
                data -> data.group().matches(PRESENTED + "/[^/]+") || data.group().equals(group))
            .toList();
    // Beside a movie, a plain list is a trace of the screen, unless it is an order of frames.
    List<Variable.Numbers> movies =
        stimuli.stream()
            .filter(
                data ->
                    data.shape().length > 2
                        || variables.stream()
                            .anyMatch(link -> link.name().startsWith(data.group() + "/indexed_")))
            .toList();
    return Optional.of(movies.isEmpty() ? stimuli : movies)
        .filter(found -> found.size() == 1)
        .map(found -> found.get(0));
  }

  /** Whether a dataset of a series may be frames: pictures, or any data among the stimuli. */
  static boolean isFrames(String name, int[] shape) {
    return name.endsWith("/data")
        && shape.length <= AXES.size()
        && (shape.length > 2 || name.startsWith("stimulus/"));
  }

  public Source source() {
    return at(group.getPath());
  }

  private Source at(String path) {
    return new Source(group.getFileAsPath(), Optional.of(path.replaceAll("^/|/$", "")));
  }

  /** One of its datasets, if it has it. */
  public Optional<Source> part(String name) {
    return Optional.ofNullable(group.getChild(name)).map(node -> at(group.getPath() + name));
  }

  /** Its timestamps, or else its starting time. Those of a template mean nothing. */
  public Optional<Source> times() {
    return part("timestamps")
        .or(() -> part("starting_time"))
        .filter(unused -> !group.getPath().startsWith("/stimulus/templates/"));
  }

  /** The rate that it states, or that of its timestamps if they are steady. */
  public Optional<FrameRate> rate() {
    Optional<Source> times = times();
    if (times.isEmpty() || part("timestamps").isEmpty()) {
      return times
          .flatMap(start -> attribute("starting_time", "rate"))
          .flatMap(hertz -> exact(hertz, MathContext.DECIMAL64));
    }
    double[] stamps = ArrayFiles.open(times.get()).readList(times.get());
    int last = stamps.length - 1;
    double mean = last < 1 ? Double.NaN : (stamps[last] - stamps[0]) / last;
    return IntStream.rangeClosed(1, last)
            .allMatch(i -> Math.abs(stamps[i] - stamps[i - 1] - mean) < JITTER * mean)
        ? exact(1 / mean, new MathContext(9))
        : Optional.empty();
  }

  private static Optional<FrameRate> exact(double hertz, MathContext digits) {
    return hertz >= 1e-3 && hertz < 1e7
        ? Optional.of(FrameRate.parse(BigDecimal.valueOf(hertz).round(digits).toPlainString()))
        : Optional.empty();
  }

  /** As text, a number in single precision is the decimal that was meant. */
  private Optional<Double> attribute(String dataset, String name) {
    return Optional.of(Hdf5File.attribute(group.getChild(dataset), name))
        .filter(text -> text.matches("-?[\\d.]+(E-?\\d+)?"))
        .map(Double::valueOf);
  }

  private Optional<Source> template() {
    return Stream.of("indexed_images", "indexed_timeseries")
        .map(group::getChild)
        .filter(Link.class::isInstance)
        .map(link -> at(((Link) link).getTargetPath()))
        .findFirst();
  }

  /** For each frame that was shown, its place in a template of some length. */
  private int[] order(int stored) {
    Dataset data = (Dataset) group.getChild("data");
    double[] order = Damage.guard(source(), () -> Hdf5Array.of(data, false).readList(source()));
    if (!Arrays.stream(order).allMatch(k -> k >= 0 && k < stored && k == Math.rint(k))) {
      throw new InputException(
          source()
              + " shows frames that are not among the "
              + stored
              + " of its template. Write it again, and count them from 0.");
    }
    return Arrays.stream(order).mapToInt(k -> (int) k).toArray();
  }

  private List<String> videos() {
    return part("external_file").map(ArrayFiles::find).orElse(null) instanceof Variable.Text text
        ? text.texts().get().stream().map(path -> path.replace('\\', '/')).toList()
        : List.of();
  }

  /** Files move, so only the name counts. */
  private boolean names(Path video) {
    List<String> videos = videos();
    return videos.size() == 1 && ("/" + videos.get(0)).endsWith("/" + video.getFileName());
  }

  private Optional<Source> video() {
    List<String> videos = videos();
    Optional<Source> found =
        videos.stream()
            .flatMap(path -> Stream.of(path, path.replaceFirst(".*/", "")))
            .map(path -> Damage.guard(source(), () -> source().file().resolveSibling(path)))
            .filter(Files::isRegularFile)
            .map(Source::of)
            .findFirst();
    if (videos.size() != found.stream().count()) {
      throw new InputException(
          source()
              + " keeps its frames in "
              + String.join(", ", videos)
              + (videos.size() > 1 ? ". Join them into one video" : ". Find that video")
              + ", and give it as --movie.");
    }
    return found;
  }

  /** Its data as they were shown: in order, and converted from the stored numbers. */
  NumericArray frames(NumericArray data) {
    Optional<Source> template = template();
    if (template.isPresent()) {
      return inOrder(ArrayFiles.open(template.get()));
    }
    double factor = attribute("data", "conversion").orElse(1.0);
    double offset = attribute("data", "offset").orElse(0.0);
    // Bytes are grey levels, whatever unit they stand for, unless it runs the other way.
    boolean levels = data.unsignedBytes() && factor > 0;
    IntFunction<double[]> frame =
        t -> {
          double[] values = data.read(0, t, t + 1);
          Arrays.setAll(values, i -> levels ? values[i] : factor * values[i] + offset);
          return values;
        };
    int axes = data.shape().length;
    boolean ordered = axes < 3 || Hdf5File.nwbType(group).matches("(Image|Optical)Series");
    return new StackArray(
        data.shape(),
        levels,
        frame,
        StackArray.Page.SERIES,
        Optional.of(axes(axes)).filter(names -> ordered),
        rate());
  }

  private NumericArray inOrder(NumericArray template) {
    int[] shape = template.shape();
    int[] order = order(shape[0]);
    // Compressed frames are unpacked many at a time, which is slow in a random order.
    double[] whole =
        SizeLimits.product(shape) <= MOST_HELD ? template.readAll(source()) : new double[0];
    int size = whole.length / Math.max(1, shape[0]);
    shape[0] = order.length;
    return new StackArray(
        shape,
        template.unsignedBytes(),
        t ->
            size > 0
                ? Arrays.copyOfRange(whole, order[t] * size, (order[t] + 1) * size)
                : template.read(0, order[t], order[t] + 1),
        StackArray.Page.SERIES,
        template.declaredAxes(),
        rate());
  }

  /** The pictures of an {@code Images} group, which must all be of one shape, as one array. */
  static NumericArray stacked(Source images, int count, IntFunction<Variable> image) {
    NumericArray first = ArrayFiles.numbers(images, image.apply(0));
    int[] shape = IntStream.concat(IntStream.of(count), Arrays.stream(first.shape())).toArray();
    IntFunction<double[]> page =
        k -> {
          NumericArray own = ArrayFiles.numbers(images, image.apply(k));
          if (!Arrays.equals(own.shape(), first.shape())
              || own.unsignedBytes() != first.unsignedBytes()) {
            throw new InputException(
                images + " has images of several shapes or types. Give all the same.");
          }
          return own.readAll(images);
        };
    return new StackArray(
        shape,
        first.unsignedBytes(),
        page,
        StackArray.Page.SERIES,
        Optional.of(axes(shape.length)),
        Optional.empty());
  }

  private static Names axes(int count) {
    return new Names(AXES.subList(0, count));
  }
}
