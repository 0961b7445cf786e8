package org.retigraph.model.rate.atlas;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.probe.CellModel;

/** Places frames in one cell's anchor graph, and finds the stimulus that each anchor stands for. */
final class AnchorProbe {
  /** Most frames are silent, so those with spikes are picked on their own. */
  private static final int SHOWN_SILENT = 180;

  private static final int SHOWN_FIRING = 120;

  /** An anchor's mean stimulus is mostly noise with less weight behind it than so many frames'. */
  private static final double LEAST_FRAMES = 4;

  private final CellModel model;
  private final CellModel.Graph graph;
  private final FrameSample sample;

  /** The anchors by ascending rate. */
  private final int[] order;

  /** The edges' weights, by anchor in that order and by frame; each frame's sum to 1. */
  private final float[][] weights;

  AnchorProbe(CellModel model, CellModel.Graph graph, FrameSample sample) {
    this.model = model;
    this.graph = graph;
    this.sample = sample;
    float[] rates = graph.rates();
    order = Rows.sortedBy(IntStream.range(0, rates.length).mapToDouble(a -> rates[a]).toArray());
    int frames = sample.frames().length;
    weights = new float[order.length][frames];
    float[] nearest = new float[frames];
    Arrays.fill(nearest, -Float.MAX_VALUE);
    for (int a = 0; a < order.length; a++) {
      for (int r = 0; r < graph.frames().length; r++) {
        for (int t = 0; t < frames; t++) {
          float step = graph.frames()[r][t] - graph.anchors()[order[a]][r];
          weights[a][t] -= step * step;
        }
      }
      FloatLoops.raiseTo(nearest, weights[a]);
    }
    float[] totals = new float[frames];
    for (float[] own : weights) {
      FloatLoops.expBelow(own, nearest);
      FloatLoops.addScaled(totals, 1, own);
    }
    for (float[] own : weights) {
      for (int t = 0; t < frames; t++) {
        own[t] /= totals[t];
      }
    }
  }

  /**
   * The graph as it is drawn.
   *
   * @param counts the recorded spikes in each frame of the recording
   * @param window empty if the model does not read pixels
   */
  AnchorView view(double[] counts, Optional<CellWindow> window) {
    DMatrixRMaj frames = Floats.matrix(graph.frames());
    DMatrixRMaj anchors = CommonOps_DDRM.transpose(Floats.matrix(graph.anchors()), null);
    for (int r = 0; r < frames.numRows; r++) {
      double mean = StatUtils.mean(Dense.row(frames, r));
      for (DMatrixRMaj points : List.of(frames, anchors)) {
        for (int i = 0; i < points.numCols; i++) {
          points.add(r, i, -mean);
        }
      }
    }
    DMatrixRMaj plane = Blas.largest(Blas.gram(frames, false), 2).vectors();
    // The anchor with the highest rate lies to the right and above.
    DMatrixRMaj unsigned = Blas.times(plane, anchors);
    Dense.scaleRows(plane, axis -> unsigned.get(axis, order[order.length - 1]) < 0 ? -1 : 1);
    return new AnchorView(
        anchors(Blas.times(plane, anchors), window), frames(Blas.times(plane, frames), counts));
  }

  private List<AnchorView.Anchor> anchors(DMatrixRMaj places, Optional<CellWindow> window) {
    Map<Integer, SpaceTimeImage> stimuli = window.map(this::stimuli).orElse(Map.of());
    return IntStream.range(0, order.length)
        .mapToObj(
            a ->
                new AnchorView.Anchor(
                    coordinate(places, 0, order[a]),
                    coordinate(places, 1, order[a]),
                    graph.rates()[order[a]],
                    FloatLoops.sum(weights[a]) / weights[a].length,
                    Optional.ofNullable(stimuli.get(a))))
        .toList();
  }

  private List<AnchorView.Frame> frames(DMatrixRMaj places, double[] counts) {
    double[] own = Rows.pick(counts, sample.frames());
    int[] silent = IntStream.range(0, own.length).filter(t -> own[t] == 0).toArray();
    int[] firing = IntStream.range(0, own.length).filter(t -> own[t] > 0).toArray();
    return Arrays.stream(
            Rows.merged(Rows.thinned(silent, SHOWN_SILENT), Rows.thinned(firing, SHOWN_FIRING)))
        .mapToObj(
            t ->
                new AnchorView.Frame(
                    sample.frames()[t],
                    coordinate(places, 0, t),
                    coordinate(places, 1, t),
                    (float) own[t],
                    Rows.largest(Arrays.stream(weights).mapToDouble(w -> w[t]).toArray(), 1)[0]))
        .toList();
  }

  /** Rounded, since thousands of them are stored. */
  private static float coordinate(DMatrixRMaj places, int axis, int point) {
    return axis < places.numRows ? Math.round(100 * places.get(axis, point)) / 100f : 0;
  }

  /**
   * By anchor. All are seen through the one map and the one course that suit them best together,
   * which leaves out most of the noise, and share their scale.
   */
  private Map<Integer, SpaceTimeImage> stimuli(CellWindow window) {
    int[] used =
        IntStream.range(0, order.length)
            .filter(a -> FloatLoops.sum(weights[a]) >= LEAST_FRAMES)
            .toArray();
    if (used.length == 0) {
      return Map.of();
    }
    List<DMatrixRMaj> means = Arrays.stream(meanStimuli(used)).map(window::matrix).toList();
    DMatrixRMaj scatter = new DMatrixRMaj(window.stepCount(), window.stepCount());
    for (int k = 0; k < used.length; k++) {
      CommonOps_DDRM.multAddTransA(
          FloatLoops.sum(weights[used[k]]), means.get(k), means.get(k), scatter);
    }
    double[] course = Dense.row(Blas.largest(scatter, 1).vectors(), 0);
    float[][] courses = window.display().perFrame(course);
    int sign = TimeCourse.sign(courses);
    Arrays.setAll(course, step -> sign * course[step]);
    List<double[]> maps = means.stream().map(mean -> CellWindow.map(mean, course)).toList();
    double[] pooling = pooling(maps, used, window.patch());

    int plane = TimeCourse.leadingPlane(courses);
    int[] bins = window.imageBins(courses[plane]);
    List<List<double[]>> images =
        IntStream.range(0, used.length)
            .mapToObj(k -> window.images(means.get(k), maps.get(k), plane, bins))
            .toList();
    double most = images.stream().mapToDouble(CellWindow::largestSize).max().orElse(0);
    Map<Integer, SpaceTimeImage> sketches = new HashMap<>();
    for (int k = 0; k < used.length; k++) {
      double[] own = CellWindow.course(means.get(k), pooling);
      sketches.put(used[k], window.sketch(images.get(k), bins, most, own));
    }
    return sketches;
  }

  /** Weights that sum to 1, by the power that the anchors' maps have at each place. */
  private double[] pooling(List<double[]> maps, int[] used, Patch patch) {
    double[] powers = new double[patch.places()];
    for (int k = 0; k < used.length; k++) {
      double[] squares = Arrays.stream(maps.get(k)).map(value -> value * value).toArray();
      Dense.addScaled(powers, FloatLoops.sum(weights[used[k]]), squares);
    }
    double total = Math.max(Double.MIN_NORMAL, StatUtils.sum(powers));
    return Arrays.stream(powers).map(power -> power / total).toArray();
  }

  /** By each of some anchors and by pair of the window, less the mean of all the frames. */
  private float[][] meanStimuli(int[] used) {
    float[][] contrasts = new float[used.length][];
    for (int k = 0; k < used.length; k++) {
      contrasts[k] = weights[used[k]].clone();
      FloatLoops.scale(contrasts[k], 1 / FloatLoops.sum(contrasts[k]));
      FloatLoops.add(contrasts[k], -1f / contrasts[k].length);
    }
    float[][] means = new float[used.length][model.window().size()];
    FloatProducts products = new FloatProducts();
    sample.read(
        model.window(),
        (values, first) -> {
          float[][] batch = new float[used.length][];
          Arrays.setAll(batch, k -> Arrays.copyOfRange(contrasts[k], first, first + Batch.SIZE));
          products.addTimesTransposed(batch, values, means);
        });
    return means;
  }
}
