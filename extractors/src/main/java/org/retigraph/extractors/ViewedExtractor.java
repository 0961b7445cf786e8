package org.retigraph.extractors;

import java.util.Optional;
import java.util.function.UnaryOperator;

/** An extractor that sees frames through a view, and gives places in the whole frame's pixels. */
public final class ViewedExtractor implements Extractor {
  private final View first;
  private final Extractor extractor;
  private final View all;
  private final UnaryOperator<Frame> filter;
  private final Layout layout;

  private ViewedExtractor(View first, Extractor extractor) {
    this.first = first;
    this.extractor = extractor;
    all = extractor.view().map(first::then).orElse(first);
    filter = all.filter();
    layout = new Layout(extractor.layout().features().stream().map(this::inFrame).toList());
  }

  /** Takes an extractor that was built for frames of the view's size. */
  public static Extractor of(View view, Extractor extractor) {
    return view.steps().isEmpty() ? extractor : new ViewedExtractor(view, extractor);
  }

  private Feature inFrame(Feature feature) {
    Feature.Region region = feature.region();
    return region == null ? feature : feature.withRegion(first.inFrame(region));
  }

  private Keypoint inFrame(Keypoint seen) {
    Feature.Region box =
        first.inFrame(new Feature.Region(seen.y(), seen.x(), seen.scale(), seen.scale()));
    return new Keypoint(box.column(), box.row(), seen.lag(), box.width(), seen.axes());
  }

  @Override
  public int window() {
    return extractor.window();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Optional<View> view() {
    // A frame of the same size could not be told from a whole one.
    return Optional.of(all).filter(own -> !own.size().equals(own.frame()));
  }

  @Override
  public int chunkLength() {
    return extractor.chunkLength();
  }

  @Override
  public long streamBytes() {
    return extractor.streamBytes();
  }

  @Override
  public boolean seesColour() {
    return extractor.seesColour();
  }

  @Override
  public FeatureStream open() {
    FeatureStream stream = extractor.open();
    return new FeatureStream() {
      @Override
      public void push(Frame frame) {
        stream.push(filter.apply(frame));
      }

      @Override
      public FeatureVector describe() {
        FeatureVector seen = stream.describe();
        return new FeatureVector(
            seen.values(),
            seen.keypoints().stream().map(ViewedExtractor.this::inFrame).toList(),
            seen.blank());
      }

      @Override
      public void close() {
        stream.close();
      }
    };
  }
}
