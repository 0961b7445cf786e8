package org.retigraph.pipeline.stage.train.rate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.RateTrainer;
import org.retigraph.model.trains.Bins;
import org.retigraph.model.trains.Rung;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeTrains;
import org.retigraph.pipeline.stage.group.TrainSettings;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.Predictor;
import org.retigraph.pipeline.stage.train.TrainingSet;
import org.retigraph.pipeline.util.Digest;

/**
 * A model of firing rates with its transforms and settings.
 *
 * @param hertz the frame rate, if it is known, which turns the look-back into frames
 * @param bins those of the second stage, if it predicts spike trains
 */
public record RateChain(
    String name,
    RateTrainer trainer,
    TransformChain transforms,
    OptionalDouble hertz,
    String fingerprint,
    Optional<Bins> bins)
    implements ModelChain {

  /** Enough to know a mean rate well. They come in runs, as a lone frame's far past is mirrored. */
  private static final int CALIBRATION_FRAMES = 8192;

  /** A trainer keeps at most about this many inputs for each frame. */
  private static final int MOST_INPUTS = 2048;

  /** One that predicts rates by frame. */
  public RateChain(
      String name,
      RateTrainer trainer,
      TransformChain transforms,
      OptionalDouble hertz,
      String fingerprint) {
    this(name, trainer, transforms, hertz, fingerprint, Optional.empty());
  }

  /**
   * The same without a second stage. Its jobs are those of a run on rates, and share their fits.
   */
  RateChain firstStage() {
    return new RateChain(name, trainer, transforms, hertz, fingerprint);
  }

  @Override
  public ModelChain suitedTo(Response target, TrainSettings settings, CrossValidation design) {
    if (!(target instanceof SpikeTrains trains)) {
      return this;
    }
    if (design.frameSet().time().isEmpty()) {
      throw new InputException(
          "Still images have no time, so there are no spike trains to predict. Use --target"
              + " rates.");
    }
    if (hertz.isEmpty()) {
      throw new InputException(
          "Spike trains are modelled in milliseconds, but the frame rate is not known. Give"
              + " --rate.");
    }
    if (!design.protocol().holdsOut()) {
      throw new InputException(
          "--protocol "
              + design.protocol().name()
              + " draws single frames, which have no history to learn from. Leave it out, or use"
              + " --target rates.");
    }
    Bins own = trains.bins(settings.bin(), hertz.getAsDouble());
    return new RateChain(name, trainer, transforms, hertz, fingerprint, Optional.of(own));
  }

  @Override
  public Optional<String> caveat(Response target) {
    return target instanceof SpikeTrains trains
        ? bins.flatMap(trains::clockCaveat)
        : Optional.empty();
  }

  @Override
  public List<Rung> rungs() {
    return bins.isPresent() ? List.of(Rung.values()) : List.of();
  }

  @Override
  public IntFunction<double[]> predict(Predictor predictor, Job job, int[] frames) {
    return bins.isPresent()
        ? new ScoredTrains(job, bins.get(), frames).predict((RatePredictor) predictor)
        : predictor.predict(job.data(), frames);
  }

  @Override
  public void addSpikesRead(Digest digest, Job job, int[] frames) {
    bins.ifPresent(own -> new ScoredTrains(job, own, frames).addTo(digest));
  }

  /** For a label that is all cells, as they share their filters. */
  @Override
  public Response fittedTo(Response target) {
    return target instanceof Label
        ? target.spikes().rates(Rows.all(target.spikes().cells()))
        : target;
  }

  @Override
  public TrainingSet trainingSet(Job job) {
    return bins.isPresent() ? new TrainSet(firstStage(), bins.get(), job) : new CountSet(this, job);
  }

  /**
   * Some training frames follow the test sets, for labels to be calibrated on. A run on rates has
   * those too, so both share their fits.
   */
  @Override
  public List<int[]> predictedSets(Fold fold) {
    if (bins.isPresent()) {
      return fold.tests();
    }
    return Stream.concat(
            fold.tests().stream(), Stream.of(Rows.thinnedInRuns(fold.train(), CALIBRATION_FRAMES)))
        .toList();
  }

  @Override
  public FoldResult readOut(FoldResult fit, Response target, Fold fold) {
    return target instanceof Label label ? new RateReadout(fit, fold).predict(label) : fit;
  }

  @Override
  public FoldResult checked(
      FoldResult whole, List<FoldResult> folds, SplitTarget target, Resources resources) {
    return FoldCheck.mended(this, whole, folds, target, resources);
  }

  @Override
  public long bytes(long frames, long width, long outputs) {
    return Float.BYTES * (Math.min(MOST_INPUTS, width) + (8 + rungs().size()) * outputs) * frames;
  }

  @Override
  public int reach() {
    return transforms.reach() + trainer.lookback(hertz);
  }

  @Override
  public RatePredictor restore(List<State> states) {
    return RatePredictor.restore(this, states);
  }

  /** Where each feature looks. Transforms may mix the features, so after one that is not known. */
  FeatureLayout layout(List<FeatureInfo> parts, int width) {
    if (!transforms.steps().isEmpty()) {
      return FeatureLayout.none(width);
    }
    Map<Channel, Integer> channels = new HashMap<>();
    List<FeatureLayout.Entry> entries = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      for (Feature feature : parts.get(part).layout().features()) {
        Optional<FeatureLayout.Place> place =
            Optional.ofNullable(feature.region())
                .map(region -> new FeatureLayout.Place(region.row(), region.column()));
        entries.add(
            new FeatureLayout.Entry(
                channels.computeIfAbsent(Channel.of(part, feature), unused -> channels.size()),
                place));
      }
    }
    return new FeatureLayout(entries);
  }

  /**
   * All that is known of a feature but its place. One that has no place is alone in its channel.
   */
  private record Channel(int part, Feature rest) {
    static Channel of(int part, Feature own) {
      String name = own.region() == null ? own.name() : "placed";
      return new Channel(
          part,
          new Feature(
              name, own.lag(), null, own.channel(), own.polarity(), own.direction(), own.cell()));
    }
  }
}
