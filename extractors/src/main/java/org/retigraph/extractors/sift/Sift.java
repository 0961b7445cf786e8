package org.retigraph.extractors.sift;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.SIFT;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Keypoint;
import org.retigraph.extractors.Layout;

/**
 * OpenCV's SIFT (Lowe 2004) with the thesis's rule for a vector of fixed length: the descriptor of
 * the keypoint nearest the top left corner, then that of the one nearest the bottom right corner.
 * These can be the same keypoint. A frame with fewer than two keypoints is blank.
 *
 * <p>A vector is ordered (keypoint, cell row, cell column, direction).
 */
final class Sift implements Extractor {
  private static final int CELLS = 4;
  private static final int BINS = CompassBins.COUNT;
  private static final int LENGTH = CELLS * CELLS * BINS;
  private static final int LAYERS_PER_OCTAVE = 3;
  private static final double SIGMA = 1.6;

  /** Eleven float images at twice the frame's sides, and a third more for the higher octaves. */
  private static final int PYRAMID_BYTES_PER_PIXEL = 11 * Float.BYTES * 4 * 4 / 3;

  private final SiftProvider.Settings settings;
  private final FrameSize size;
  private final Layout layout =
      new Layout(IntStream.range(0, 2 * LENGTH).mapToObj(Sift::feature).toList());

  Sift(SiftProvider.Settings settings, FrameSize size) {
    this.settings = settings;
    this.size = size;
    OpenCV.loadLocally();
    Core.setNumThreads(1);
  }

  private static Feature feature(int index) {
    int keypoint = index / LENGTH;
    int row = index / (BINS * CELLS) % CELLS;
    int column = index / BINS % CELLS;
    int bin = index % BINS;
    String channel = keypoint == 0 ? "top_left" : "bottom_right";

    return Feature.named(channel + "_y" + row + "_x" + column + "_bin" + bin)
        .withLag(0)
        .withChannel(channel)
        .withDirection(CompassBins.direction(bin))
        .withCell(new Feature.DescriptorCell(keypoint, column, row, 0));
  }

  @Override
  public int window() {
    return 1;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public int chunkLength() {
    return 256;
  }

  @Override
  public long streamBytes() {
    return (long) PYRAMID_BYTES_PER_PIXEL * size.pixels();
  }

  @Override
  public FeatureStream open() {
    SIFT detector =
        SIFT.create(
            0, LAYERS_PER_OCTAVE, settings.contrastThreshold(), settings.edgeThreshold(), SIGMA);
    return FeatureStream.sliding(1, Sift::toBytes, images -> describe(detector, images.get(0)));
  }

  private static byte[] toBytes(Frame frame) {
    byte[] grey = new byte[frame.pixels().length];
    for (int i = 0; i < grey.length; i++) {
      grey[i] = (byte) Math.max(0, Math.min(255, Math.round(frame.pixels()[i])));
    }
    return grey;
  }

  private FeatureVector describe(SIFT detector, byte[] grey) {
    Mat image = new Mat(size.height(), size.width(), CvType.CV_8UC1);
    Mat noMask = new Mat();
    MatOfKeyPoint found = new MatOfKeyPoint();
    Mat descriptors = new Mat();
    try {
      image.put(0, 0, grey);
      detector.detectAndCompute(image, noMask, found, descriptors);
      return atCorners(found.toArray(), descriptors);
    } finally {
      // The collector does not see native memory, and would free it too late.
      List.of(image, noMask, found, descriptors).forEach(Mat::release);
    }
  }

  private FeatureVector atCorners(KeyPoint[] found, Mat descriptors) {
    if (found.length < 2) {
      return FeatureVector.zeros(layout.size());
    }
    FloatBuffer values = FloatBuffer.allocate(layout.size());
    List<Keypoint> keypoints = new ArrayList<>();
    float[] descriptor = new float[LENGTH];
    for (int chosen :
        new int[] {nearest(found, 0, 0), nearest(found, size.width(), size.height())}) {
      descriptors.get(chosen, 0, descriptor);
      values.put(descriptor);
      keypoints.add(keypoint(found[chosen]));
    }
    return new FeatureVector(values.array(), keypoints, false);
  }

  /** Of equally near keypoints the first wins, which in OpenCV's order has the smallest angle. */
  private static int nearest(KeyPoint[] found, double x, double y) {
    IntToDoubleFunction distance = i -> Math.hypot(found[i].pt.x - x, found[i].pt.y - y);
    return IntStream.range(0, found.length)
        .reduce(
            0, (best, i) -> distance.applyAsDouble(i) < distance.applyAsDouble(best) ? i : best);
  }

  /** OpenCV's angle turns from x towards y, clockwise on screen, and its size is two sigmas. */
  private static Keypoint keypoint(KeyPoint point) {
    double cos = Math.cos(Math.toRadians(point.angle));
    double sin = Math.sin(Math.toRadians(point.angle));
    return new Keypoint(
        point.pt.x,
        point.pt.y,
        0,
        point.size / 2.0,
        List.of(new Feature.Direction(cos, sin, 0), new Feature.Direction(-sin, cos, 0)));
  }
}
