package org.retigraph.pipeline.stage.train;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.rate.PopulationSpikes;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateFit;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.UnrolledRepeats;
import org.retigraph.pipeline.util.Digest;

/**
 * One fit of a whole population: train on a fold's training frames, then predict every cell's rate
 * in its test frames. Counts have no classes, so nothing is balanced. Targets that have the same
 * fold make equal jobs, and so share the fit.
 *
 * @param number the fold's, from 0; -1 for the model of all frames
 */
public record RateJob(
    FeatureMatrix features,
    RateChain chain,
    CrossValidation crossValidation,
    SpikeRates population,
    int number,
    Fold fold)
    implements Job {
  /**
   * Raise this whenever the same job would give other rates for a reason that no provider knows.
   */
  private static final int VERSION = 2;

  /** Enough to know a mean rate well. */
  private static final int CALIBRATION_FRAMES = 4096;

  /** A trainer keeps at most about this many inputs for each frame. */
  private static final int MOST_INPUTS = 2048;

  /**
   * A predictor, and how its training went.
   *
   * @param seconds for transforming and fitting
   */
  public record Trained(RatePredictor predictor, RateFit fit, double seconds) {}

  /** Transforms the features, and trains on the spikes of the training frames alone. */
  public Trained train(DoubleConsumer progress) {
    long start = System.nanoTime();
    Dataset data = Dataset.of(features);
    TransformChain.Fitted transforms =
        chain.transforms().fit(data.stimuli(), fold.train(), data.units());
    List<Vectors> stimuli = transforms.applyToEach(data.stimuli());
    UnrolledRepeats unrolled =
        UnrolledRepeats.of(crossValidation, fold.train(), population.spikes());
    RateExamples examples =
        new RateExamples(
            unrolled.copies().stream().map(copy -> stimuli.get(copy.stimulus())).toList(),
            chain.layout(features.parts(), stimuli.get(0).width()),
            chain.hertz(),
            unrolled.rows(),
            spikes(unrolled),
            Rows.asDoubles(unrolled.rows()),
            unrolled.splitter());
    RateFit fit = chain.trainer().train(examples, seed(), progress);
    return new Trained(
        new RatePredictor(transforms, fit.model()), fit, (System.nanoTime() - start) / 1e9);
  }

  private PopulationSpikes spikes(UnrolledRepeats unrolled) {
    return new PopulationSpikes() {
      @Override
      public int cells() {
        return population.cells().length;
      }

      @Override
      public int[] counts(int cell, int[] rows) {
        return pick(cell, SpikeRaster.Totals::spikes, rows);
      }

      @Override
      public int[] trials(int cell, int[] rows) {
        return pick(cell, SpikeRaster.Totals::trials, rows);
      }

      private int[] pick(int cell, Function<SpikeRaster.Totals, int[]> part, int[] rows) {
        int[] byRow = new int[Arrays.stream(unrolled.rows()).max().orElse(-1) + 1];
        for (UnrolledRepeats.Copy copy : unrolled.copies()) {
          int[] byFrame =
              part.apply(population.spikes().totals(population.cells()[cell], copy.trials()));
          Arrays.stream(copy.rows()).forEach(row -> byRow[row] = byFrame[row - copy.shift()]);
        }
        return Rows.pick(byRow, rows);
      }
    };
  }

  /**
   * The sets of frames that are predicted: the fold's test sets, and then some training frames, on
   * which yes-or-no targets are calibrated. A run on rates has those too, so both share their fits.
   */
  List<int[]> predictedSets() {
    List<int[]> sets = new ArrayList<>(fold.tests());
    sets.add(Rows.thinned(fold.train(), CALIBRATION_FRAMES));
    return sets;
  }

  /** What a fit leaves behind. */
  public Cache.WithValues<PopulationFit.Summary> predict(Trained trained) {
    long start = System.nanoTime();
    FloatBuffer rates = rates(trained.predictor());
    PopulationFit.Summary summary =
        new PopulationFit.Summary(
            trained.fit().choice(),
            trained.fit().innerBitsPerSpike().orElse(Double.NaN),
            trained.fit().model().silentCells(),
            trained.seconds() + (System.nanoTime() - start) / 1e9,
            StoredMatrix.stages(trained.predictor().states()));
    return new Cache.WithValues<>(summary, rates);
  }

  /** The rates by set, then cell, then frame. */
  FloatBuffer rates(RatePredictor predictor) {
    Dataset data = Dataset.of(features);
    int frames = predictedSets().stream().mapToInt(set -> set.length).sum();
    FloatBuffer rates = FloatBuffer.allocate(Math.multiplyExact(population.cells().length, frames));
    for (int[] set : predictedSets()) {
      Arrays.stream(predictor.rates(data, set)).forEach(rates::put);
    }
    return rates.flip();
  }

  /** The spikes of the test frames are not in it: nothing may see them. */
  @Override
  public Cache.Key<PopulationFit.Summary> key() {
    Digest digest =
        new Digest()
            .add(VERSION)
            .add(
                "rates", features.fingerprint(), chain.fingerprint(), crossValidation.fingerprint())
            .add(seed())
            .add(fold.train());
    predictedSets().forEach(digest::add);
    UnrolledRepeats unrolled =
        UnrolledRepeats.of(crossValidation, fold.train(), population.spikes());
    PopulationSpikes spikes = spikes(unrolled);
    for (int cell = 0; cell < spikes.cells(); cell++) {
      digest.add(spikes.counts(cell, unrolled.rows())).add(spikes.trials(cell, unrolled.rows()));
    }
    return new Cache.Key<>("fits", PopulationFit.Summary.class, digest.hex());
  }

  private long seed() {
    return crossValidation.seedOf(number, fold);
  }

  @Override
  public long bytes() {
    long perFrame =
        Math.min(MOST_INPUTS, features.byFrame().width()) + 4L * population.cells().length;
    return Float.BYTES * perFrame * fold.train().length;
  }
}
