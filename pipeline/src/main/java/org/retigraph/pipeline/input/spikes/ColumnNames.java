package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * Which column of a table holds what, written as {@code cell:node,time:onset}.
 *
 * @param columns for some roles, a column's name, its number from 1, or {@code none}
 */
public record ColumnNames(Map<Role, String> columns) {
  static final ColumnNames UNSAID = new ColumnNames(Map.of());

  /** What a column can say about a spike. */
  public enum Role {
    CELL,
    TIME,
    REPEAT,
    STIMULUS,
    CHANNEL
  }

  public ColumnNames {
    columns = Map.copyOf(columns);
  }

  public static ColumnNames parse(String text) {
    Map<Role, String> columns = new HashMap<>();
    for (String pair : Names.parse(text).list()) {
      String[] parts = pair.split("\\s*[:=]\\s*", 2);
      Optional<Role> role =
          Arrays.stream(Role.values())
              .filter(each -> each.name().equalsIgnoreCase(parts[0]))
              .findAny();
      if (role.isEmpty() || parts.length < 2 || columns.put(role.get(), parts[1]) != null) {
        throw new IllegalArgumentException(
            "give any of cell, time, repeat, stimulus and channel once, each with its column's"
                + " name or number, as in cell:node,time:2");
      }
    }
    return new ColumnNames(columns);
  }

  Optional<String> of(Role role) {
    return Optional.ofNullable(columns.get(role));
  }

  /** These names, and one more unless they already give that role a column. */
  ColumnNames or(Role role, String column) {
    return with(role, of(role).orElse(column));
  }

  ColumnNames with(Role role, String column) {
    Map<Role, String> more = new HashMap<>(columns);
    more.put(role, column);
    return new ColumnNames(more);
  }

  @Override
  public String toString() {
    return Arrays.stream(Role.values())
        .flatMap(role -> of(role).map(column -> Values.format(role) + ":" + column).stream())
        .collect(Collectors.joining(","));
  }
}
