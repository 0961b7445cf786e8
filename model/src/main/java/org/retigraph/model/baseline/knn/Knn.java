package org.retigraph.model.baseline.knn;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;

/** A vote of the k nearest training nodes, with no learned metric. */
public record Knn(KnnSettings settings) implements Trainer {
  private static final List<Integer> GRID =
      List.of(4096, 2048, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 2, 1);

  private List<Integer> ks() {
    return settings.k().map(List::of).orElse(GRID);
  }

  @Override
  public List<String> candidates() {
    return ks().stream().map(k -> "k=" + k).toList();
  }

  @Override
  public Fits start(Examples examples, Effort effort, long seed) {
    Neighbours neighbours = Neighbours.of(examples, settings.pool());
    if (effort == Effort.FULL) {
      return candidate -> Fit.of(model(neighbours, ks().get(candidate)));
    }
    // Tuning scores the same nodes with each candidate, and finding the neighbours is nearly all of
    // the work. So every k is scored at once, and the result is kept.
    Map<Vectors, double[][]> known = Collections.synchronizedMap(new WeakHashMap<>());
    Function<Nodes, double[][]> byK =
        nodes ->
            known.computeIfAbsent(nodes.vectors(), queries -> neighbours.scores(queries, ks()));
    return candidate ->
        Fit.of(
            new Voting(
                neighbours, ks().get(candidate), byK.andThen(scores -> scores[candidate].clone())));
  }

  @Override
  public Model restore(State state) {
    return model(Neighbours.restore(state), state.count("k"));
  }

  private static Model model(Neighbours neighbours, int k) {
    return new Voting(neighbours, k, nodes -> neighbours.scores(nodes.vectors(), List.of(k))[0]);
  }

  private record Voting(Neighbours neighbours, int k, Function<Nodes, double[]> scorer)
      implements Model {
    @Override
    public double[] score(Nodes nodes) {
      return scorer.apply(nodes);
    }

    @Override
    public State state() {
      return neighbours.state().with("k", k);
    }
  }

  /** Provides {@code knn}. */
  public static final class Provider extends BaselineProvider<KnnSettings> {
    public Provider() {
      super("knn", "a vote of the k nearest training frames", KnnSettings.DEFAULT, Knn::new);
    }
  }
}
