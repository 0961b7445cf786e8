package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.Locale;
import org.retigraph.pipeline.util.settings.Names;
import org.retigraph.pipeline.util.settings.Values;

/**
 * What {@code --target} asks to predict.
 *
 * @param cells the ids after {@code cells:}
 * @param number the N of {@code top:N} or the K of {@code groups:K}
 */
public record TargetSpec(Kind kind, List<String> cells, int number) {
  public static final TargetSpec ANY = parse("any");

  /** The kinds of target. */
  public enum Kind {
    /** Whether some cell fired. */
    ANY,
    /** Whether one of the listed cells fired. */
    CELLS,
    /** Each cell on its own. */
    EACH,
    /** The most informative cells, each on its own. */
    TOP,
    /** For each group of similar cells, whether one of them fired. */
    GROUPS,
    /** How many cells fired, and which. */
    COUNT
  }

  public TargetSpec {
    cells = List.copyOf(cells);
  }

  public static TargetSpec parse(String text) {
    String[] parts = text.split(":", 2);
    String lower = text.toLowerCase(Locale.ROOT);
    if (!lower.matches("any|each|count|(top|groups):[1-9]\\d{0,5}|cells:.+")) {
      throw new IllegalArgumentException(
          "it must be any, cells:3,7, each, top:N, groups:K or count");
    }
    Kind kind = Kind.valueOf(parts[0].toUpperCase(Locale.ROOT));
    return kind == Kind.CELLS
        ? new TargetSpec(kind, Names.parse(parts[1]).list(), 0)
        : new TargetSpec(kind, List.of(), parts.length > 1 ? Integer.parseInt(parts[1]) : 0);
  }

  @Override
  public String toString() {
    return Values.format(kind)
        + (kind == Kind.CELLS ? ":" + String.join(",", cells) : number > 0 ? ":" + number : "");
  }
}
