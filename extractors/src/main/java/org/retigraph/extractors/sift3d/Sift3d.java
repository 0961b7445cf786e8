package org.retigraph.extractors.sift3d;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;

/**
 * 3D-SIFT (Rister, Horowitz and Rubin 2017) on a window of frames, as SIFT3D 1.4.6 computes it. The
 * vector is the descriptor of the keypoint nearest the window's centre; without one it is blank.
 *
 * <p>Keypoints are extrema of differences of Gaussians whose structure tensor settles three axes.
 * We follow that program where it departs from the paper or from 2-D SIFT:
 *
 * <ul>
 *   <li>higher octaves get less blur than their scales say ({@link Pyramid});
 *   <li>an extremum has 8 neighbours, and gets no sub-voxel fit and no edge test ({@link Octave});
 *   <li>cells are not centred, and two of a gradient's three shares are crossed ({@link
 *       Descriptor}).
 * </ul>
 */
public final class Sift3d implements Extractor {
  private final int window;
  private final FrameSize size;
  private final Pyramid pyramid;
  private final Layout layout =
      new Layout(IntStream.range(0, Descriptor.LENGTH).mapToObj(Descriptor::feature).toList());

  /**
   * The frames of closed streams, whose arrays the next stream overwrites unless they were
   * collected first. Without this, each chunk of a large movie grows the heap by a whole window.
   */
  private final Queue<WeakReference<BlurredFrame>> leftOvers = new ConcurrentLinkedQueue<>();

  Sift3d(int window, FrameSize size) {
    this.window = window;
    this.size = size;
    pyramid = new Pyramid(size, window);
  }

  /**
   * Describes every keypoint of a window, not just the central one.
   *
   * @param frames one window, oldest first
   * @return a vector for each keypoint, by octave, level, time, row and column
   */
  public List<FeatureVector> allKeypoints(List<Frame> frames) {
    if (frames.size() != window || !frames.stream().map(Frame::size).allMatch(size::equals)) {
      throw new IllegalArgumentException(
          "expected "
              + window
              + " frames of "
              + size
              + ", got "
              + frames.size()
              + " of "
              + frames.stream().map(Frame::size).distinct().toList());
    }
    List<BlurredFrame> blurred =
        frames.stream().map(frame -> new BlurredFrame(pyramid, frame, null)).toList();
    return new KeypointSearch(pyramid, blurred, null).all();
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
    return 256;
  }

  @Override
  public long streamBytes() {
    long rows = (long) size.height() + Math.min(size.height(), Octave.KEPT_SLICES);
    // The higher octaves add up to a third.
    return rows * size.width() * window * Pyramid.FULL_LEVELS * Float.BYTES * 4 / 3;
  }

  @Override
  public FeatureStream open() {
    return new Pass();
  }

  private final class Pass implements FeatureStream {
    private final Deque<BlurredFrame> recent = new ArrayDeque<>();
    private @Nullable KeypointSearch search;

    @Override
    public void push(Frame frame) {
      BlurredFrame spent = recent.size() == window ? recent.removeFirst() : leftOver();
      recent.addLast(new BlurredFrame(pyramid, frame, spent));
    }

    private @Nullable BlurredFrame leftOver() {
      WeakReference<BlurredFrame> reference = leftOvers.poll();
      return reference == null ? null : reference.get();
    }

    @Override
    public FeatureVector describe() {
      search = new KeypointSearch(pyramid, List.copyOf(recent), search);
      return search.central().orElseGet(() -> FeatureVector.zeros(layout.size()));
    }

    @Override
    public void close() {
      recent.forEach(frame -> leftOvers.add(new WeakReference<>(frame)));
      recent.clear();
    }
  }
}
