package org.retigraph.pipeline.stage.explain;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.Keypoint;
import org.retigraph.model.transform.Units;
import org.retigraph.pipeline.stage.extract.FeatureInfo;

/**
 * All that is needed to draw what a model learned, without the recording.
 *
 * @param parts the extractors whose features it reads, in order
 * @param insight empty for a model of firing rates, which has no one label to explain
 * @param samples frames spread over the stimulus, to show and to draw on
 * @param pictures of the samples, of the frames that the insight and the keypoints name, by frame
 * @param triggeredAverage of the stimulus itself; empty without a movie, and in a model that was
 *     saved before it was kept
 */
public record Explanation(
    List<FeatureInfo> parts,
    Optional<FeatureAttribution> insight,
    Optional<Stability> stability,
    List<Integer> samples,
    List<Sighting> keypoints,
    Map<Integer, Picture> pictures,
    Optional<TriggeredAverage> triggeredAverage) {

  /** The keypoints that one extractor chose for one vector, and the frame that they lie in. */
  public record Sighting(int part, int frame, List<Keypoint> keypoints) {}

  /**
   * One of the features that the insight's arrays run over.
   *
   * @param part the extractor that it belongs to
   * @param number its place in the joined vector
   * @param feature with the transforms' lag added to its own
   */
  public record Column(int part, int number, Feature feature) {}

  public Explanation {
    // A stored model of firing rates may have one without features in place of none.
    insight = insight.filter(own -> own.average().length > 0);
    int width = parts.stream().mapToInt(part -> part.layout().size()).sum();
    int length = insight.map(own -> own.average().length).orElse(0);
    boolean fits =
        width > 0
            && length % width == 0
            && insight.flatMap(FeatureAttribution::metric).stream()
                .allMatch(metric -> metric.importance().length == length)
            && stability.stream()
                .allMatch(range -> range.least().length == length && range.most().length == length);
    if (!fits) {
      throw new IllegalArgumentException("the explanation does not fit its features");
    }
    samples = List.copyOf(samples);
    keypoints = List.copyOf(keypoints);
    pictures = new TreeMap<>(pictures);
  }

  /** The {@link #insight}, of a model that has one. */
  public FeatureAttribution attribution() {
    return insight.orElseThrow();
  }

  /** Empty for a model that has neither a metric nor weights. */
  public Optional<MetricAttribution> metric() {
    return insight.flatMap(FeatureAttribution::metric);
  }

  /**
   * The oldest frame whose brightness the model weighs, in frames before the response. Features
   * that follow brightness do so at their lags; others may use their whole window.
   */
  public int oldestLag() {
    FeatureInfo joined = FeatureInfo.joined(parts);
    int own =
        joined.layout().features().stream()
            .mapToInt(
                feature ->
                    feature.polarity() != 0 && feature.lag() != null
                        ? feature.lag()
                        : joined.window() - 1)
            .max()
            .orElseThrow();
    return own + attribution().average().length / joined.layout().size() - 1;
  }

  public List<Column> columns() {
    List<Feature> joined = FeatureInfo.joined(parts).layout().features();
    int[] partOf =
        Units.ofRuns(parts.stream().mapToInt(part -> part.layout().size()).toArray()).groups();
    boolean lagged = attribution().average().length > joined.size();
    return IntStream.range(0, attribution().average().length)
        .mapToObj(
            at -> {
              int back = at / joined.size();
              Feature own = joined.get(at % joined.size());
              Feature feature =
                  lagged
                      ? own.withName(own.name() + "@-" + back)
                          .withLag(Objects.requireNonNullElse(own.lag(), 0) + back)
                      : own;
              return new Column(partOf[at % joined.size()], at % joined.size(), feature);
            })
        .toList();
  }

  public Optional<Picture> picture(int frame) {
    return Optional.ofNullable(pictures.get(frame));
  }

  /** The number by which users know a frame. */
  public int id(int frame) {
    return picture(frame).map(Picture::id).orElse(frame);
  }
}
