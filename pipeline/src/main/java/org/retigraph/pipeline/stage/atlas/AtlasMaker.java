package org.retigraph.pipeline.stage.atlas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.AtlasProbe;
import org.retigraph.model.rate.atlas.Tiling;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.rate.RateChain;
import org.retigraph.pipeline.stage.train.rate.RatePredictor;

/** Hands the fits of one model of firing rates to an {@link AtlasProbe}. */
public final class AtlasMaker {
  private final CombinationFits fits;
  private final Job job;
  private final RateChain chain;

  /** Takes a model that was fitted to firing rates, which only a {@link RateChain} can be. */
  public AtlasMaker(CombinationFits fits) {
    this.fits = fits;
    job = fits.combination().finalJob();
    chain = (RateChain) job.chain();
  }

  /** The atlas where there is no model of all frames: it has only the cells' ids. */
  public Atlas blank() {
    return probe(Optional.empty(), Optional.empty(), 1).measure(List.of(), Optional.empty());
  }

  /**
   * Measures the cells that the model predicts.
   *
   * @param states those of the model of all frames
   * @param predicted the cells for which it beats the controls on some stimulus
   * @param pixelSize in micrometres
   */
  public Atlas make(
      List<State> states, IntPredicate predicted, Optional<Double> pixelSize, int threads) {
    RatePredictor whole = chain.restore(states);
    // Each of the model and its stand-ins is probed for its own cells.
    List<AtlasProbe.Fitted> trained =
        Stream.concat(
                Stream.of(whole), whole.standIns().stream().map(RatePredictor.StandIn::predictor))
            .filter(unused -> tiling(pixelSize).isPresent())
            .map(
                own ->
                    fitted(
                        own,
                        job.fold().train(),
                        tested(job),
                        predicted.and(cell -> whole.of(cell).equals(own))))
            .toList();
    // The model of all frames has no held-out ones, so the graphs are those of the first fold.
    FoldResult first = fits.folds().get(0);
    int[] heldOut = tested(first.job());
    Response population = job.response();
    IntFunction<float[]> noise =
        cell -> noise(population.spikes(), population.cells()[cell], fits.heldOut(cell));
    return probe(pixelSize, Optional.of(noise), threads)
        .measure(
            trained,
            Optional.of(fitted(chain.restore(first.states()), heldOut, new int[0], predicted)));
  }

  private static int[] tested(Job job) {
    return job.fold().tests().stream().flatMapToInt(Arrays::stream).distinct().sorted().toArray();
  }

  private AtlasProbe.Fitted fitted(
      RatePredictor predictor, int[] frames, int[] tested, IntPredicate asked) {
    return new AtlasProbe.Fitted(
        predictor.model(),
        predictor.transforms().applyToEach(job.features().byStimulus()),
        frames,
        tested,
        asked);
  }

  private AtlasProbe probe(
      Optional<Double> pixelSize, Optional<IntFunction<float[]>> noise, int threads) {
    Response population = job.response();
    SpikeRaster spikes = population.spikes();
    return new AtlasProbe(
        new AtlasProbe.Cells(
            population.ids(),
            cell -> spikes.meanCounts(population.cells()[cell], spikes::inUse),
            noise),
        tiling(pixelSize),
        chain.hertz(),
        threads);
  }

  /** Empty unless the model reads the brightness of the newest frame, with no transform. */
  private Optional<Tiling> tiling(Optional<Double> pixelSize) {
    List<Tiling.Tile> tiles = new ArrayList<>();
    for (Feature feature : FeatureInfo.joined(job.features().parts()).layout().features()) {
      Feature.Region box = feature.region();
      if (box == null || feature.polarity() != 1 || !Objects.equals(feature.lag(), 0)) {
        return Optional.empty();
      }
      String plane = Objects.requireNonNullElse(feature.channel(), "");
      tiles.add(new Tiling.Tile(box.row(), box.column(), box.height(), box.width(), plane));
    }
    return job.chain().transforms().steps().isEmpty() && Tiling.coverOnce(tiles)
        ? Optional.of(new Tiling(tiles, pixelSize))
        : Optional.empty();
  }

  /** A unit's counts in all its trials, less their expectation and over their likely spread. */
  static float[] noise(SpikeRaster spikes, int cell, float[] heldOutRates) {
    SpikeRaster.Totals totals = spikes.totals(cell, spikes::inUse);
    double mean =
        (1.0 + Arrays.stream(totals.spikes()).asLongStream().sum())
            / (1 + Arrays.stream(totals.trials()).asLongStream().sum());
    List<SpikeRaster.Trial> trials = spikes.trials().stream().filter(spikes::inUse).toList();
    float[] noise = new float[trials.stream().mapToInt(SpikeRaster.Trial::frames).sum()];
    int at = 0;
    for (SpikeRaster.Trial trial : trials) {
      int frame = trial.firstFrame();
      for (short count : trial.counts()[cell]) {
        // The mean of repeats misses nothing that the stimulus does, as a model may.
        int repeats = totals.trials()[frame];
        double expected =
            repeats > 1 ? (double) totals.spikes()[frame] / repeats : heldOutRates[frame];
        if (count != SpikeCounts.MISSING && !Double.isNaN(expected)) {
          noise[at] = (float) ((count - expected) / Math.sqrt(expected + mean));
        }
        at++;
        frame++;
      }
    }
    return noise;
  }
}
