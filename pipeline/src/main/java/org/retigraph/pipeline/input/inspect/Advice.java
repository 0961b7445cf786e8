package org.retigraph.pipeline.input.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.pipeline.input.array.Format;
import org.retigraph.pipeline.input.array.NumericArray;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.input.movie.OpenMovie;
import org.retigraph.pipeline.input.spikes.CountsFile;
import org.retigraph.pipeline.input.spikes.SpikeInspection;
import org.retigraph.pipeline.input.text.Shell;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/**
 * Options that read a file, ready to paste.
 *
 * @param guessed whether they hold a unit, a column or an axis that the file does not state
 */
record Advice(String options, boolean guessed) {
  /** A larger array is not read just to check what it may be. */
  static final long MOST_CHECKED = 5_000_000;

  static Advice of(String option, Source source) {
    return new Advice(option + " " + Shell.quoted(source), false);
  }

  static Advice of(Source source, SpikeInspection inspection) {
    String options = of("--spikes", source).options + " " + String.join(" ", inspection.options());
    return new Advice(options.strip(), inspection.guessed());
  }

  private Advice guessing(String more) {
    return new Advice(options + " " + more, true);
  }

  static Stream<String> lines(List<Advice> all) {
    String title =
        all.stream().anyMatch(Advice::guessed)
            ? "Options that would read it. Check their units, columns and axes, which the file does"
                + " not state:"
            : "Options that would read it:";
    return all.isEmpty()
        ? Stream.empty()
        : Stream.concat(
            Stream.of(title), all.stream().map(advice -> "  " + advice.options).distinct());
  }

  /** The uses that an array's shape allows. Its name rules some out. */
  static List<Advice> forArray(Source source, Variable.Numbers numbers, Format format) {
    int[] shape = numbers.shape();
    int[] lengths = Arrays.stream(shape).filter(length -> length > 1).toArray();
    // These formats hold an array whole, and state nothing about it.
    Optional<NumericArray> opened =
        format == Format.MAT5 || format == Format.NPZ
            ? Optional.empty()
            : Optional.of(numbers.array().get());
    boolean customary =
        opened.map(NumericArray::conventional).orElse(format == Format.NPZ)
            && OpenMovie.customaryAxes(shape).isPresent();
    Optional<Names> axes =
        opened
            .flatMap(NumericArray::declaredAxes)
            .or(() -> OpenMovie.customaryAxes(shape).filter(names -> customary));
    if (format == Format.IDX) {
      return List.of(of(shape.length == 1 ? "--labels" : "--images", source));
    }

    if (format == Format.NPY && CountsFile.beside(source.file()).isPresent()) {
      return List.of(of("--spikes", source));
    }
    List<Advice> advice = new ArrayList<>();
    boolean pictures =
        format == Format.TIFF
            || format == Format.FOLDER
            || opened.flatMap(NumericArray::declaredAxes).isPresent();
    String name = numbers.ownName().toLowerCase(Locale.ROOT);
    if (!pictures && lengths.length <= 3) {
      boolean named = name.matches(".*(count|spike).*");
      if (named || !name.matches(".*(movie|stim|image).*")) {
        counts(source, numbers, lengths).ifPresent(advice::add);
      }
      if (named) {
        return advice;
      }
    }
    if (axes.isPresent()) {
      advice.add(new Advice(of("--movie", source).options + " --movie-axes " + axes.get(), false));
    } else if (lengths.length == 2) {
      advice.add(
          of("--features", source)
              .guessing(
                  "--feature-axes "
                      + (format == Format.FOLDER
                          ? "time,feature"
                          : around(lengths, List.of("feature")))));
    } else if (lengths.length == 3 || lengths.length == 4) {
      advice.add(
          of("--movie", source)
              .guessing(
                  "--movie-axes "
                      + movieAxes(lengths, format == Format.MAT5 || format == Format.MAT73)));
    }
    return advice;
  }

  /** Empty if the values are no counts. */
  private static Optional<Advice> counts(Source source, Variable.Numbers numbers, int[] lengths) {
    Optional<Names> axes =
        lengths.length == 1
            ? Optional.empty()
            : Optional.of(
                Names.parse(
                    around(
                        lengths,
                        lengths.length == 2 ? List.of("cell") : List.of("repeat", "cell"))));
    Advice spikes = of("--spikes", source);
    return Arrays.stream(lengths).asDoubleStream().reduce(1, (a, b) -> a * b) > MOST_CHECKED
            || SpikeInspection.holdsCounts(source, numbers.array().get(), axes)
        ? Optional.of(axes.map(names -> spikes.guessing("--spike-axes " + names)).orElse(spikes))
        : Optional.empty();
  }

  /** Unless one axis is far longer than a screen is wide, time is first, and in MATLAB last. */
  private static String movieAxes(int[] lengths, boolean matlab) {
    int[] sorted = Arrays.stream(lengths).sorted().toArray();
    int last = lengths.length - 1;
    int time = sorted[last] > 2L * sorted[last - 1] ? longest(lengths) : matlab ? last : 0;
    List<String> names = new ArrayList<>(List.of("y", "x"));
    if (lengths.length == 4) {
      // Colour comes before or after the picture's axes, and is the shorter of the two.
      names.add(
          lengths[time == 0 ? 1 : 0] < lengths[time == last ? last - 1 : last] ? 0 : 2, "colour");
    }
    names.add(time, "time");
    return String.join(",", names);
  }

  /** Names the longest axis time, and the others in turn. */
  private static String around(int[] lengths, List<String> others) {
    List<String> names = new ArrayList<>(others);
    names.add(longest(lengths), "time");
    return String.join(",", names);
  }

  private static int longest(int[] lengths) {
    return Arrays.stream(lengths)
        .boxed()
        .toList()
        .indexOf(Arrays.stream(lengths).max().orElseThrow());
  }
}
