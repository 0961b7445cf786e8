package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.extractors.Keypoint;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.input.array.FloatArray;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.run.open.OpenStimulus;
import org.retigraph.pipeline.run.open.Opener;
import org.retigraph.pipeline.stage.extract.FeatureDescription;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.extract.FeatureSet;
import org.retigraph.pipeline.stage.extract.FeatureStore;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.Content;
import org.retigraph.pipeline.stage.split.Lookback;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.util.io.DiskSpace;
import org.retigraph.pipeline.util.io.OutputFile;
import org.retigraph.pipeline.util.settings.Values;

/** Extracts features to a file. They are mapped from disk, so a movie's length costs no memory. */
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
    OutputFile output =
        OutputFile.ofArray(
            file, "features", experiment.files(), experiment.workspace().overwrite());
    // A features file always runs to the stimulus's end.
    OpenStimulus opened =
        new Opener(resources).stimuli(experiment.with("protocol.frames", Values.AUTO)).first();
    BitSet trainedOn = LearnedCheck.trainedOn(opened, resources.log());
    if (!trainedOn.isEmpty()) {
      resources
          .log()
          .note(
              "The learned filters were trained on "
                  + trainedOn.cardinality()
                  + " of these frames, so a run will refuse to score those.");
    }
    FeatureSet set = opened.featureSets().get(0);
    FeatureInfo all = FeatureInfo.joined(set.parts());
    DiskSpace disks = new DiskSpace();
    disks.require(
        file,
        (long) Float.BYTES * all.count() * all.layout().size(),
        "Or give --out a file on another disk.");
    FeatureStore.requireRoom(List.of(set), disks);
    opened.experiment().extractOnCluster(opened.featureSets());
    FeatureMatrix features = new FeatureStore().extract(set);
    // As in a run, an image that an extractor cannot describe is dropped.
    int[] frames =
        opened
            .stimulus()
            .stills()
            .map(stills -> stills.kept(Rows.all(all.frames()), features::blank, resources.log()))
            .orElseGet(() -> IntStream.range(all.firstFrame(), all.frames()).toArray());
    FeatureDescription description = describe(opened, features, frames, trainedOn);
    Vectors byFrame = features.byFrame();
    IntFunction<float[]> rows = row -> Floats.of(byFrame.select(new int[] {frames[row]}));
    output.write(() -> FloatArray.write(file, frames.length, byFrame.width(), rows, description));
    return description.info();
  }

  /** Takes each row's frame. A movie's frames keep their numbers, and images take their rows'. */
  private static FeatureDescription describe(
      OpenStimulus opened, FeatureMatrix features, int[] frames, BitSet trainedOn) {
    FeatureInfo info = FeatureInfo.joined(features.parts());
    List<Integer> blankRows = new ArrayList<>();
    SortedMap<Integer, List<Keypoint>> keypoints = new TreeMap<>();
    BitSet trainedRows = new BitSet();
    for (int row : Rows.all(frames.length)) {
      if (features.blank(frames[row])) {
        blankRows.add(row);
      }
      keypoints.put(
          row,
          features.blocks(0).stream().flatMap(own -> own.keypoints(frames[row]).stream()).toList());
      trainedRows.set(row, trainedOn.get(frames[row]));
    }
    keypoints.values().removeIf(List::isEmpty);
    Optional<Stills> stills = opened.stimulus().stills();
    boolean movie = stills.isEmpty();
    return new FeatureDescription(
        FeatureDescription.FORMAT,
        FeatureDescription.VERSION,
        info.name(),
        info.firstFrame() + frames.length,
        info.firstFrame(),
        info.window(),
        info.size(),
        opened.stimulus().rate().filter(unused -> movie).map(FrameRate::toString),
        features.recipe(),
        info.layout().features(),
        blankRows,
        keypoints,
        stills.map(own -> Arrays.stream(Rows.pick(own.ids(), frames)).boxed().toList()),
        replays(opened),
        Optional.of(Replays.Span.of(movie ? trainedOn : trainedRows))
            .filter(spans -> !spans.isEmpty()));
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
        Content.of(new FeatureStore().extract(opened.shown()), timeline, recording).stored());
  }
}
