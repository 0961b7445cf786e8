package org.retigraph.pipeline.run;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Inputs;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.input.spikes.SpikeSettings;
import org.retigraph.pipeline.input.spikes.Spikes;
import org.retigraph.pipeline.stage.extract.Extracted;
import org.retigraph.pipeline.stage.extract.FeatureBlock;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSource;
import org.retigraph.pipeline.stage.group.TargetSpec;
import org.retigraph.pipeline.stage.split.FrameRange;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Replay;
import org.retigraph.pipeline.stage.split.Timeline;

/** Opens recordings and loads features, each only once however many experiments use it. */
public final class Loader {
  private final Resources resources;
  private final Map<List<Object>, Spikes> spikes = new HashMap<>();
  private final Map<String, FeatureBlock> sets = new HashMap<>();
  private final Map<List<String>, FeatureMatrix> joined = new HashMap<>();
  private final Map<List<Object>, Replay> replays = new HashMap<>();

  public Loader(Resources resources) {
    this.resources = resources;
  }

  public Resources resources() {
    return resources;
  }

  /** Opens the inputs and checks that they fit together. Nothing is extracted yet. */
  public Recording open(Experiment experiment) {
    experiment.requireDownloads();
    return resources
        .log()
        .timed(
            "read",
            () ->
                experiment.inputs().images().isPresent()
                    ? openImages(experiment)
                    : openSpikes(experiment));
  }

  private Recording openSpikes(Experiment experiment) {
    Inputs inputs = experiment.inputs();
    Spikes opened =
        spikes.computeIfAbsent(
            List.of(
                inputs.spikes(),
                inputs.spikeAxes(),
                experiment.settings().get(SpikeSettings.class)),
            key -> experiment.openSpikes(resources.log()));
    Stimulus stimulus = Stimulus.open(experiment, opened.frames(), resources);
    return new Recording(stimulus, opened.perFrame(stimulus.frames(), stimulus.rate()));
  }

  private Recording openImages(Experiment experiment) {
    if (experiment.inputs().spikes().isPresent()
        || !experiment.design().target().equals(TargetSpec.ANY)) {
      throw new InputException(
          "With --images, the classes are what is predicted. Leave out --spikes and --target.");
    }
    Stimulus stimulus = Stimulus.open(experiment, OptionalInt.empty(), resources);
    boolean[] second =
        stimulus
            .stills()
            .flatMap(Stills::second)
            .orElseThrow(
                () ->
                    new InputException(
                        "There are no classes to predict. Add --labels and --classes."));
    short[] counts = new short[second.length];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = (short) (second[i] ? 1 : 0);
    }
    return new Recording(stimulus, SpikeCounts.numbered(new short[][][] {{counts}}));
  }

  /** The stimulus's feature sets, extracted or read. */
  public List<FeatureMatrix> features(Stimulus stimulus) {
    return resources
        .log()
        .timed(
            "extract",
            () -> {
              if (!stimulus.extracted().stream()
                  .map(Extracted::fingerprint)
                  .allMatch(sets::containsKey)) {
                stimulus.extractOnCluster();
              }
              return stimulus.sets().stream().map(this::join).toList();
            });
  }

  private FeatureMatrix join(List<FeatureSource> sources) {
    return joined.computeIfAbsent(
        sources.stream().map(FeatureSource::fingerprint).toList(),
        key ->
            new FeatureMatrix(
                sources.stream()
                    .map(
                        source ->
                            sets.computeIfAbsent(source.fingerprint(), unused -> source.load()))
                    .toList()));
  }

  /** Whether any of some compared features replay a clip within a timeline. */
  Replay replay(List<FeatureMatrix> compared, Timeline timeline) {
    int[] frames = timeline.frames();
    return Replay.inAny(
        compared.stream()
            .map(
                features ->
                    replays.computeIfAbsent(
                        List.of(features, frames[0], frames.length),
                        key -> Replay.in(features.timeline().select(frames))))
            .toList());
  }

  /** The frames that take part. An image takes part only if every extractor could describe it. */
  Timeline timeline(Recording recording, Lookback reach, List<Recording> compared) {
    Stimulus stimulus = recording.stimulus();
    Optional<FrameRange> range =
        stimulus.experiment().settings().get(ProtocolSettings.class).frames();
    Timeline whole =
        Timeline.ofMovie(
            stimulus.frames(),
            reach.firstFrame(),
            reach.span(),
            stimulus.experiment().inputs().loop(),
            stimulus.rate(),
            range);
    if (stimulus.stills().isEmpty()) {
      return whole;
    }
    List<FeatureMatrix> features =
        compared.stream().flatMap(other -> features(other.stimulus()).stream()).distinct().toList();
    IntPredicate dropped = image -> features.stream().anyMatch(set -> set.blank(image));
    String tally =
        stimulus
            .stills()
            .get()
            .dropped(whole.frames(), dropped, stimulus.experiment().inputs().classes());
    resources.log().note(tally);
    if (Arrays.stream(whole.frames()).allMatch(dropped)) {
      throw new InputException(tally + " Use another extractor, or larger images.");
    }
    return Timeline.ofStills(Arrays.stream(whole.frames()).filter(dropped.negate()).toArray());
  }
}
