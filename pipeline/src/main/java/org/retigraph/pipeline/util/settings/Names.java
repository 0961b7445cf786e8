package org.retigraph.pipeline.util.settings;

import java.util.Arrays;
import java.util.List;

/** A comma-separated list of names. */
public record Names(List<String> list) {
  public Names {
    list = List.copyOf(list);
    if (list.isEmpty() || list.contains("")) {
      throw new IllegalArgumentException("a name in the list is empty");
    }
  }

  public static Names parse(String text) {
    return new Names(Arrays.stream(text.split(",", -1)).map(String::strip).toList());
  }

  @Override
  public String toString() {
    return String.join(",", list);
  }
}
