package org.retigraph.model.rate.fit;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.rate.network.Head;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.network.Parameter;

/** What each cell's {@link CellFit} gave it. */
record CellFits(List<CellFit.Result> cells) {
  /** In the frames of inner validation, as (cell, frame). */
  float[][] rates() {
    return cells.stream().map(CellFit.Result::rates).toArray(float[][]::new);
  }

  List<OwnFilters> filters() {
    return cells.stream().map(CellFit.Result::filters).toList();
  }

  /** With the filters that stand beside the core fitted anew, since that has changed. */
  CellFits besideAnother(CellFitter fitter) {
    IntPredicate beside =
        c -> !cells.get(c).filters().isEmpty() && cells.get(c).filters().usesCore();
    if (IntStream.range(0, cells.size()).noneMatch(beside)) {
      return this;
    }
    List<CellFit.Result> anew = fitter.fit(share -> {}).cells;
    return new CellFits(
        IntStream.range(0, cells.size())
            .mapToObj(cell -> (beside.test(cell) ? anew : cells).get(cell))
            .toList());
  }

  /** Overwrites the heads of the cells that have new ones. */
  void replaceHeads(Head all) {
    for (int cell = 0; cell < cells.size(); cell++) {
      List<Parameter> own = cells.get(cell).head().map(Head::parameters).orElse(List.of());
      for (int i = 0; i < own.size(); i++) {
        all.parameters().get(i).values()[cell] = own.get(i).values()[0];
      }
    }
  }

  /** For people, to follow the description of the shared network. */
  String description() {
    long own = filters().stream().filter(filters -> !filters.isEmpty()).count();
    return own == 0
        ? ""
        : "; own filters for %d of %d cells (%d alone, %d adapting)"
            .formatted(
                own,
                cells.size(),
                filters().stream().filter(filters -> !filters.usesCore()).count(),
                filters().stream().filter(OwnFilters::adapts).count());
  }
}
