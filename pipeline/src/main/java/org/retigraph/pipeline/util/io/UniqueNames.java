package org.retigraph.pipeline.util.io;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes harmless file names from users' text, no two the same on any file system. */
public final class UniqueNames {
  private static final int LONGEST_PART = 48;

  private final Set<String> taken = new HashSet<>();

  /** The parts, joined by underscores. */
  public String of(String... parts) {
    String stem = Arrays.stream(parts).map(UniqueNames::safe).collect(Collectors.joining("_"));
    String name = stem;
    for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
      name = stem + "-" + copy;
    }
    return name;
  }

  private static String safe(String text) {
    String safe = text.replaceAll("[^A-Za-z0-9+_-]+", "-").replaceAll("^[-+]+|-+$", "");
    return safe.isEmpty() ? "x" : safe.substring(0, Math.min(LONGEST_PART, safe.length()));
  }
}
