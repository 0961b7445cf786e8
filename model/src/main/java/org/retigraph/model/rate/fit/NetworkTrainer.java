package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.field.InputSelector;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.tuning.Split;

/**
 * Fits a rate model. It sets frames aside for inner validation, finds the cells on the rest, and
 * trains each shape that suits them. The one that validates best is then trained briefly on all the
 * frames, and each cell's rate is drawn towards its mean as far as validation advised.
 */
record NetworkTrainer(Kind kind, RateSettings settings) implements RateTrainer {

  /** The shares of a fit that are done once the cells are found, and once the shape is chosen. */
  private static final double SELECTED = 0.15;

  private static final double CHOSEN = 0.85;

  @Override
  public int lookback(OptionalDouble frameRate) {
    return settings.lookbackFrames(frameRate);
  }

  @Override
  public RateModel restore(State state) {
    return new NetworkModel(kind, state).checked();
  }

  @Override
  public RateFit train(RateExamples examples, long seed, DoubleConsumer progress) {
    int lookback = lookback(examples.frameRate());
    Split split = InnerSplit.of(examples, lookback);
    int[] learning = Rows.pick(examples.rows(), split.train());
    int[] cells = split.test().length == 0 ? new int[0] : Totals.activeCells(examples, learning);
    State state = StoredModel.population(examples, cells);
    RateFit fit =
        cells.length == 0
            ? new RateFit(restore(state), StoredModel.TOO_FEW, OptionalDouble.empty(), 0)
            : fit(examples, split, cells, state, new SplittableRandom(seed), progress);
    progress.accept(1);
    return fit;
  }

  private RateFit fit(
      RateExamples examples,
      Split split,
      int[] cells,
      State population,
      SplittableRandom random,
      DoubleConsumer progress) {
    LagBins lags = LagBins.upTo(lookback(examples.frameRate()));
    FrameSequence sequence =
        new FrameSequence(examples.stimuli(), examples.rows(), lags.lookback());
    TrainingFrames frames =
        new TrainingFrames(
            sequence,
            lags,
            Responses.read(examples.spikes(), cells, examples.rows(), sequence),
            Rows.pick(sequence.positions(), split.train()));
    InputFields selected = InputSelector.select(examples.layout(), frames);
    progress.accept(SELECTED);
    Validation validation =
        new Validation(selected.series(), frames, Rows.pick(sequence.positions(), split.test()));
    TrainingLoop best =
        choose(selected, frames, validation, random, part(progress, SELECTED, CHOSEN));
    Validation.Shrinkage shrinkage = validation.shrinkage(best.network());
    best.finish(sequence.positions(), part(progress, CHOSEN, 1));
    State state = NetworkModel.fitted(population, selected, best.network(), shrinkage.shares());
    String choice =
        Arrays.stream(shrinkage.shares()).anyMatch(share -> share > 0)
            ? best.description()
            : StoredModel.UNBEATEN;
    return new RateFit(
        restore(state), choice, OptionalDouble.of(shrinkage.bitsPerSpike()), best.epochs());
  }

  private TrainingLoop choose(
      InputFields selected,
      TrainingFrames frames,
      Validation validation,
      SplittableRandom random,
      DoubleConsumer progress) {
    List<Shapes.Shape> shapes = Shapes.suitedTo(kind, selected, frames);
    List<TrainingLoop> descents = new ArrayList<>();
    for (Shapes.Shape shape : shapes) {
      SplittableRandom own = random.split();
      TrainingLoop loop =
          new TrainingLoop(
              shape.start().apply(own), selected.series(), frames, settings.penalty(), own);
      double done = descents.size();
      loop.run(
          settings.epochs().orElse(shape.epochs()),
          validation,
          part(progress, done / shapes.size(), (done + 1) / shapes.size()));
      descents.add(loop);
    }
    return descents.stream().max(Comparator.comparingDouble(TrainingLoop::gain)).orElseThrow();
  }

  private static DoubleConsumer part(DoubleConsumer progress, double from, double to) {
    return share -> progress.accept(Math.min(to, from + share * (to - from)));
  }
}
