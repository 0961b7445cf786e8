package org.retigraph.pipeline.stage.train;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.stage.balance.Labeller;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Firing;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.group.WeightedCount;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;
import org.retigraph.pipeline.stage.split.SplitTarget;

/** One model on one feature set for one target: a row of the results to be. */
public record Combination(
    SplitTarget target,
    FeatureMatrix features,
    ModelChain chain,
    Labeller labeller,
    CrossValidation crossValidation) {

  /** One job for each fold, in order. */
  public List<Job> jobs() {
    return IntStream.range(0, target.folds().size())
        .mapToObj(k -> job(k, fold(k), target.responses().get(k)))
        .toList();
  }

  /** A rate model fits all cells at once, so one cell's gaps must not make another job of it. */
  private Fold fold(int number) {
    return chain instanceof RateChain
        ? target
            .planned()
            .get(number)
            .observedIn(
                population(target.responses().get(number)), population(target.scored().get(number)))
        : target.folds().get(number);
  }

  /** The job that trains on every frame and scores none. */
  public Job finalJob() {
    Response whole = chain instanceof RateChain ? population(target.whole()) : target.whole();
    return job(-1, new Fold(whole.observed(crossValidation.frames()), List.of()), whole);
  }

  private Job job(int number, Fold fold, Response response) {
    return chain instanceof RateChain rates
        ? new RateJob(features, rates, crossValidation, population(response), number, fold)
        : new FoldJob(this, (TrainingChain) chain, number, fold, response);
  }

  /** The cells that a rate model fits. For the other targets that is all, as they share filters. */
  public static SpikeRates population(Response response) {
    if (response instanceof SpikeRates rates) {
      return rates;
    }
    SpikeRaster spikes =
        response instanceof Firing firing ? firing.spikes() : ((WeightedCount) response).spikes();
    return spikes.rates(Rows.all(spikes.cells()));
  }

  /** Whether it gets a model of all frames: not the pattern's components, nor a constant target. */
  public boolean hasFinalModel() {
    return target.kind() != Target.Kind.COMPONENT
        && target.whole().labels(target.whole().observed(crossValidation.frames())).vary();
  }

  /** Names it in a sentence. */
  public String title() {
    return chain.name() + " on " + features.name() + " for '" + target.name() + "'";
  }
}
