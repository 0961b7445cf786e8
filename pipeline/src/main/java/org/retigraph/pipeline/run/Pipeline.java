package org.retigraph.pipeline.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.model.data.SharedWork;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.metric.GraphTrainer;
import org.retigraph.pipeline.analysis.Decoder;
import org.retigraph.pipeline.analysis.DecodingScores;
import org.retigraph.pipeline.analysis.DecodingTask;
import org.retigraph.pipeline.analysis.SmoothnessTask;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Cluster;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.balance.TrainingLabels;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.group.Grouping;
import org.retigraph.pipeline.stage.group.ImageClasses;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Scoring;
import org.retigraph.pipeline.stage.score.StimulusScores;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Protocol;
import org.retigraph.pipeline.stage.split.RepeatFolds;
import org.retigraph.pipeline.stage.split.ScoredStimulus;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.split.Splitting;
import org.retigraph.pipeline.stage.train.Combination;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.DecodeSettings;
import org.retigraph.pipeline.stage.train.FitQueue;
import org.retigraph.pipeline.stage.train.FoldJob;
import org.retigraph.pipeline.stage.train.FoldResult;
import org.retigraph.pipeline.stage.train.Job;
import org.retigraph.pipeline.stage.train.PopulationFit;
import org.retigraph.pipeline.stage.train.RateJob;
import org.retigraph.pipeline.stage.train.TrainedModel;
import org.retigraph.pipeline.stage.train.TrainingChain;
import org.retigraph.pipeline.stage.train.TrainingScheduler;
import org.retigraph.pipeline.util.RunLog;

/**
 * The stage chain.
 *
 * <pre>
 * spikes - group --+
 *                  +- split - [ balance - transform - build graph - train - predict ] - score - explain
 * movie - extract -+          [               once for each fold                    ]
 * </pre>
 *
 * {@link #plan} runs the stages up to the split, and {@link #fit} those in brackets. The stages
 * themselves live in the packages under {@code stage}, and the graph in {@code model.graph}.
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
    return fitAndScore(plans, new TrainingScheduler(resources), resources);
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
    List<Plan> plans = plan(List.of(experiment), resources);
    TrainingScheduler scheduler = new TrainingScheduler(resources);
    // The models of all frames take longest, so they go first and no core waits for the last.
    FinalModels finalModels =
        new FinalModels(
            plans.get(0),
            Pipeline::train,
            (job, progress) -> fit(job, progress, resources),
            scheduler,
            resources);
    Results results = fitAndScore(plans, scheduler, resources).get(0);
    return new Explained(results, finalModels.explain(results));
  }

  /** Opens and checks the inputs, which is cheap, and then runs the stages up to the split. */
  public static List<Plan> plan(List<Experiment> experiments, Resources resources) {
    List<Setup> setups = new InputCheck(resources).check(experiments);
    // Grouping is cheap too and may refuse a target, so it comes before the slow extraction.
    List<List<Target>> targets =
        setups.stream().map(setup -> group(setup, resources.log())).toList();
    FeatureStore features = extract(setups, resources.log());
    Splitting splitting = new Splitting(resources.log());
    return IntStream.range(0, setups.size())
        .mapToObj(
            k ->
                resources
                    .log()
                    .timed(
                        "split", () -> split(setups.get(k), targets.get(k), features, splitting)))
        .toList();
  }

  /**
   * The {@link Grouping} that {@code --target} names turns spike counts into targets to predict.
   * Still images without spikes have their classes instead.
   */
  private static List<Target> group(Setup setup, RunLog log) {
    TargetSpec wanted = setup.experiment().design().target();
    List<Target> targets =
        setup
            .imageClasses()
            .map(classes -> List.of(ImageClasses.target(classes)))
            .orElseGet(() -> setup.group(setup.spikes()));
    setup.check(targets);
    wanted.caveats(targets, setup.crossValidation().frames()).forEach(log::note);
    return targets;
  }

  /** The extractors turn frames into vectors, which go to disk. A cluster may work ahead. */
  private static FeatureStore extract(List<Setup> setups, RunLog log) {
    FeatureStore features = new FeatureStore();
    for (Setup setup : setups) {
      log.timed(
          "extract",
          () -> {
            setup.experiment().extractOnCluster(setup.featureSets());
            features.extract(setup.shown());
            return features.extract(setup.featureSets());
          });
    }
    return features;
  }

  /** The {@link Protocol} that {@code --protocol} names splits each target's frames into folds. */
  private static Plan split(
      Setup setup, List<Target> targets, FeatureStore features, Splitting splitting) {
    CrossValidation crossValidation = settleFrames(setup, features, splitting);
    List<SplitTarget> folds =
        splitting.split(targets, crossValidation, new RepeatFolds(setup::spikes, setup::group));
    return setup.plan(folds, features.get(setup.featureSets()), crossValidation);
  }

  /**
   * Features whose scores are compared must share their folds, so all of them have a say in which
   * frames take part.
   */
  private static CrossValidation settleFrames(
      Setup setup, FeatureStore features, Splitting splitting) {
    return splitting.settleFrames(
        features.get(setup.comparedFeatureSets()),
        features.get(setup.shown()),
        setup.crossValidation(),
        setup.recording(),
        setup.repeats());
  }

  /**
   * One fold of one model. The response in the training frames becomes their labels, denoised if
   * the user asks, and the {@link Balancer} that {@code protocol.balance} names balances those.
   * Then a model is trained, unless the cache has its predictions.
   */
  public static FoldResult fit(FoldJob job, SharedWork shared, Resources resources) {
    TrainingLabels balanced = job.balance(job.trainingLabels());
    return resources
        .cache()
        .computeIfAbsent(
            job.key(balanced),
            resources.log(),
            () ->
                balanced.labels().vary()
                    ? job.predict(train(job, balanced, shared))
                    : job.predictConstant(balanced));
  }

  /**
   * One fold of a model of firing rates, for all cells at once. Counts need no balancing, and the
   * graph, which joins each frame to its cell's anchors, is learned along with the filters.
   */
  public static PopulationFit fit(RateJob job, DoubleConsumer progress, Resources resources) {
    return PopulationFit.of(
        job,
        resources
            .cache()
            .computeWithValuesIfAbsent(
                job.key(), resources.log(), () -> job.predict(job.train(progress))));
  }

  /**
   * Transforms the features and trains. A graph model joins its training frames by the {@link
   * EdgeRule} that {@code graph.edges} names. That happens inside the training, in {@link
   * GraphTrainer}, because tuning needs a graph of its own for each inner fold. The default rule
   * lets the learner draw the edges that suit its objective.
   */
  public static TrainedModel train(FoldJob job, TrainingLabels balanced, SharedWork shared) {
    TrainingChain.Transformed transformed = job.transform(balanced, shared);
    return job.buildGraphAndTrain(transformed);
  }

  /** Runs {@link #fit} for all folds side by side, and scores each stimulus beside the controls. */
  private static List<Results> fitAndScore(
      List<Plan> plans, TrainingScheduler scheduler, Resources resources) {
    List<Experiment> experiments = plans.stream().map(Plan::experiment).toList();
    Cluster cluster = experiments.get(0).workspace().cluster();
    cluster.fit(experiments, Plan.jobs(plans).stream().map(Job::key));
    FitQueue queue =
        new FitQueue(
            scheduler,
            (job, shared) -> fit(job, shared, resources),
            (job, progress) -> fit(job, progress, resources));
    List<Supplier<List<List<CombinationFits>>>> fits =
        plans.stream().map(plan -> plan.queue(queue)).toList();
    scheduler.run("Fitting");
    return IntStream.range(0, plans.size())
        .mapToObj(k -> score(plans.get(k), fits.get(k).get(), resources))
        .toList();
  }

  private static Results score(Plan plan, List<List<CombinationFits>> fits, Resources resources) {
    fits.stream().flatMap(List::stream).forEach(own -> own.warn(resources.log()));
    CrossValidation design = plan.crossValidation();
    List<StimulusScores> scores = new ArrayList<>();
    for (ScoredStimulus stimulus : design.scored(plan.recording())) {
      Scoring scoring = new Scoring(design, stimulus);
      scores.add(
          new StimulusScores(
              stimulus,
              resources.log().timed("score", () -> scoring.score(fits, resources.threads()))));
    }
    ChanceAdvice.note(plan.experiment(), scores, resources.log());
    return new Results(plan.experiment(), plan.recording(), design, scores, resources);
  }

  /** The same chain the other way round: it predicts held-out frames from the spikes. */
  public static Decoding decode(Experiment experiment) {
    Resources resources = experiment.workspace().resources();
    Setup setup = new InputCheck(resources).checkDecoding(experiment);
    FeatureStore features = extract(List.of(setup), resources.log());
    CrossValidation crossValidation = settleFrames(setup, features, new Splitting(resources.log()));
    DecodingTask task =
        new DecodingTask(
            features.get(setup.featureSets()).get(0),
            setup.spikes(),
            crossValidation,
            experiment.settings().get(DecodeSettings.class));
    TrainingScheduler scheduler = new TrainingScheduler(resources);
    List<Supplier<Decoder>> decoders =
        task.folds().stream().map(fold -> scheduler.add(0, () -> task.fit(fold))).toList();
    scheduler.run("Decoding");
    DecodingScores scores = task.score(decoders.stream().map(Supplier::get).toList());
    return Decoding.of(setup, crossValidation, scores, resources);
  }

  /**
   * The same chain up to the split. Then, in place of a model, each frame's nearest training frames
   * show how smooth the response is among the features.
   */
  public static List<Compared> compare(List<Experiment> experiments) {
    Resources resources = experiments.get(0).workspace().resources();
    List<Setup> setups = new InputCheck(resources).checkComparison(experiments);
    List<List<Target>> targets =
        setups.stream().map(setup -> group(setup, resources.log())).toList();
    FeatureStore features = extract(setups, resources.log());
    Splitting splitting = new Splitting(resources.log());
    List<Compared> compared = new ArrayList<>();
    for (Setup setup : setups) {
      List<Target> own = targets.get(compared.size());
      CrossValidation design = settleFrames(setup, features, splitting);
      SmoothnessTask task = new SmoothnessTask(own, Splitting.shared(own, design), design);
      compared.add(Compared.of(setup, features.get(setup.featureSets()), task, resources));
    }
    return compared;
  }
}
