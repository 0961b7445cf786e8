package org.retigraph.extractors;

import java.util.List;
import java.util.stream.IntStream;

/** The usual names of a movie's colour planes. */
public final class Planes {
  public static final List<String> GREY = List.of("grey");
  public static final List<String> RGB = List.of("red", "green", "blue");

  private Planes() {}

  /** For planes that nothing names: plane0, plane1 and so on, or grey if there is only one. */
  public static List<String> numbered(int count) {
    return count == 1
        ? GREY
        : IntStream.range(0, count).mapToObj(plane -> "plane" + plane).toList();
  }
}
