package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.retigraph.extractors.Keypoint;
import org.retigraph.model.data.StoredVectors;
import org.retigraph.model.data.Vectors;

/** One extractor's vectors for one stimulus, mapped from disk. Frames count within the stimulus. */
public final class FeatureBlock {
  private final FeatureInfo info;
  private final NavigableMap<Integer, FeatureChunk> byFirstFrame = new TreeMap<>();
  private final Vectors byFrame;

  FeatureBlock(FeatureInfo info, List<FeatureChunk> chunks) {
    this.info = info;
    chunks.forEach(chunk -> byFirstFrame.put(chunk.frames().first(), chunk));
    byFrame =
        StoredVectors.of(
            info.frames(),
            info.layout().size(),
            chunks.stream()
                .map(chunk -> new StoredVectors.Block(chunk.frames().first(), chunk.values()))
                .toList());
  }

  public FeatureInfo info() {
    return info;
  }

  /** Row t is frame t. Frames that have no vector, or were not needed, cannot be read. */
  Vectors byFrame() {
    return byFrame;
  }

  /** Whether the extractor found nothing to describe in a frame. */
  boolean blank(int frame) {
    return chunkOf(frame).filter(chunk -> chunk.annotations().blank().contains(frame)).isPresent();
  }

  /** The points that a frame's vector describes; none if the frame was not extracted. */
  public List<Keypoint> keypoints(int frame) {
    return chunkOf(frame)
        .map(chunk -> chunk.annotations().keypoints().getOrDefault(frame, List.of()))
        .orElse(List.of());
  }

  /** The frames that can be read, ascending. */
  IntStream extracted() {
    return byFirstFrame.values().stream()
        .map(FeatureChunk::frames)
        .flatMapToInt(chunk -> IntStream.range(chunk.first(), chunk.first() + chunk.length()));
  }

  /** The CPU time that extracting it took, in this run or an earlier one; NaN if not known. */
  double seconds() {
    return byFirstFrame.values().stream()
        .mapToDouble(chunk -> chunk.annotations().seconds().orElse(Double.NaN))
        .sum();
  }

  /** The first frame that was extracted. */
  public int firstExtracted() {
    return byFirstFrame.firstKey();
  }

  private Optional<FeatureChunk> chunkOf(int frame) {
    return Optional.ofNullable(byFirstFrame.floorEntry(frame)).map(Map.Entry::getValue);
  }
}
