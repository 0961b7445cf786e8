package org.retigraph.pipeline.run;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.retigraph.extractors.InputException;
import org.retigraph.model.graph.EdgeRule;
import org.retigraph.model.graph.GraphSettings;
import org.retigraph.pipeline.experiment.Design;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.stage.balance.Labeller;
import org.retigraph.pipeline.stage.group.PopulationSettings;
import org.retigraph.pipeline.stage.group.Reliability;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.group.Targets;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Replay;
import org.retigraph.pipeline.stage.train.TrainingChain;
import org.retigraph.pipeline.util.RunLog;

/** An experiment whose inputs have been read, checked and split, and that is ready to be fitted. */
public record Plan(
    Recording recording,
    CrossValidation folds,
    List<SplitTarget> problems,
    List<TrainingChain> methods,
    Labeller labeller) {
  /**
   * Groups the spikes and splits the frames. Inputs that cannot be used are refused here, before
   * any slow stage.
   *
   * @param compared the recordings that share its frames and its gap, itself among them
   */
  static Plan of(Recording recording, List<Recording> compared, Loader loader) {
    Experiment experiment = recording.experiment();
    Design design = experiment.design();
    RunLog log = loader.resources().log();
    Lookback reach =
        compared.stream()
            .map(other -> other.stimulus().reach())
            .reduce(Lookback::max)
            .orElseThrow();
    CrossValidation folds =
        new CrossValidation(
            design.protocol(),
            experiment.settings().get(ProtocolSettings.class),
            loader.timeline(recording, reach, compared),
            design.seed());
    folds.caveat().ifPresent(log::note);
    return of(recording, folds, log);
  }

  /** This plan, or one that is split anew because a clip is replayed. */
  Plan minding(Supplier<Replay> search, RunLog log) {
    CrossValidation safe = folds.minding(search, log);
    return safe.equals(folds) ? this : of(recording, safe, log);
  }

  private static Plan of(Recording recording, CrossValidation folds, RunLog log) {
    Experiment experiment = recording.experiment();
    Design design = experiment.design();
    List<TrainingChain> methods =
        design.model().list().stream().map(name -> experiment.method(name, log)).toList();
    SpikeRaster population =
        new SpikeRaster(
            recording.spikes(),
            design.protocol().repeat(folds.settings(), recording.spikes().repeats()));
    PopulationSettings settings = experiment.settings().get(PopulationSettings.class);
    if (folds.timeline().stills()) {
      requireNoUseOfTime(settings, experiment.settings().get(GraphSettings.class));
    }
    List<Target> targets =
        folds.timeline().stills()
            ? List.of(
                Target.fixed(
                    "classes:" + experiment.inputs().classes().orElseThrow(), population.anyOf(0)))
            : new Targets(population, settings, design.seed())
                .of(design.target(), folds.timeline().frames());
    if (design.target().kind() == TargetSpec.Kind.TOP) {
      Reliability.caveat(
              recording.spikes(),
              Arrays.stream(population.ranked(folds.timeline().frames()))
                  .limit(targets.size())
                  .toArray())
          .ifPresent(log::note);
    }
    return new Plan(
        recording,
        folds,
        SplitTarget.of(targets, folds, log),
        methods,
        new Labeller(population, settings));
  }

  /**
   * Images are often stored class by class, so taking their order for time would leak the labels.
   */
  private static void requireNoUseOfTime(PopulationSettings population, GraphSettings graph) {
    if (population.denoise()
        || (graph.dv() > 0 && Set.of(EdgeRule.AUTO, EdgeRule.TIME).contains(graph.edges()))) {
      throw new InputException(
          "Still images have no time. Leave out population.denoise, and use graph.dv only with"
              + " graph.edges=nearest, random or complete.");
    }
  }

  /**
   * The entries that get a model of all frames: not the pattern's components, nor constant targets.
   */
  List<Combination> explained(Loader loader) {
    boolean components = recording.experiment().design().target().kind() == TargetSpec.Kind.COUNT;
    return problems.stream()
        .limit(components ? 1 : problems.size())
        .flatMap(problem -> entries(problem, loader).stream())
        .filter(entry -> entry.finalJob(folds).trainable())
        .toList();
  }

  /** Every target with every feature set and every model. This extracts the features. */
  public List<Combination> entries(Loader loader) {
    return problems.stream().flatMap(problem -> entries(problem, loader).stream()).toList();
  }

  List<Combination> entries(SplitTarget problem, Loader loader) {
    return loader.features(recording.stimulus()).stream()
        .flatMap(
            set -> methods.stream().map(method -> new Combination(problem, set, method, labeller)))
        .toList();
  }
}
