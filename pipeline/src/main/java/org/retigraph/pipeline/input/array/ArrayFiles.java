package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/** Opens the arrays in a file or a folder of any {@link Format}. */
public final class ArrayFiles {
  private static final int MOST_NAMED = 12;
  private static final Pattern PICK = Pattern.compile("\\{(\\d{1,9}(?:, ?\\d{1,9})?)\\}");

  private ArrayFiles() {}

  /** Whether the source holds arrays, and not a video. */
  public static boolean recognises(Source source) {
    return Format.of(source.file()).isPresent();
  }

  /** Whether a folder holds images or a vector for each frame. */
  public static boolean holdsFrames(Path folder) {
    return !ImageFiles.in(folder).isEmpty() || FeatureFolder.open(folder).isPresent();
  }

  public static NumericArray open(Source source) {
    return numbers(source, find(source));
  }

  /** The array of a variable that was found in a source. */
  public static NumericArray numbers(Source source, Variable variable) {
    if (variable instanceof Variable.Numbers numbers) {
      return numbers.array().get();
    }
    throw new InputException(
        source
            + " is "
            + (variable instanceof Variable.Other other
                ? other.what()
                : variable instanceof Variable.Text ? "text" : "a cell array")
            + ", not an array of real numbers. Name a numeric variable.");
  }

  /** The variable that a source names or, if it names none, the only one that could be meant. */
  public static Variable find(Source source) {
    List<Variable> variables = variables(source);
    Optional<Variable> meant = meant(source, variables);
    if (meant.isPresent()) {
      return meant.get();
    }
    String name = path(source);
    if (!variables.isEmpty() || source.variable().isEmpty()) {
      throw unnamed(source, variables);
    }
    List<String> known = names(variables(Source.of(source.file())));
    if (known.isEmpty()) {
      throw new InputException(
          source.file() + " holds no named arrays. Leave out ':" + source.variable().get() + "'.");
    }
    throw Spelling.unknown("variable in " + source.file() + ":", name, known);
  }

  /** What a file holds; if the source names a variable, only that and what is nested in it. */
  public static List<Variable> variables(Source source) {
    Path file = source.file();
    Format format =
        Format.of(file)
            .orElseThrow(
                () ->
                    new InputException(
                        file
                            + " is not a .npy, .npz, MAT, HDF5, IDX, TIFF or .xlsx file, nor UTF-8"
                            + " text. Save it as one of them."));
    String wanted = path(source);
    List<Variable> variables =
        Damage.guard(file, () -> list(file, format, wanted)).stream()
            .filter(variable -> isWithin(variable.name(), wanted))
            .toList();
    List<String> picks =
        isMatlab(source)
            ? PICK.matcher(source.variable().orElse(""))
                .results()
                .map(pick -> pick.group(1))
                .toList()
            : List.of();
    if (picks.isEmpty() || variables.isEmpty()) {
      return variables;
    }
    Variable picked = variables.get(0);
    for (String pick : picks) {
      picked = item(source, picked, pick);
    }
    return List.of(picked);
  }

  /** One cell of a cell array, by its number or by its row and column. */
  private static Variable item(Source source, Variable whole, String pick) {
    if (!(whole instanceof Variable.Cells cells)) {
      throw new InputException(
          source
              + " picks a cell of "
              + whole.name()
              + ", which is no cell array. Leave out {"
              + pick
              + "}.");
    }
    int[] at =
        Arrays.stream(pick.split(",", -1))
            .mapToInt(number -> Integer.parseInt(number.strip()) - 1)
            .toArray();
    int[] lengths =
        at.length == 1 ? new int[] {(int) SizeLimits.product(cells.shape())} : cells.shape();
    if (at.length != lengths.length
        || IntStream.range(0, at.length).anyMatch(k -> at[k] < 0 || at[k] >= lengths[k])) {
      throw new InputException(
          source
              + " picks a cell that "
              + whole.name()
              + " lacks: it has shape "
              + NumericArray.text(cells.shape())
              + ". Count from 1, as MATLAB does.");
    }
    return cells.item().apply(at.length == 1 ? at[0] : at[0] + at[1] * lengths[0]);
  }

  private static List<Variable> list(Path file, Format format, String wanted) throws IOException {
    return switch (format) {
      case NPY -> {
        List<Variable> fields =
            NpyRecords.variables(() -> Files.newInputStream(file), Files.size(file), file, "");
        yield fields.isEmpty() ? plain(FileArray.npy(file)) : fields;
      }
      case NPZ -> NpzFile.variables(file);
      case MAT5 -> MatFile.variables(file, wanted);
      case MAT73, HDF5 -> Hdf5File.variables(file, format == Format.MAT73, wanted);
      case IDX -> plain(IdxFile.open(file));
      case TIFF -> plain(TiffFile.open(file));
      case TEXT, XLSX -> TextArrays.variables(file);
      case FOLDER -> plain(FeatureFolder.open(file).orElseGet(() -> ImageFiles.open(file)));
    };
  }

  private static List<Variable> plain(NumericArray array) {
    return List.of(Variable.Numbers.of("", array));
  }

  /** Whether a name is that of a group, or lies below it. Every name is within the empty one. */
  static boolean isWithin(String name, String group) {
    return group.isEmpty() || name.equals(group) || name.startsWith(group + "/");
  }

  /** MATLAB users write a struct's field after a dot, and HDF5 users begin with a slash. */
  private static String path(Source source) {
    String name = source.variable().orElse("").replaceAll("^/|/$", "");
    return isMatlab(source)
        ? name.replaceFirst("(" + PICK.pattern() + ")+$", "").replace('.', '/')
        : name;
  }

  private static boolean isMatlab(Source source) {
    return Format.of(source.file()).filter(Set.of(Format.MAT5, Format.MAT73)::contains).isPresent();
  }

  /** Which of a source's {@link #variables} it stands for, if it stands for one. */
  public static Optional<Variable> meant(Source source, List<Variable> variables) {
    String name = path(source);
    List<Variable> candidates =
        variables.stream()
            .filter(
                variable -> variable.name().equals(name) || variable.name().startsWith(name + "{"))
            .toList();
    if (candidates.isEmpty() && name.isEmpty()) {
      candidates =
          variables.size() == 1
              ? variables
              : variables.stream().filter(ArrayFiles::couldBeData).toList();
    }
    return candidates.size() == 1
        ? Optional.of(candidates.get(0))
        : NwbSeries.only(variables, name);
  }

  /** Single numbers and text beside an array only describe it. */
  private static boolean couldBeData(Variable variable) {
    return !(variable instanceof Variable.Text
        || (variable instanceof Variable.Other other && other.what().equals("text"))
        || (variable instanceof Variable.Numbers numbers
            && SizeLimits.product(numbers.shape()) == 1));
  }

  private static List<String> names(List<Variable> variables) {
    return variables.stream().map(Variable::name).filter(name -> !name.isEmpty()).toList();
  }

  private static InputException unnamed(Source source, List<Variable> variables) {
    List<String> names = names(variables);
    return new InputException(
        source
            + " holds "
            + (names.size() > MOST_NAMED ? names.size() + " variables" : "the variables " + names)
            + ". Name one, as in "
            + source.file()
            + ":NAME; 'retigraph inspect' lists them.");
  }
}
