package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.pipeline.util.Digest;

/**
 * One thing to predict.
 *
 * @param responseGiven its response, given the only frames that may be looked at in choosing its
 *     cells: a fold's training frames, or all frames for the final model
 */
public record Target(String name, Kind kind, Function<int[], Response> responseGiven) {
  /** How a target is reported. */
  public enum Kind {
    /** Its cells are known beforehand. */
    FIXED,
    /** Each fold chooses its cells. */
    CHOSEN,
    /** A principal component of the population's pattern. All of them are scored together. */
    COMPONENT
  }

  public static Target fixed(String name, Response response) {
    return new Target(name, Kind.FIXED, frames -> response);
  }

  /**
   * Targets that are chosen together from the frames that may be seen, and numbered from 1.
   *
   * @param choose gives {@code count} responses; it is asked once for each set of frames
   */
  public static List<Target> numbered(
      String prefix, Kind kind, int count, Function<int[], List<? extends Response>> choose) {
    Map<String, List<? extends Response>> known = new ConcurrentHashMap<>();
    Function<int[], List<? extends Response>> once =
        seen -> known.computeIfAbsent(new Digest().add(seen).hex(), key -> choose.apply(seen));
    return IntStream.range(0, count)
        .mapToObj(k -> new Target(prefix + (k + 1), kind, seen -> once.apply(seen).get(k)))
        .toList();
  }
}
