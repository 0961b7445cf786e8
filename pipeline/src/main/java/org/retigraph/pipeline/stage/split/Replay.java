package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.retigraph.model.data.Vectors;

/**
 * How a movie shows the same thing again, as when a whole session is exported. Plain blocks of time
 * would then be scored on frames that were trained on.
 *
 * @param period the frames from one showing to the next, if a third of what moves keeps to one
 * @param uneven whether a third of what moves recurs at other distances
 */
record Replay(OptionalInt period, boolean uneven) {
  static final Replay NONE = new Replay(OptionalInt.empty(), false);

  /** A smooth snippet's best match may be this many frames off. */
  private static final int SLACK = 3;

  /** Looks through the features of consecutive frames, in time proportional to their number. */
  static Replay in(Vectors frames) {
    List<int[]> probes = new Snippets(frames).recurrences();
    Map<Integer, Long> votes =
        probes.stream()
            .flatMap(distances -> Arrays.stream(distances).distinct().boxed())
            .collect(
                Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
    long most = votes.values().stream().mapToLong(count -> count).max().orElse(0);
    // Multiples of the period get votes too, and by chance a few more.
    OptionalInt period =
        votes.entrySet().stream()
            .filter(vote -> 3 * vote.getValue() >= probes.size() && vote.getValue() >= 0.8 * most)
            .mapToInt(Map.Entry::getKey)
            .findFirst();
    IntPredicate unexplained =
        distance -> period.isEmpty() || (distance + SLACK) % period.getAsInt() > 2 * SLACK;
    long stray =
        probes.stream().filter(distances -> Arrays.stream(distances).anyMatch(unexplained)).count();
    return new Replay(period, stray > 0 && 3 * stray >= probes.size());
  }

  /** For features that are compared: what any of them shows holds for all. */
  static Replay inAny(List<Replay> each) {
    return each.stream()
        .filter(replay -> replay.period().isPresent())
        .findFirst()
        .or(() -> each.stream().filter(Replay::uneven).findFirst())
        .orElse(NONE);
  }
}
