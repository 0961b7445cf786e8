package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;

/**
 * What one extractor's vectors are.
 *
 * @param firstFrame the frame of the first vector; all later frames have one too
 * @param window the frames that one vector sees
 * @param size the frames' size, if known
 */
public record FeatureInfo(
    String name, int frames, int firstFrame, int window, Layout layout, Optional<FrameSize> size) {
  public FeatureInfo {
    if (name.isEmpty() || firstFrame < 0 || firstFrame >= frames || window < 1) {
      throw new IllegalArgumentException(
          "features need a name, a window, and a first frame within the movie");
    }
  }

  /** Several extractors' vectors side by side, for the frames that all of them have. */
  public static FeatureInfo joined(List<FeatureInfo> parts) {
    FeatureInfo first = parts.get(0);
    if (parts.size() == 1) {
      return first;
    }
    List<Feature> features =
        parts.stream()
            .flatMap(
                part ->
                    part.layout.features().stream()
                        .map(feature -> feature.withName(part.name + "." + feature.name())))
            .toList();
    return new FeatureInfo(
        parts.stream().map(FeatureInfo::name).collect(Collectors.joining("+")),
        first.frames,
        parts.stream().mapToInt(FeatureInfo::firstFrame).max().orElseThrow(),
        parts.stream().mapToInt(FeatureInfo::window).max().orElseThrow(),
        new Layout(features),
        first.size);
  }

  public int count() {
    return frames - firstFrame;
  }
}
