package org.retigraph.extractors;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An extractor of grey frames, run on each colour plane. The plane is a vector's slowest index. */
final class EachPlane implements Extractor {
  private final Extractor grey;
  private final int planes;
  private final Layout layout;

  EachPlane(String name, Extractor grey, List<String> planes) {
    Limits.requireFeatures(
        name,
        (long) planes.size() * grey.layout().size(),
        "Ask it for fewer, or set movie.colour=grey.");
    this.grey = grey;
    this.planes = planes.size();
    layout =
        new Layout(
            planes.stream()
                .flatMap(
                    plane ->
                        grey.layout().features().stream().map(feature -> within(plane, feature)))
                .toList());
  }

  private static Feature within(String plane, Feature feature) {
    return feature
        .withName(plane + "_" + feature.name())
        .withChannel(feature.channel() == null ? plane : plane + "_" + feature.channel());
  }

  @Override
  public int window() {
    return grey.window();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Optional<View> view() {
    return grey.view();
  }

  @Override
  public int chunkLength() {
    return grey.chunkLength();
  }

  @Override
  public long streamBytes() {
    return planes * grey.streamBytes();
  }

  @Override
  public boolean seesColour() {
    return true;
  }

  @Override
  public FeatureStream open() {
    List<FeatureStream> streams = Stream.generate(grey::open).limit(planes).toList();
    return new FeatureStream() {
      @Override
      public void push(Frame frame) {
        for (int plane = 0; plane < planes; plane++) {
          streams.get(plane).push(frame.plane(plane));
        }
      }

      @Override
      public FeatureVector describe() {
        return joined(streams.stream().map(FeatureStream::describe).toList());
      }

      @Override
      public void close() {
        streams.forEach(FeatureStream::close);
      }
    };
  }

  private static FeatureVector joined(List<FeatureVector> parts) {
    FloatBuffer values =
        FloatBuffer.allocate(parts.stream().mapToInt(part -> part.values().length).sum());
    parts.forEach(part -> values.put(part.values()));
    return new FeatureVector(
        values.array(),
        parts.stream().flatMap(part -> part.keypoints().stream()).toList(),
        parts.stream().allMatch(FeatureVector::blank));
  }
}
