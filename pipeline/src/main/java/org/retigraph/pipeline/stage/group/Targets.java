package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.PrincipalAxes;
import org.retigraph.pipeline.util.Digest;

/** Groups spikes into the targets that a {@link TargetSpec} asks for. */
public record Targets(SpikeRaster population, PopulationSettings settings, long seed) {
  /**
   * The targets. Those of {@code count} are the count, then the components of the pattern.
   *
   * @param frames all that take part; they settle only the order of the groups
   */
  public List<Target> of(TargetSpec spec, int[] frames) {
    int size = population.size();
    return switch (spec.kind()) {
      case ANY -> List.of(Target.fixed("any", population.anyOf(Rows.all(size))));
      case CELLS ->
          List.of(
              Target.fixed(
                  spec.toString(),
                  population.anyOf(spec.cells().stream().mapToInt(this::position).toArray())));
      case EACH ->
          IntStream.range(0, size)
              .mapToObj(
                  cell ->
                      Target.fixed("cells:" + population.ids().get(cell), population.anyOf(cell)))
              .toList();
      case TOP ->
          chosen(
              "top",
              Math.min(size, spec.number()),
              seen ->
                  Arrays.stream(population.ranked(seen))
                      .limit(spec.number())
                      .<Response>mapToObj(population::anyOf)
                      .toList());
      case GROUPS -> {
        int[] whole = population.graph(frames).groups(spec.number(), seed);
        yield chosen(
            "group",
            spec.number(),
            seen ->
                groups(population.graph(seen).groups(spec.number(), seed), whole, spec.number()));
      }
      case COUNT -> {
        Target count =
            Target.fixed(
                "count", population.weighted(DoubleStream.generate(() -> 1).limit(size).toArray()));
        int components = size > 1 ? Math.min(size, settings.components()) : 0;
        yield Stream.concat(
                Stream.of(count),
                chosen("component", components, seen -> components(seen, components)).stream())
            .toList();
      }
    };
  }

  /** Targets whose cells depend on the frames that may be seen; they are chosen once for all. */
  private static List<Target> chosen(
      String prefix, int count, Function<int[], List<Response>> choose) {
    Map<String, List<Response>> known = new HashMap<>();
    return IntStream.range(0, count)
        .mapToObj(
            k ->
                new Target(
                    prefix + (k + 1),
                    seen ->
                        known
                            .computeIfAbsent(
                                new Digest().add(seen).hex(), key -> choose.apply(seen))
                            .get(k)))
        .toList();
  }

  /** A fold's groups, each in the place of the whole recording's group that it most overlaps. */
  private List<Response> groups(int[] found, int[] whole, int count) {
    double[] apart = new double[count * count];
    IntStream.range(0, found.length)
        .filter(cell -> found[cell] >= 0 && whole[cell] >= 0)
        .forEach(cell -> apart[whole[cell] * count + found[cell]]--);
    SortedMap<Integer, Integer> match = new TreeMap<>();
    for (int pair : Rows.sortedBy(apart)) {
      if (!match.containsValue(pair % count)) {
        match.putIfAbsent(pair / count, pair % count);
      }
    }
    return match.values().stream()
        .<Response>map(
            group ->
                population.anyOf(
                    IntStream.range(0, found.length)
                        .filter(cell -> found[cell] == group)
                        .toArray()))
        .toList();
  }

  /** Components that the frames do not have are 0 throughout. */
  private List<Response> components(int[] seen, int count) {
    DMatrixRMaj axes = PrincipalAxes.of(population.pattern().select(seen), count).axes();
    return IntStream.range(0, count)
        .<Response>mapToObj(
            k ->
                population.weighted(
                    k < axes.numRows ? Dense.row(axes, k) : new double[population.size()]))
        .toList();
  }

  private int position(String id) {
    List<String> ids = population.ids();
    if (!ids.contains(id)) {
      throw new InputException(
          "There is no cell '"
              + id
              + "': the "
              + ids.size()
              + " cells run from "
              + ids.get(0)
              + " to "
              + ids.get(ids.size() - 1)
              + ". Change --target.");
    }
    return ids.indexOf(id);
  }
}
