package org.retigraph.pipeline.util;

import java.util.List;
import java.util.stream.Collectors;

/** Lists in a sentence. Of many items, they give the first few and how many more there are. */
public final class Listed {
  private static final int MOST_LISTED = 10;

  private Listed() {}

  /** As in "cell 8" or "cells 3, 8", since a bare 8 would be read as a count. */
  public static String ids(String noun, List<?> ids) {
    return noun + (ids.size() == 1 ? " " : "s ") + some(ids);
  }

  /** The same with no noun. */
  public static String some(List<?> items) {
    return items.stream().limit(MOST_LISTED).map(Object::toString).collect(Collectors.joining(", "))
        + (items.size() > MOST_LISTED ? " and " + (items.size() - MOST_LISTED) + " more" : "");
  }
}
