package org.retigraph.pipeline.util.settings;

import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.NamesFiles;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.io.Source;

/**
 * One settings record under a prefix: its component {@code fooBar} has the key {@code
 * PREFIX.foo-bar}, or {@code foo-bar} if the prefix is empty.
 */
public record Group(String prefix, Record values) {
  /** Each key's value, in the record's order. */
  public Map<String, Object> entries() {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (RecordComponent component : components()) {
      try {
        entries.put(key(component), component.getAccessor().invoke(values));
      } catch (ReflectiveOperationException e) {
        throw new InputException(
            "The settings of '" + prefix + "' cannot be read. Make their record public.", e);
      }
    }
    return entries;
  }

  /** Each key's value as users write it. */
  public Map<String, String> texts() {
    return texts(Path::toString);
  }

  /** The same, with a way of writing paths. */
  public Map<String, String> texts(Function<Path, String> paths) {
    Map<String, String> texts = new LinkedHashMap<>();
    entries().forEach((key, value) -> texts.put(key, Values.format(value, paths)));
    return texts;
  }

  /** The files that the values name, by key. */
  public Map<String, Path> files() {
    Map<String, Path> files = new LinkedHashMap<>();
    entries()
        .forEach(
            (key, value) -> {
              Object plain =
                  value instanceof Optional<?> optional && optional.isPresent()
                      ? optional.get()
                      : value;
              if (plain instanceof Path path) {
                files.put(key, path);
              }
              if (plain instanceof Source source) {
                files.put(key, source.file());
              }
            });
    return files;
  }

  /** Those files, and any that they name in turn, such as a network's weights. */
  public List<Path> allFiles() {
    return files().values().stream()
        .flatMap(file -> Stream.concat(Stream.of(file), namedBy(file).stream()))
        .toList();
  }

  private List<Path> namedBy(Path file) {
    return values instanceof NamesFiles names ? names.filesNamedBy(file) : List.of();
  }

  /** Each file's checksum, by key. That of a file which names others covers them too. */
  public Map<String, String> checksums(Function<Path, String> checksum) {
    Map<String, String> checksums = new LinkedHashMap<>();
    files()
        .forEach(
            (key, file) -> {
              String sum = checksum.apply(file);
              for (Path named : namedBy(file)) {
                sum = new Digest().add(sum, checksum.apply(named)).hex();
              }
              checksums.put(key, sum);
            });
    return checksums;
  }

  /** The values as text for a cache key: a file stands for its content, not for its path. */
  public String fingerprint(Function<Path, String> checksum) {
    Map<String, String> texts = texts();
    texts.putAll(checksums(checksum));
    return texts.toString();
  }

  /** Applies those of the changes that are this group's, all at once, and checks the result. */
  Group with(Map<String, String> changes, Resolver resolver) {
    Map<String, Object> entries = entries();
    List<String> given = new ArrayList<>();
    for (RecordComponent component : components()) {
      String text = changes.get(key(component));
      if (text == null) {
        continue;
      }
      given.add(key(component) + "=" + text);
      try {
        entries.put(key(component), Values.parse(component.getGenericType(), text, resolver));
      } catch (IllegalArgumentException e) {
        throw refusal(key(component) + "=" + text, e);
      }
    }
    try {
      Class<?>[] types =
          Arrays.stream(components()).map(RecordComponent::getType).toArray(Class<?>[]::new);
      return given.isEmpty()
          ? this
          : new Group(
              prefix,
              values.getClass().getConstructor(types).newInstance(entries.values().toArray()));
    } catch (ReflectiveOperationException e) {
      throw refusal(String.join(", ", given), Values.explained(e));
    }
  }

  private static InputException refusal(String settings, IllegalArgumentException cause) {
    return new InputException(
        "Cannot use "
            + settings
            + ": "
            + String.valueOf(cause.getMessage()).replaceFirst("\\.?$", "."),
        cause);
  }

  private RecordComponent[] components() {
    return values.getClass().getRecordComponents();
  }

  private String key(RecordComponent component) {
    return (prefix.isEmpty() ? "" : prefix + ".")
        + component.getName().replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
  }
}
