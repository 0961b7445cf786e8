package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.RateTrainerProvider;
import org.retigraph.model.rate.fit.LinearProvider;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;

/** The far past of a run of rows is mirrored, so a model must be asked for long runs. */
class RateRowsTest extends DesignExperiments {
  private static final Queue<int[]> ASKED = new ConcurrentLinkedQueue<>();

  /** A linear model that notes the rows which it is asked for. */
  public static final class Watched implements RateTrainerProvider<Watched.Settings> {
    /** It has none. */
    public record Settings() {}

    @Override
    public String name() {
      return "watched";
    }

    @Override
    public String description() {
      return "notes its rows";
    }

    @Override
    public Settings defaults() {
      return new Settings();
    }

    @Override
    public RateTrainer create(Settings settings) {
      return new Trainer(new LinearProvider().create(new LinearProvider().defaults()));
    }
  }

  private record Trainer(RateTrainer linear) implements RateTrainer {
    @Override
    public int lookback(OptionalDouble frameRate) {
      return linear.lookback(frameRate);
    }

    @Override
    public RateFit train(RateExamples examples, long seed, DoubleConsumer progress) {
      return linear.train(examples, seed, progress);
    }

    @Override
    public RateModel restore(State state) {
      return new Model(linear.restore(state));
    }
  }

  private record Model(RateModel linear) implements RateModel {
    @Override
    public int cells() {
      return linear.cells();
    }

    @Override
    public int lookback() {
      return linear.lookback();
    }

    @Override
    public double[] meanRates() {
      return linear.meanRates();
    }

    @Override
    public int width() {
      return linear.width();
    }

    @Override
    public int[] silentCells() {
      return linear.silentCells();
    }

    @Override
    public State state() {
      return linear.state();
    }

    @Override
    public float[][] rates(List<Vectors> stimuli, int[] rows) {
      ASKED.add(rows);
      return linear.rates(stimuli, rows);
    }
  }

  @Test
  void testSetsArePredictedWholeAndTrainingFramesInRuns() {
    DMatrixRMaj movie = designs.noise(20_000);
    Pipeline.runWithModels(
        Experiment.defaults(Workspace.standard().withCache(Cache.NONE).withPlugin(Watched.class))
            .with("movie", movie("main", movie).toString())
            .with("spikes", spikes("main", counts(drive(movie), 1)).toString())
            .with("spike-axes", "repeat,cell,time")
            .with("rate", "30")
            .with("target", "rates")
            .with("transform", "pca:2")
            .with("protocol.folds", "2")
            .with("model", "watched"));

    // Each fold's test set and training frames, and both test sets again for the saved model.
    assertThat(ASKED).hasSizeGreaterThanOrEqualTo(6);
    for (int[] rows : ASKED) {
      assertThat(rows.length).isGreaterThan(7000);
      assertThat(IntStream.range(1, rows.length).filter(i -> rows[i] != rows[i - 1] + 1).count())
          .isLessThan(50);
    }
  }
}
