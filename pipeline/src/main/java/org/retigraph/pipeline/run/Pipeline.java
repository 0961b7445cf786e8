package org.retigraph.pipeline.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.group.Grouping;
import org.retigraph.pipeline.stage.group.ImageClasses;
import org.retigraph.pipeline.stage.group.Label;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Scoring;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.stage.split.ContentCheck;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.stage.split.RepeatFolds;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.split.Splitting;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.FitQueue;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.ModelChain;
import org.retigraph.pipeline.stage.train.Predictions;
import org.retigraph.pipeline.stage.train.TrainingSummary;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.DiskSpace;

/**
 * The stage chain, which is the same for every kind of response.
 *
 * <pre>
 * spikes - group --+
 *                  +- split - [ balance - transform - build graph - train - predict ] - score - explain
 * movie - extract -+          [               one job for each fold                 ]
 * </pre>
 *
 * <p>Models of firing rates skip the balancing, and learn their graph while they train. Under the
 * default protocol, one spike goes this way:
 *
 * <ol>
 *   <li>{@link InputCheck} has the {@link Opener} open the files as a {@link Recording}. The spike
 *       is then part of one stimulus's {@link SpikeCounts}, by trial and cell, with its time if the
 *       file had that.
 *   <li>{@link #group} joins the stimuli in a {@link SpikeRaster}. Each target's {@link Response}
 *       is a view of that: a {@link Label}, such as whether any cell fired, or {@link SpikeRates},
 *       with an output for each cell. A label is the share of the trials that fired, and a rate is
 *       the spikes over the trials that were observed.
 *   <li>{@link #split} puts the spike's frame, or its trial, into one fold's test set, and into the
 *       other folds' training frames.
 *   <li>There a {@link Job} hands it to a model, through the model's {@link ModelChain}. The job
 *       returns {@link Predictions} by output and held-out frame. A model of rates fits all cells
 *       even for a label, which {@link ModelChain#readOut} then reads off their rates.
 *   <li>{@link Scoring} sets the spike beside the prediction of the one fold that never saw it, by
 *       the likelihood of its kind of response.
 * </ol>
 */
public final class Pipeline {
  private Pipeline() {}

  /** Runs an experiment. It writes nothing but the cache. */
  public static Results run(Experiment experiment) {
    return run(List.of(experiment)).get(0);
  }

  /** Runs experiments that are to be compared, in the first one's workspace. */
  public static List<Results> run(List<Experiment> experiments) {
    Resources resources = experiments.get(0).workspace().resources();
    List<Plan> plans = plan(experiments, resources);
    return fitAndScore(plans, new FitQueue(resources), resources);
  }

  /**
   * Held-out results, and the models of all frames that explain them.
   *
   * @param byCombination the models, in the order of the results; not every result has one
   */
  public record Explained(Results results, Map<Combination, SavedModel> byCombination) {
    public List<SavedModel> models() {
      return List.copyOf(byCombination.values());
    }

    public Optional<SavedModel> modelOf(Evaluation evaluation) {
      return Optional.ofNullable(byCombination.get(evaluation.combination()));
    }
  }

  /** Runs an experiment, and also trains each of its models on all frames and explains it. */
  public static Explained runWithModels(Experiment experiment) {
    Resources resources = experiment.workspace().resources();
    List<Plan> plans = plan(List.of(experiment), resources, FinalModels::expectViews);
    FitQueue queue = new FitQueue(resources);
    // The models of all frames take longest, so they go first and no core waits for the last.
    plans.get(0).combinations().filter(Combination::hasFinalModel).forEach(queue::addFinal);
    Results results = fitAndScore(plans, queue, resources).get(0);
    return new Explained(results, new FinalModels(results).from(queue));
  }

  /** Opens and checks the inputs, which is cheap, and then runs the stages up to the split. */
  public static List<Plan> plan(List<Experiment> experiments, Resources resources) {
    return plan(experiments, resources, (setup, targets) -> {});
  }

  private static List<Plan> plan(
      List<Experiment> experiments,
      Resources resources,
      BiConsumer<Setup, List<Target>> beforeExtraction) {
    List<Setup> setups = new InputCheck(resources).check(experiments);
    // Grouping is cheap too and may refuse a target, so it comes before the slow extraction.
    List<List<Target>> targets =
        setups.stream().map(setup -> group(setup, resources.log())).toList();
    beforeExtraction.accept(setups.get(0), targets.get(0));
    FeatureStore features = extract(setups, resources.log());
    ContentCheck content = new ContentCheck(resources);
    return IntStream.range(0, setups.size())
        .mapToObj(
            k ->
                resources
                    .log()
                    .timed(
                        "split",
                        () ->
                            split(
                                setups.get(k), targets.get(k), features, content, resources.log())))
        .toList();
  }

  /**
   * The {@link Grouping} that {@code --target} names turns spike counts into targets to predict.
   * Still images without spikes have their classes instead.
   */
  static List<Target> group(Setup setup, RunLog log) {
    Optional<Target> classes = setup.imageClasses().map(ImageClasses::target);
    List<Target> targets = classes.map(List::of).orElseGet(() -> setup.group(setup.spikes()));
    setup.check(targets);
    if (classes.isEmpty()) {
      TargetSpec wanted = setup.experiment().design().target();
      wanted.caveats(targets, setup.crossValidation().frames()).forEach(log::note);
      setup.caveats(targets.get(0)).forEach(log::note);
    }
    return targets;
  }

  /** The extractors turn frames into vectors, which go to disk. A cluster may work ahead. */
  static FeatureStore extract(List<Setup> setups, RunLog log) {
    FeatureStore features = new FeatureStore();
    List<FeatureSet> sets =
        setups.stream()
            .flatMap(setup -> Stream.concat(setup.featureSets().stream(), setup.shown().stream()))
            .toList();
    FeatureStore.requireRoom(sets, new DiskSpace());
    log.timed(
        "extract",
        () -> {
          setups.forEach(setup -> setup.experiment().extractOnCluster(setup.featureSets()));
          return features.extract(sets);
        });
    return features;
  }

  /** The {@link Protocol} that {@code --protocol} names splits each target's frames into folds. */
  private static Plan split(
      Setup setup, List<Target> targets, FeatureStore features, ContentCheck content, RunLog log) {
    CrossValidation crossValidation = settleFrames(setup, features, content);
    List<SplitTarget> folds =
        Splitting.split(
            targets, crossValidation, new RepeatFolds(setup::spikes, setup::group), log);
    return setup.plan(folds, features.get(setup.featureSets()), crossValidation);
  }

  /**
   * Features whose scores are compared must share their folds, so all of them have a say in which
   * frames take part.
   */
  static CrossValidation settleFrames(Setup setup, FeatureStore features, ContentCheck content) {
    return content.settleFrames(
        features.get(setup.comparedFeatureSets()),
        features.get(setup.shown()),
        setup.crossValidation(),
        setup.recording(),
        setup.repeats());
  }

  /** Does the jobs of all folds side by side, here or on a cluster, and then scores them. */
  private static List<Results> fitAndScore(List<Plan> plans, FitQueue queue, Resources resources) {
    List<Experiment> experiments = plans.stream().map(Plan::experiment).toList();
    Cluster cluster = experiments.get(0).workspace().cluster();
    cluster.fit(experiments, Plan.jobs(plans).stream().map(Job::key));
    plans.stream().flatMap(Plan::combinations).forEach(queue::add);
    queue.run();
    return plans.stream().map(plan -> score(plan, plan.fits(queue), resources)).toList();
  }

  /** Each stimulus is scored on its own, beside the controls. */
  private static Results score(Plan plan, List<List<CombinationFits>> fits, Resources resources) {
    fits.stream()
        .flatMap(List::stream)
        .forEach(
            own ->
                TrainingSummary.warn(own.combination().title(), own.trainings(), resources.log()));
    CrossValidation design = plan.crossValidation();
    Map<ScoredStimulus, List<TargetResult>> scores = new LinkedHashMap<>();
    for (ScoredStimulus stimulus : design.scored(plan.recording())) {
      Scoring scoring = new Scoring(design, stimulus);
      scores.put(
          stimulus, resources.log().timed("score", () -> scoring.score(fits, resources.threads())));
    }
    Results results = new Results(plan.experiment(), plan.recording(), design, scores, resources);
    ChanceAdvice.note(results);
    return results;
  }
}
