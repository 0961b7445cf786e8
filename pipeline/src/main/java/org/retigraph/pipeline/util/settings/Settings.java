package org.retigraph.pipeline.util.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.retigraph.pipeline.util.Spelling;

/** Typed settings records that can be changed by key. This is where users' text becomes types. */
public record Settings(List<Group> groups) {
  public Settings {
    groups = List.copyOf(groups);
  }

  /**
   * A copy with some keys changed.
   *
   * @throws InputException for an unknown key or an unfit value
   */
  public Settings with(Map<String, String> changes, Resolver resolver) {
    List<String> keys =
        groups.stream().flatMap(group -> group.entries().keySet().stream()).toList();
    for (String key : changes.keySet()) {
      if (!keys.contains(key)) {
        throw Spelling.unknown("setting", key, keys);
      }
    }
    return new Settings(groups.stream().map(group -> group.with(changes, resolver)).toList());
  }

  /** A copy in which the record of this type is replaced. */
  public Settings with(Record values) {
    Group old = group(values.getClass());
    return new Settings(
        groups.stream()
            .map(group -> group.equals(old) ? new Group(group.prefix(), values) : group)
            .toList());
  }

  public <T extends Record> T get(Class<T> type) {
    return type.cast(group(type).values());
  }

  public Group group(Class<? extends Record> type) {
    List<Group> found = groups.stream().filter(group -> type.isInstance(group.values())).toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          type.getSimpleName()
              + " is the type of the settings "
              + found.stream().map(Group::prefix).toList()
              + ", not of just one group. Change them by their keys.");
    }
    return found.get(0);
  }

  /** One key's value, as users write it. */
  public String text(String key, Function<Path, String> paths) {
    return groups.stream()
        .map(group -> group.texts(paths).get(key))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  public Group group(String prefix) {
    return groups.stream().filter(group -> group.prefix().equals(prefix)).findFirst().orElseThrow();
  }

  /** The current values under a prefix, with the type of its defaults. */
  @SuppressWarnings("unchecked") // A record class is final, so the defaults' class is exactly S.
  public <S extends Record> S get(String prefix, S defaults) {
    return (S) defaults.getClass().cast(group(prefix).values());
  }
}
