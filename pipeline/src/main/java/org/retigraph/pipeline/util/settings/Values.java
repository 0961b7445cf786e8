package org.retigraph.pipeline.util.settings;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.retigraph.model.plugin.Provider;
import org.retigraph.pipeline.util.io.Source;

/** Turns settings' values into text and back. An empty {@code Optional} is written {@code auto}. */
public final class Values {
  public static final String AUTO = "auto";

  private Values() {}

  /**
   * Reads a value of a record component's type.
   *
   * @throws IllegalArgumentException saying what was expected
   */
  static Object parse(Type type, String text, Resolver resolver) {
    if (type instanceof ParameterizedType generic && generic.getRawType() == Optional.class) {
      return text.strip().equalsIgnoreCase(AUTO)
          ? Optional.empty()
          : Optional.of(parse(generic.getActualTypeArguments()[0], text, resolver));
    }
    if (!(type instanceof Class<?> plain)) {
      throw new IllegalArgumentException("settings of type " + type + " cannot be read");
    }
    if (plain == String.class) {
      return text;
    }
    if (text.isBlank()) {
      throw new IllegalArgumentException("it needs a value");
    }
    if (plain == Path.class) {
      return resolver.path(text);
    }
    if (plain == Source.class) {
      return Source.parse(text, resolver::path);
    }
    return resolver.stage(plain, text.strip()).orElseGet(() -> parsePlain(plain, text.strip()));
  }

  private static Object parsePlain(Class<?> type, String text) {
    if (type == int.class || type == Integer.class) {
      return number(text, "a whole number", BigDecimal::intValueExact);
    }
    if (type == long.class || type == Long.class) {
      return number(text, "a whole number", BigDecimal::longValueExact);
    }
    if (type == double.class || type == Double.class) {
      return decimal(text);
    }
    if (type == boolean.class || type == Boolean.class) {
      return oneOf(List.of(true, false), text);
    }
    if (type.isEnum()) {
      return oneOf(List.of(type.getEnumConstants()), text);
    }
    try {
      return type.getMethod("parse", String.class).invoke(null, text);
    } catch (ReflectiveOperationException e) {
      throw explained(e);
    }
  }

  /** Reads a finite number. */
  public static double decimal(String text) {
    double value =
        number(
            text.strip(),
            "a number with a decimal point, such as 0.5 or 1e-3",
            BigDecimal::doubleValue);
    if (Double.isInfinite(value)) {
      throw new IllegalArgumentException("the number is too large");
    }
    return value;
  }

  private static <T> T number(String text, String expected, Function<BigDecimal, T> convert) {
    try {
      return convert.apply(new BigDecimal(text));
    } catch (NumberFormatException | ArithmeticException e) {
      throw new IllegalArgumentException("it must be " + expected, e);
    }
  }

  private static Object oneOf(List<?> choices, String text) {
    return choices.stream()
        .filter(choice -> format(choice).equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "it must be one of "
                        + choices.stream().map(Values::format).collect(Collectors.joining(", "))));
  }

  /** The complaint of a constructor or parser that was called by reflection. */
  static IllegalArgumentException explained(ReflectiveOperationException e) {
    return e.getCause() instanceof RuntimeException cause
        ? new IllegalArgumentException(cause.getMessage(), cause)
        : new IllegalArgumentException(
            "its type must be public and have a static parse(String)", e);
  }

  public static String format(Object value) {
    return format(value, Path::toString);
  }

  /** The same, with a way of writing paths. */
  static String format(Object value, Function<Path, String> paths) {
    if (value instanceof Optional<?> optional) {
      return optional.map(present -> format(present, paths)).orElse(AUTO);
    }
    if (value instanceof Path path) {
      return paths.apply(path);
    }
    if (value instanceof Source source) {
      return paths.apply(source.file()) + source.variable().map(name -> ":" + name).orElse("");
    }
    if (value instanceof Provider stage) {
      return stage.name();
    }
    if (value instanceof Enum<?> choice) {
      return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
    return value.toString();
  }
}
