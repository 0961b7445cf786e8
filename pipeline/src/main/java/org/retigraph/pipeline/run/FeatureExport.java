package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.stage.extract.FeatureBlock;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.extract.FeatureWriter;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.ContentCheck;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.settings.Values;

/** Extracts features to a file. A movie streams, so its length costs no memory. */
public final class FeatureExport {
  private FeatureExport() {}

  /** Writes the experiment's one feature set as {@code .npy}, and its description beside it. */
  public static FeatureInfo write(Experiment experiment, Path file, Resources resources) {
    if (!experiment.stimuli().isEmpty()) {
      throw new InputException(
          "A features file holds one stimulus. Extract each movie on its own.");
    }
    if (experiment.featureSets().size() > 1) {
      throw new InputException(
          "A features file holds one feature set. Name one extractor, or join several as in"
              + " pixels+dog.");
    }
    FeatureWriter writer =
        new FeatureWriter(file, experiment.files(), experiment.workspace().overwrite());
    // A features file always runs to the stimulus's end.
    OpenStimulus opened =
        new Opener(resources).stimuli(experiment.with("protocol.frames", Values.AUTO)).first();
    opened.experiment().extractOnCluster(opened.featureSets());
    FeatureSet set = opened.featureSets().get(0);
    BitSet trainedOn = LearnedCheck.trainedOn(opened, resources.log());
    if (!trainedOn.isEmpty()) {
      resources
          .log()
          .note(
              "The learned filters were trained on "
                  + trainedOn.cardinality()
                  + " of these frames, so a run will refuse to score those.");
    }
    if (opened.stimulus().stills().isPresent()) {
      return writeImages(opened.stimulus().stills().get(), set, trainedOn, writer, resources.log());
    }
    List<FeatureWriter.Part> parts =
        set.stimuli().get(0).joined().stream()
            .map(
                source ->
                    new FeatureWriter.Part(
                        source.info(), receiver -> source.stream(source.chunks(), receiver)))
            .toList();
    return writer.write(
        parts,
        set.recipe(),
        opened.stimulus().rate(),
        Optional.empty(),
        replays(opened),
        trainedOn);
  }

  /** A run on the file will not have the movie, so the movie is searched now. */
  private static Optional<Replays> replays(OpenStimulus opened) {
    Lookback lookback = opened.lookback(0);
    if (lookback.span() == 1 || opened.stimulus().movie().isEmpty()) {
      return Optional.empty();
    }
    Recording recording = new Recording(List.of(opened.stimulus()));
    Timeline timeline = Timeline.of(recording, lookback, Optional.empty());
    return Optional.of(
        ContentCheck.stored(new FeatureStore().extract(opened.shown()), timeline, recording));
  }

  /** As in a run, an image that an extractor cannot describe is dropped. */
  private static FeatureInfo writeImages(
      Stills stills, FeatureSet set, BitSet trainedOn, FeatureWriter writer, RunLog log) {
    FeatureMatrix features = new FeatureStore().extract(set);
    int[] kept = stills.kept(Rows.all(stills.ids().length), features::blank, log);
    List<FeatureWriter.Part> parts = new ArrayList<>();
    for (FeatureBlock block : features.blocks(0)) {
      FeatureInfo all = block.info();
      parts.add(
          new FeatureWriter.Part(
              new FeatureInfo(all.name(), kept.length, 0, 1, all.layout(), all.size()),
              receiver ->
                  IntStream.range(0, kept.length)
                      .forEach(row -> receiver.accept(block.renumbered(kept[row], row)))));
    }
    List<Integer> ids = Arrays.stream(Rows.pick(stills.ids(), kept)).boxed().toList();
    BitSet trainedRows = new BitSet();
    IntStream.range(0, kept.length)
        .filter(row -> trainedOn.get(kept[row]))
        .forEach(trainedRows::set);
    return writer.write(
        parts, set.recipe(), Optional.empty(), Optional.of(ids), Optional.empty(), trainedRows);
  }
}
