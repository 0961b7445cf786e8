package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.rate.field.InputFields;
import org.retigraph.model.rate.field.InputSelector;
import org.retigraph.model.rate.input.FrameSequence;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.tuning.Split;

/**
 * Fits a rate model. It sets frames aside for inner validation, finds the cells on the rest, and
 * trains each shape that suits them. The cells then get the filters of their own that they need
 * beside the one that validates best. All is trained briefly on all the frames, and each cell's
 * rate is drawn towards its mean as far as validation advised.
 */
record NetworkTrainer(Kind kind, RateSettings settings) implements RateTrainer {

  /**
   * The shares of a fit that are done once the cells are found, the shape is chosen, and the cells
   * have their own filters.
   */
  private static final double SELECTED = 0.15;

  private static final double CHOSEN = 0.65;
  private static final double REFINED = 0.9;

  /**
   * The core of a stimulus with no more features than this, such as a full field, may see all the
   * past.
   */
  private static final int FEW_FEATURES = 3;

  @Override
  public int lookback(OptionalDouble frameRate) {
    return settings.past(frameRate).least();
  }

  @Override
  public RateModel restore(State state) {
    boolean ridge = kind == Kind.ANCHOR && state.matrices().containsKey(LinearRateModel.WEIGHTS);
    return (ridge ? new LinearRateModel(state) : new NetworkModel(kind, state)).checked();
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
    Past past = settings.past(examples.frameRate()).affordedBy(examples.stimuli(), examples.rows());
    LagBins all = LagBins.upTo(past.least()).extendedTo(past.most());
    LagBins lags = examples.layout().width() <= FEW_FEATURES ? all : LagBins.upTo(past.least());
    FrameSequence sequence = new FrameSequence(examples.stimuli(), examples.rows(), past);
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
        choose(
            Shapes.suitedTo(kind, selected, frames, past),
            selected,
            frames,
            validation,
            random,
            part(progress, SELECTED, CHOSEN));
    Network network = best.network();
    CellFit.Setup setup =
        new CellFit.Setup(
            kind,
            settings,
            HeadSize.of(network),
            frames,
            validation,
            past,
            all,
            new FloatProducts());
    CellFits own =
        new CellFitter(setup, selected, network, random.split())
            .fit(part(progress, CHOSEN, REFINED));
    Validation.Shrinkage shrinkage = validation.shrinkage(own.rates());
    boolean beaten = Arrays.stream(shrinkage.shares()).anyMatch(share -> share > 0);
    Optional<RateFit> ridge =
        kind == Kind.ANCHOR
            ? new RidgeRival(new LinearTrainer(settings), examples, split)
                .against(validation, cells, beaten ? validation.gain(own.rates()) : 0)
            : Optional.empty();
    if (ridge.isPresent()) {
      RateFit fit = ridge.get();
      return new RateFit(
          restore(Past.of(past.least()).addTo(fit.model().state())),
          fit.choice(),
          fit.innerBitsPerSpike(),
          fit.epochs());
    }
    best.finish(sequence.positions(), part(progress, REFINED, 1));
    own = joined(own, setup, selected, network, random);
    State state =
        OwnFilters.addTo(
            NetworkModel.fitted(past.addTo(population), selected, network, shrinkage.shares()),
            own.filters(),
            network.core().rank(),
            all);
    String choice = beaten ? best.description() + own.description() : StoredModel.UNBEATEN;
    return new RateFit(
        restore(state), choice, OptionalDouble.of(shrinkage.bitsPerSpike()), best.epochs());
  }

  /** Joins the cells' own filters and heads to the finished network, and returns those it kept. */
  private static CellFits joined(
      CellFits own,
      CellFit.Setup setup,
      InputFields selected,
      Network network,
      SplittableRandom random) {
    TrainingFrames frames = setup.frames();
    CellFits kept = own;
    if (frames.positions().length < CellFit.FEW_FRAMES) {
      // Those last steps move a short recording's core far, and its cells must not correct twice.
      kept = own.besideAnother(new CellFitter(setup, selected, network, random.split()));
    }
    kept.replaceHeads(network.head());
    float[][] rest = Network.atRest(network.core(), selected.series().length);
    new Population(network.core(), network.head(), kept.filters(), setup.lags(), rest)
        .calibrate(selected.series(), frames.responses(), frames.sequence().positions());
    return kept;
  }

  private TrainingLoop choose(
      List<Shapes.Shape> shapes,
      InputFields selected,
      TrainingFrames frames,
      Validation validation,
      SplittableRandom random,
      DoubleConsumer progress) {

    List<TrainingLoop> descents = new ArrayList<>();
    for (Shapes.Shape shape : shapes) {
      SplittableRandom own = random.split();
      TrainingLoop loop =
          new TrainingLoop(
              shape.start().apply(own),
              selected.series(),
              frames.responses(),
              settings.penalty(),
              own);
      double done = descents.size();
      loop.run(
          frames.positions(),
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
