package org.retigraph.model.baseline.knn;

import java.util.List;
import java.util.function.IntFunction;
import org.retigraph.model.Fit;
import org.retigraph.model.Model;
import org.retigraph.model.Trainer;
import org.retigraph.model.baseline.BaselineProvider;
import org.retigraph.model.data.Examples;
import org.retigraph.model.data.Nodes;
import org.retigraph.model.data.State;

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
    return new Fits() {
      @Override
      public Fit fit(int candidate) {
        return Fit.of(new Voting(neighbours, ks().get(candidate)));
      }

      /** Finding the neighbours is nearly all of the work, so every k is scored at once. */
      @Override
      public IntFunction<Scored> scoring(Nodes heldOut) {
        double[][] scores = neighbours.scores(heldOut.vectors(), ks());
        return candidate -> new Scored(fit(candidate), scores[candidate]);
      }
    };
  }

  @Override
  public Model restore(State state) {
    return new Voting(Neighbours.restore(state), state.count("k"));
  }

  private record Voting(Neighbours neighbours, int k) implements Model {
    @Override
    public double[] score(Nodes nodes) {
      return neighbours.scores(nodes.vectors(), List.of(k))[0];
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
