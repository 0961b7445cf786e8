package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Keypoint;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.Units;

/** What a model sees: one feature set's vectors for the whole recording, mapped from disk. */
public final class FeatureMatrix {
  private final FeatureSet set;
  private final List<List<FeatureBlock>> blocks;
  private final String fingerprint;
  private @Nullable Units units;

  /** Takes, for each stimulus, the blocks that stand side by side. */
  FeatureMatrix(FeatureSet set, List<List<FeatureBlock>> blocks) {
    this.set = set;
    this.blocks = List.copyOf(blocks);
    fingerprint = set.fingerprint();
  }

  public String name() {
    return set.name();
  }

  public Recipe recipe() {
    return set.recipe();
  }

  /** What each joined extractor's vectors are. */
  public List<FeatureInfo> parts() {
    return set.parts();
  }

  /** One stimulus's blocks, in the order of {@link #parts()}. */
  public List<FeatureBlock> blocks(int stimulus) {
    return blocks.get(stimulus);
  }

  /** For each stimulus, a table whose row t is its frame t. */
  public List<Vectors> byStimulus() {
    return blocks.stream()
        .map(own -> Vectors.sideBySide(own.stream().map(FeatureBlock::byFrame).toList()))
        .toList();
  }

  /** Row t is frame t of the recording. */
  public Vectors byFrame() {
    return Vectors.stacked(byStimulus());
  }

  /** The frames of the recording that the first extractor has described, ascending. */
  public int[] extractedFrames() {
    IntStream.Builder frames = IntStream.builder();
    int next = 0;
    for (List<FeatureBlock> own : blocks) {
      int first = next;
      next += own.get(0).info().frames();
      own.get(0).extracted().forEach(frame -> frames.add(first + frame));
    }
    return frames.build().toArray();
  }

  /** What a stimulus's features file says that it shows again. */
  public Replays replays(int stimulus) {
    return set.description(stimulus).flatMap(FeatureDescription::replays).orElse(Replays.NONE);
  }

  /** Each extractor's features share a unit, and lie on its grid. */
  public synchronized Units units() {
    if (units == null) {
      int[] widths = parts().stream().mapToInt(part -> part.layout().size()).toArray();
      units = new Units(Units.ofRuns(widths).groups(), LayoutGrid.of(parts()));
    }
    return units;
  }

  /** The CPU time that the extractors took for a frame; empty for ready features. */
  public OptionalDouble secondsPerFrame() {
    double seconds = blocks.stream().flatMap(List::stream).mapToDouble(FeatureBlock::seconds).sum();
    return Double.isNaN(seconds)
        ? OptionalDouble.empty()
        : OptionalDouble.of(seconds / extractedFrames().length);
  }

  /** Stands for the values in cache keys. */
  public String fingerprint() {
    return fingerprint;
  }

  /** Whether any extractor found nothing to describe in a frame of the recording. */
  public boolean blank(int frame) {
    return IntStream.range(0, parts().size())
        .anyMatch(part -> at(part, frame, FeatureBlock::blank));
  }

  /** The points that one extractor's vector describes in a frame of the recording. */
  public List<Keypoint> keypoints(int part, int frame) {
    return at(part, frame, FeatureBlock::keypoints);
  }

  /** The frame that lies some frames before another in its own stimulus, wrapping round. */
  public int before(int frame, int lag) {
    return at(
        0, frame, (block, own) -> frame - own + Math.floorMod(own - lag, block.info().frames()));
  }

  private <T> T at(int part, int frame, BiFunction<FeatureBlock, Integer, T> read) {
    int rest = frame;
    for (List<FeatureBlock> own : blocks) {
      if (rest < own.get(part).info().frames()) {
        return read.apply(own.get(part), rest);
      }
      rest -= own.get(part).info().frames();
    }
    throw new IndexOutOfBoundsException(frame);
  }
}
