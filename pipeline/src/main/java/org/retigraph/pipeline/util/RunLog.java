package org.retigraph.pipeline.util;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What a run must own up to: its notes to the user, its inputs' checksums and its stages' times.
 */
public final class RunLog {
  /** How the note on the cache begins. */
  public static final String REUSED = "Reused from the cache: ";

  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Path, String> checksums = new TreeMap<>();
  private final Map<String, Double> seconds = new LinkedHashMap<>();
  private final Map<String, Integer> reused = new TreeMap<>();

  private final Set<String> leftOut = new LinkedHashSet<>();

  private List<String> overview = List.of();
  private String prefix = "";
  private String subject = "";

  /** Records a sentence for the user, such as what was left out; a repeated one is kept once. */
  public synchronized void note(String sentence) {
    notes.add(prefix + sentence);
  }

  /**
   * Does some work on a named subject, during which each note begins with a prefix. Nothing else
   * may run meanwhile.
   */
  public synchronized <T> T prefixing(String name, String text, Supplier<T> work) {
    subject = name;
    prefix = text;
    try {
      return work.get();
    } finally {
      subject = "";
      prefix = "";
    }
  }

  /** Records for the overview something that a reader left out, as in "3 of 40 clusters, noise". */
  public synchronized void leftOut(String phrase) {
    leftOut.add(subject.isEmpty() ? phrase : phrase + " (" + subject + ")");
  }

  /**
   * Makes the lines that say what was read from those phrases, and shows them. Of runs that are
   * compared, the first speaks for all.
   */
  public synchronized void overview(UnaryOperator<List<String>> lines, Progress progress) {
    if (overview.isEmpty()) {
      overview = List.copyOf(lines.apply(List.copyOf(leftOut)));
      progress.read(overview);
    }
  }

  public synchronized List<String> overview() {
    return overview;
  }

  /** Counts one result of a kind, in the plural, that came from the cache. */
  public synchronized void reused(String kind) {
    reused.merge(kind, 1, Integer::sum);
  }

  /** Records an input and returns its SHA-256. */
  public synchronized String checksum(Path input) {
    return checksums.computeIfAbsent(input.toAbsolutePath().normalize(), Digest::ofInput);
  }

  public <T> T timed(String stage, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    synchronized (this) {
      seconds.merge(stage, (System.nanoTime() - start) / 1e9, Double::sum);
    }
    return result;
  }

  public synchronized List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    if (!reused.isEmpty()) {
      all.add(
          reused.entrySet().stream()
              .map(kind -> kind.getKey() + ", " + kind.getValue())
              .collect(Collectors.joining("; ", REUSED, ".")));
    }
    return all;
  }

  public synchronized Map<Path, String> checksums() {
    return new TreeMap<>(checksums);
  }

  public synchronized Map<String, Double> seconds() {
    return new LinkedHashMap<>(seconds);
  }
}
