package org.retigraph.pipeline.response;

import java.util.List;
import java.util.Locale;
import org.retigraph.pipeline.settings.Names;

/**
 * What {@code --target} asks to predict.
 *
 * @param cells the ids after {@code cells:}
 */
public record TargetSpec(Kind kind, List<String> cells) {
  public static final TargetSpec ANY = new TargetSpec(Kind.ANY, List.of());

  /** The kinds of target. */
  public enum Kind {
    /** Whether some cell fired. */
    ANY,
    /** Whether one of the listed cells fired. */
    CELLS
  }

  public TargetSpec {
    cells = List.copyOf(cells);
  }

  public static TargetSpec parse(String text) {
    if (text.equalsIgnoreCase("any")) {
      return ANY;
    }
    if (text.toLowerCase(Locale.ROOT).startsWith("cells:")) {
      return new TargetSpec(Kind.CELLS, Names.parse(text.substring(6)).list());
    }
    throw new IllegalArgumentException("it must be any, or a list such as cells:3,7");
  }

  @Override
  public String toString() {
    return kind == Kind.ANY ? "any" : "cells:" + String.join(",", cells);
  }
}
