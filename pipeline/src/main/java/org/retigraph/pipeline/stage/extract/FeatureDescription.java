package org.retigraph.pipeline.stage.extract;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Keypoint;
import org.retigraph.extractors.Layout;
import org.retigraph.pipeline.util.io.Sidecar;

/**
 * The JSON beside a features file; format version 1.
 *
 * @param blankRows rows in which the extractor found nothing to describe
 * @param keypoints those of each row that has any, by row
 * @param images for still images, each row's position among all the images of their source
 * @param replays empty if the movie was not searched
 * @param trainedOn the frames that learned filters were trained on, which must not be scored
 */
public record FeatureDescription(
    String format,
    int version,
    String extractor,
    int frames,
    int firstFrame,
    int window,
    Optional<FrameSize> size,
    Optional<String> rate,
    Recipe recipe,
    List<Feature> layout,
    List<Integer> blankRows,
    SortedMap<Integer, List<Keypoint>> keypoints,
    Optional<List<Integer>> images,
    Optional<Replays> replays,
    Optional<List<Replays.Span>> trainedOn) {
  public static final String FORMAT = "retigraph-features";
  public static final int VERSION = 1;

  public FeatureDescription {
    Objects.requireNonNull(recipe, "it has no recipe");
    blankRows = List.copyOf(blankRows);
    keypoints = new TreeMap<>(keypoints);
    if (images.filter(ids -> ids.size() != frames).isPresent()) {
      throw new IllegalArgumentException("it does not name one image for each row");
    }
    if (replays.filter(found -> !found.fit(frames)).isPresent()) {
      throw new IllegalArgumentException("its replays go past its frames");
    }
    if (trainedOn.stream().flatMap(List::stream).anyMatch(span -> span.to() > frames)) {
      throw new IllegalArgumentException("the frames that were trained on go past its frames");
    }
    rate.ifPresent(FrameRate::parse);
    layout =
        new FeatureInfo(extractor, frames, firstFrame, window, new Layout(layout), size)
            .layout()
            .features();
  }

  public static Optional<FeatureDescription> beside(Path array) {
    return Sidecar.read(array, FORMAT, FeatureDescription.class, VERSION);
  }

  public FeatureInfo info() {
    return new FeatureInfo(extractor, frames, firstFrame, window, new Layout(layout), size);
  }
}
