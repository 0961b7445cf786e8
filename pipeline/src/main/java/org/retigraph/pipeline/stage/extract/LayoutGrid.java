package org.retigraph.pipeline.stage.extract;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.Edges;

/** Finds the features that measure the same thing at neighbouring places. */
final class LayoutGrid {
  private LayoutGrid() {}

  /**
   * Joins each feature to the next in its row and in its column. They are numbered through all
   * parts.
   */
  static Edges of(List<FeatureInfo> parts) {
    Edges.Builder edges = new Edges.Builder();
    int column = 0;
    for (FeatureInfo part : parts) {
      Map<Kind, List<Placed>> maps = new HashMap<>();
      Map<Feature, Integer> copies = new HashMap<>();
      for (Feature own : part.layout().features()) {
        if (own.region() != null) {
          int copy = copies.merge(own.anywhere().withRegion(own.region()), 1, Integer::sum);
          maps.computeIfAbsent(new Kind(own.anywhere(), copy), unused -> new ArrayList<>())
              .add(new Placed(column, own.region().row(), own.region().column()));
        }
        column++;
      }
      for (List<Placed> map : maps.values()) {
        joinAlong(map, Placed::row, Placed::column, edges);
        joinAlong(map, Placed::column, Placed::row, edges);
      }
    }
    return edges.build();
  }

  /** A place may have several features that the layout does not tell apart, as a still's lags. */
  private record Kind(Feature anywhere, int copy) {}

  private record Placed(int feature, double row, double column) {}

  private static void joinAlong(
      List<Placed> map,
      ToDoubleFunction<Placed> line,
      ToDoubleFunction<Placed> along,
      Edges.Builder edges) {
    map.sort(Comparator.comparingDouble(line).thenComparingDouble(along));
    for (int i = 1; i < map.size(); i++) {
      if (line.applyAsDouble(map.get(i - 1)) == line.applyAsDouble(map.get(i))) {
        edges.add(map.get(i - 1).feature, map.get(i).feature);
      }
    }
  }
}
