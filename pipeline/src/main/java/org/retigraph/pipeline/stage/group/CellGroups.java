package org.retigraph.pipeline.stage.group;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.plugin.AbstractProvider;

/**
 * For each group of similar cells, whether one of them fired. Groups are numbered in the order of
 * their first cells, so that not even a group's name depends on held-out spikes.
 */
public final class CellGroups extends AbstractProvider implements Grouping {
  public CellGroups() {
    super("groups", "groups:K is whether some cell fired, in each of K groups of similar cells");
  }

  @Override
  public void checkArgument(String argument) {
    TargetSpec.requireCount(argument, "groups:4");
  }

  @Override
  public List<Target> targets(SpikeRaster spikes, Request request) {
    int count = Integer.parseInt(request.argument());
    return Target.numbered(
        "group",
        Target.Kind.CHOSEN,
        count,
        seen -> responses(spikes, spikes.graph(seen).groups(count, request.seed()), count));
  }

  /** Clustering may leave a group empty. It comes last, and never fires. */
  private static List<Firing> responses(SpikeRaster spikes, int[] groupOfCell, int count) {
    return IntStream.concat(
            Arrays.stream(groupOfCell).filter(group -> group >= 0), IntStream.range(0, count))
        .distinct()
        .mapToObj(
            group ->
                spikes.anyOf(
                    IntStream.range(0, groupOfCell.length)
                        .filter(cell -> groupOfCell[cell] == group)
                        .toArray()))
        .toList();
  }
}
