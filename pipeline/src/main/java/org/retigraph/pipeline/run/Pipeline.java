package org.retigraph.pipeline.run;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.features.Features;
import org.retigraph.pipeline.fit.FoldResult;
import org.retigraph.pipeline.fit.Method;
import org.retigraph.pipeline.protocol.Folds;
import org.retigraph.pipeline.protocol.ProtocolSettings;
import org.retigraph.pipeline.score.Bootstrap;
import org.retigraph.pipeline.support.Parallel;
import org.retigraph.pipeline.target.Target;

/**
 * The stage chain.
 *
 * <pre>
 * movie - extract -+
 *                  +- split - balance - transform - build graph - train - predict - score
 * spikes - group --+
 * </pre>
 *
 * {@link Method} holds the stages from balance to train, which run once for each fold.
 */
public final class Pipeline {
  private Pipeline() {}

  /** Runs an experiment. It writes nothing but the cache. */
  public static Results run(Experiment experiment) {
    Loader loader = new Loader(experiment.workspace().resources());
    Recording recording = loader.open(experiment);
    return run(recording, recording.stimulus().reach(), loader);
  }

  /** Runs one of several experiments that share a loader and are scored on the same frames. */
  public static Results run(Recording recording, Reach reach, Loader loader) {
    Experiment experiment = recording.experiment();
    Design design = experiment.design();
    Resources resources = loader.resources();

    // Everything that can be refused comes before the slow stages.
    List<Method> methods =
        design.model().list().stream()
            .map(name -> experiment.method(name, resources.journal()))
            .toList();
    List<Target> targets = recording.targets();
    Folds folds =
        new Folds(
            design.protocol(),
            experiment.settings().get(ProtocolSettings.class),
            loader.timeline(recording, reach),
            design.seed());
    folds.caveat().ifPresent(resources.journal()::note);
    List<Problem> problems = Problem.of(targets, folds);

    List<Features> features = loader.features(recording.stimulus());
    List<Entry> entries = Entry.all(problems, features, methods);
    List<List<FoldResult>> fits = Fitting.run(entries, folds, resources);

    Bootstrap bootstrap = new Bootstrap(folds.timeline(), design.seed());
    int each = entries.size() / problems.size();
    List<Integer> starts = IntStream.range(0, problems.size()).mapToObj(k -> k * each).toList();
    List<TargetResult> scored =
        resources
            .journal()
            .timed(
                "score",
                () ->
                    Parallel.map(
                        starts,
                        resources.threads(),
                        from ->
                            TargetResult.of(
                                entries.get(from).problem(),
                                entries.subList(from, from + each),
                                fits.subList(from, from + each),
                                folds,
                                bootstrap)));
    return new Results(recording, folds, scored, resources);
  }
}
