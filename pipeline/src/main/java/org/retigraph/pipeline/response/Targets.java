package org.retigraph.pipeline.response;

import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.spikes.SpikeCounts;

/** Groups spikes into the targets that a {@link TargetSpec} asks for. */
public final class Targets {
  private Targets() {}

  /** The targets, from one repeat or from all. */
  public static List<Target> of(TargetSpec spec, SpikeCounts spikes, Optional<Integer> repeat) {
    if (repeat.orElse(0) >= spikes.repeats()) {
      throw new InputException(
          "There is no repeat "
              + repeat.get()
              + ": the spikes have "
              + spikes.repeats()
              + ", counted from 0. Change protocol.repeat.");
    }
    int[] cells =
        switch (spec.kind()) {
          case ANY -> Rows.all(spikes.cells().size());
          case CELLS ->
              spec.cells().stream().mapToInt(id -> position(id, spikes.cells())).toArray();
        };
    return List.of(Target.fixed(spec.toString(), Response.anyOf(spikes, cells, repeat)));
  }

  private static int position(String id, List<String> ids) {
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
