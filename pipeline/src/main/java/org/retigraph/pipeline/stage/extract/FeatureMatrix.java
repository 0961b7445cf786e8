package org.retigraph.pipeline.stage.extract;

import java.util.List;
import java.util.stream.Collectors;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.transform.Units;
import org.retigraph.pipeline.util.Digest;

/** What a model sees: one extractor's vectors, or several extractors' side by side. */
public final class FeatureMatrix {
  private final List<FeatureBlock> parts;
  private final Vectors timeline;
  private final String fingerprint;

  public FeatureMatrix(List<FeatureBlock> parts) {
    this.parts = List.copyOf(parts);
    timeline = Vectors.sideBySide(parts.stream().map(FeatureBlock::timeline).toList());
    Digest digest = new Digest();
    for (FeatureBlock part : parts) {
      digest.add(part.info().firstFrame()).add(part.info().frames());
      part.vectors().forEach(vector -> digest.add(vector.values()));
    }
    fingerprint = digest.hex();
  }

  public List<FeatureBlock> parts() {
    return parts;
  }

  public String name() {
    return parts.stream().map(part -> part.info().name()).collect(Collectors.joining("+"));
  }

  /** Row t is frame t. */
  public Vectors timeline() {
    return timeline;
  }

  /** Each extractor's features share a unit. */
  public Units units() {
    return Units.ofRuns(parts.stream().mapToInt(part -> part.info().layout().size()).toArray());
  }

  /** Stands for the values in cache keys. */
  public String fingerprint() {
    return fingerprint;
  }

  /** Whether any extractor found nothing to describe in this frame. */
  public boolean blank(int frame) {
    return parts.stream().anyMatch(part -> part.at(frame).blank());
  }
}
