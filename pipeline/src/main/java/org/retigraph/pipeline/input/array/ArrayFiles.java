package org.retigraph.pipeline.input.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.Spelling;
import org.retigraph.pipeline.util.io.Source;

/** Opens the arrays in a file or a folder of any {@link Format}. */
public final class ArrayFiles {
  private static final int MOST_NAMED = 12;

  private ArrayFiles() {}

  /** Whether the source holds arrays, and not a video. */
  public static boolean recognises(Source source) {
    return Format.of(source.file()).isPresent();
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
            + (variable instanceof Variable.Other other ? other.what() : "a cell array")
            + ", not an array of real numbers. Name a numeric variable.");
  }

  /** The variable that a source names or, if it names none, the only one that could be meant. */
  public static Variable find(Source source) {
    List<Variable> variables = variables(source);
    if (source.variable().isEmpty()) {
      return only(source, variables);
    }
    String name = path(source);
    Optional<Variable> named =
        variables.stream().filter(variable -> variable.name().equals(name)).findFirst();
    if (named.isPresent()) {
      return named.get();
    }
    if (!variables.isEmpty()) {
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
                            + " is not a .npy, .npz, MAT, HDF5, IDX or TIFF file, nor UTF-8 text."
                            + " Save it as one of them."));
    String wanted = path(source);
    return Damage.guard(file, () -> list(file, format, wanted)).stream()
        .filter(variable -> isWithin(variable.name(), wanted))
        .toList();
  }

  private static List<Variable> list(Path file, Format format, String wanted) throws IOException {
    return switch (format) {
      case NPY -> plain(FileArray.npy(file));
      case NPZ -> NpzFile.variables(file);
      case MAT5 -> MatFile.variables(file, wanted);
      case MAT73, HDF5 -> Hdf5File.variables(file, format == Format.MAT73, wanted);
      case IDX -> plain(IdxFile.open(file));
      case TIFF -> plain(TiffFile.open(file));
      case TEXT -> TextArrays.variables(file);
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
    boolean matlab =
        Format.of(source.file()).filter(Set.of(Format.MAT5, Format.MAT73)::contains).isPresent();
    return matlab ? name.replace('.', '/') : name;
  }

  private static Variable only(Source source, List<Variable> variables) {
    if (variables.size() == 1 || (!variables.isEmpty() && variables.get(0).name().isEmpty())) {
      return variables.get(0);
    }
    List<Variable> candidates = variables.stream().filter(ArrayFiles::couldBeData).toList();
    if (candidates.size() != 1) {
      throw unnamed(source, variables);
    }
    return candidates.get(0);
  }

  /** Single numbers and text beside an array only describe it. */
  private static boolean couldBeData(Variable variable) {
    return variable instanceof Variable.Other other
        ? !other.what().equals("text")
        : !(variable instanceof Variable.Numbers numbers
            && SizeLimits.product(numbers.shape()) == 1);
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
