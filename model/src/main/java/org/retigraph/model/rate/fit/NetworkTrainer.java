package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.field.Survey;
import org.retigraph.model.rate.field.Surveyor;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.Timeline;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.tuning.Split;

/**
 * Fits a rate model. It sets frames aside for inner validation, finds the cells on the rest, and
 * trains each shape that suits them. The one that validates best is then trained briefly on all the
 * frames, and each cell's rate is drawn towards its mean as far as validation advised.
 */
record NetworkTrainer(Kind kind, RateSettings settings) implements RateTrainer {
  /** Where the frame rate is unknown, this gives the whole look-back on any usual display. */
  private static final double ASSUMED_HERTZ = 60;

  /** A cell with fewer spikes to learn from gets its mean rate. */
  private static final int FEWEST_SPIKES = 10;

  /** The shares of a fit that are done once the cells are found, and once the shape is chosen. */
  private static final double SURVEYED = 0.15;

  private static final double CHOSEN = 0.85;

  @Override
  public int lookback(OptionalDouble frameRate) {
    return (int) Math.round(settings.lookback() * frameRate.orElse(ASSUMED_HERTZ));
  }

  @Override
  public RateModel restore(State state) {
    return new NetworkModel(kind, state);
  }

  @Override
  public RateFit train(RateExamples examples, long seed, DoubleConsumer progress) {
    int lookback = lookback(examples.frameRate());
    Split split = InnerSplit.of(examples, lookback);
    int[] learning = Rows.pick(examples.rows(), split.train());
    int[] cells =
        IntStream.range(0, split.test().length == 0 ? 0 : examples.spikes().cells())
            .filter(cell -> totals(examples, cell, learning).spikes() >= FEWEST_SPIKES)
            .toArray();
    double[] means =
        IntStream.range(0, examples.spikes().cells())
            .mapToDouble(cell -> totals(examples, cell, examples.rows()).meanRate())
            .toArray();
    State state = NetworkModel.population(examples.layout().width(), means, cells);
    RateFit fit =
        cells.length == 0
            ? new RateFit(
                restore(state), "mean rates: too few spikes to fit", OptionalDouble.empty(), 0)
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
    Timeline timeline = new Timeline(examples.stimuli(), examples.rows(), lags.lookback());
    TrainingFrames frames =
        new TrainingFrames(
            timeline,
            lags,
            Responses.read(examples.spikes(), cells, examples.rows(), timeline),
            Rows.pick(timeline.positions(), split.train()));
    Survey survey = Surveyor.survey(examples.layout(), frames);
    progress.accept(SURVEYED);
    Validation validation =
        new Validation(survey.series(), frames, Rows.pick(timeline.positions(), split.test()));
    Descent best = choose(survey, frames, validation, random, part(progress, SURVEYED, CHOSEN));
    Validation.Trust trust = validation.trust(best.network());
    best.finish(timeline.positions(), part(progress, CHOSEN, 1));
    State state = NetworkModel.fitted(population, survey, best.network(), trust.shares());
    String choice =
        Arrays.stream(trust.shares()).anyMatch(share -> share > 0)
            ? best.description()
            : "mean rates: nothing beat them on inner validation";
    return new RateFit(
        restore(state), choice, OptionalDouble.of(trust.bitsPerSpike()), best.epochs());
  }

  private Descent choose(
      Survey survey,
      TrainingFrames frames,
      Validation validation,
      SplittableRandom random,
      DoubleConsumer progress) {
    List<Shapes.Shape> shapes = Shapes.suitedTo(kind, survey, frames);
    List<Descent> descents = new ArrayList<>();
    for (Shapes.Shape shape : shapes) {
      SplittableRandom own = random.split();
      Descent descent =
          new Descent(shape.start().apply(own), survey.series(), frames, settings.penalty(), own);
      double done = descents.size();
      descent.run(
          settings.epochs().orElse(shape.epochs()),
          validation,
          part(progress, done / shapes.size(), (done + 1) / shapes.size()));
      descents.add(descent);
    }
    return descents.stream().max(Comparator.comparingDouble(Descent::gain)).orElseThrow();
  }

  private static DoubleConsumer part(DoubleConsumer progress, double from, double to) {
    return share -> progress.accept(Math.min(to, from + share * (to - from)));
  }

  private record Totals(long spikes, long trials) {
    double meanRate() {
      return (double) spikes / Math.max(1, trials);
    }
  }

  private static Totals totals(RateExamples examples, int cell, int[] rows) {
    int[] counts = examples.spikes().counts(cell, rows);
    int[] trials = examples.spikes().trials(cell, rows);
    return new Totals(
        IntStream.range(0, rows.length).mapToLong(i -> trials[i] > 0 ? counts[i] : 0).sum(),
        Arrays.stream(trials).asLongStream().sum());
  }
}
