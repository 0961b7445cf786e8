package org.retigraph.extractors.onnx;

import java.util.ArrayList;
import java.util.List;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Scanlines;

/**
 * A window for an extractor that sees one frame. Each frame is described once, and a vector joins
 * those of its window, oldest first.
 */
final class FrameByFrame implements Extractor {
  private final Extractor single;
  private final int window;
  private final Layout layout;

  FrameByFrame(Extractor single, int window) {
    this.single = single;
    this.window = window;
    List<Feature> features = new ArrayList<>();
    for (int lag = window - 1; lag >= 0; lag--) {
      for (Feature feature : single.layout().features()) {
        features.add(feature.withName("lag" + lag + "_" + feature.name()).withLag(lag));
      }
    }
    layout = new Layout(features);
  }

  @Override
  public int window() {
    return window;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public int chunkLength() {
    return single.chunkLength() + window;
  }

  @Override
  public boolean seesColour() {
    return single.seesColour();
  }

  @Override
  public long streamBytes() {
    return single.streamBytes() + (long) Float.BYTES * layout.size();
  }

  @Override
  public FeatureStream open() {
    FeatureStream frames = single.open();
    return FeatureStream.sliding(
            window,
            frame -> {
              frames.push(frame);
              return frames.describe().values();
            },
            vectors -> FeatureVector.of(Scanlines.joined(vectors)))
        .closing(frames::close);
  }
}
