package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Which column of a table holds what, written as {@code cell:node,time:onset}. A role that is given
 * several columns has their values joined.
 *
 * @param columns for some roles, their columns' names, their numbers from 1, or {@code none}
 */
public record ColumnNames(Map<Role, List<String>> columns) {
  static final ColumnNames UNSAID = new ColumnNames(Map.of());

  /** What a column can say about a spike. */
  public enum Role {
    CELL,
    TIME,
    REPEAT,
    STIMULUS,
    CHANNEL,
    IGNORE;

    /** Whether the column may also be one of the triggers or the frame times. */
    boolean isShared() {
      return this == STIMULUS || this == IGNORE;
    }
  }

  public ColumnNames {
    columns = Map.copyOf(columns);
  }

  public static ColumnNames parse(String text) {
    ColumnNames names = UNSAID;
    for (String pair : Names.parse(text).list()) {
      String[] parts = pair.split("\\s*[:=]\\s*", 2);
      Optional<Role> role =
          Arrays.stream(Role.values())
              .filter(each -> each.name().equalsIgnoreCase(parts[0]))
              .findAny();
      if (role.isEmpty()
          || parts.length < 2
          || (role.get() == Role.TIME && names.of(Role.TIME).isPresent())) {
        throw new IllegalArgumentException(
            "give time once, and any of cell, repeat, stimulus, channel and ignore, each with its"
                + " column's name or number, as in cell:node,time:2");
      }
      names = names.and(role.get(), parts[1]);
    }
    return names;
  }

  Optional<String> of(Role role) {
    return all(role).stream().findFirst();
  }

  List<String> all(Role role) {
    return columns.getOrDefault(role, List.of());
  }

  boolean ignores(String name) {
    return all(Role.IGNORE).stream().anyMatch(name::equalsIgnoreCase);
  }

  boolean rulesOut(Role role) {
    return of(role).filter("none"::equalsIgnoreCase).isPresent();
  }

  /** Whether some column has a role that only a row for each spike can have. */
  boolean describesSpikes() {
    return columns.keySet().stream().anyMatch(role -> !role.isShared());
  }

  /** Those of these names that pass a test. */
  ColumnNames only(BiPredicate<Role, String> test) {
    ColumnNames kept = UNSAID;
    for (Role role : Role.values()) {
      for (String column : all(role)) {
        kept = test.test(role, column) ? kept.and(role, column) : kept;
      }
    }
    return kept;
  }

  /** These names, and one more unless they already give that role a column. */
  ColumnNames or(Role role, String column) {
    return of(role).isPresent() ? this : and(role, column);
  }

  /** With one more column in a role. */
  ColumnNames and(Role role, String column) {
    return with(role, Stream.concat(all(role).stream(), Stream.of(column)).toList());
  }

  ColumnNames with(Role role, List<String> own) {
    Map<Role, List<String>> more = new HashMap<>(columns);
    more.put(role, own);
    return new ColumnNames(more);
  }

  @Override
  public String toString() {
    return Arrays.stream(Role.values())
        .flatMap(role -> all(role).stream().map(column -> Values.format(role) + ":" + column))
        .collect(Collectors.joining(","));
  }
}
