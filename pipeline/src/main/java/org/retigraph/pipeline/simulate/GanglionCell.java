package org.retigraph.pipeline.simulate;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Vectors;

/**
 * A linear-nonlinear-Poisson cell: a centre-surround receptive field, a biphasic time course and a
 * soft threshold.
 *
 * @param row the centre, in pixels
 * @param sigma the centre's Gaussian radius, in pixels
 * @param polarity +1 for ON, -1 for OFF
 * @param latency frames from a flash to the peak of the response
 */
public record GanglionCell(double row, double column, double sigma, int polarity, double latency) {
  private static final double SURROUND_SIZE = 2.5;
  private static final double SURROUND_WEIGHT = 0.6;

  /** In standard deviations of the filtered stimulus. */
  private static final double THRESHOLD = 1.6;

  private static final double SHARPNESS = 10;

  /** Spikes in each frame, for each standard deviation above the threshold, and at rest. */
  private static final double GAIN = 4;

  private static final double SPONTANEOUS = 0.002;

  /** Cells on a jittered lattice that covers the frame, ON and OFF in turn. */
  public static List<GanglionCell> mosaic(FrameSize size, int count, SplittableRandom random) {
    int columns =
        (int)
            Math.min(
                count,
                Math.max(1, Math.round(Math.sqrt((double) count * size.width() / size.height()))));
    FrameSize lattice = new FrameSize(columns, (count + columns - 1) / columns);
    double sigma = Math.min(size.width(), size.height()) / 13.0;
    return IntStream.range(0, count)
        .mapToObj(
            k -> {
              Feature.Region home = Feature.Region.ofGrid(size, lattice, k / columns, k % columns);
              return new GanglionCell(
                  home.row() + home.height() * random.nextDouble(-0.2, 0.2),
                  home.column() + home.width() * random.nextDouble(-0.2, 0.2),
                  sigma * random.nextDouble(0.8, 1.25),
                  k % 2 == 0 ? 1 : -1,
                  random.nextDouble(2, 4));
            })
        .toList();
  }

  /** The receptive field's weight on each pixel. */
  double[] field(FrameSize size) {
    return IntStream.range(0, size.pixels())
        .mapToDouble(
            i -> {
              int y = i / size.width();
              double square =
                  (Math.pow(y - row, 2) + Math.pow(i % size.width() - column, 2))
                      / (2 * sigma * sigma);
              double area = SURROUND_SIZE * SURROUND_SIZE;
              return polarity
                  * (Math.exp(-square) - SURROUND_WEIGHT / area * Math.exp(-square / area));
            })
        .toArray();
  }

  /** The expected spikes in each frame, given the receptive field's product with each frame. */
  double[] rates(double[] drive) {
    double[] kernel =
        IntStream.rangeClosed(0, (int) (6 * latency))
            .mapToDouble(lag -> lobe(lag / latency) - 0.3 * lobe(lag / (2 * latency)))
            .toArray();
    double[] filtered = new double[drive.length];
    for (int t = 0; t < drive.length; t++) {
      for (int lag = 0; lag < kernel.length; lag++) {
        filtered[t] += kernel[lag] * drive[Math.max(0, t - lag)];
      }
    }
    Moments moments = Moments.of(Vectors.of(DMatrixRMaj.wrap(filtered.length, 1, filtered)));
    double scale = moments.deviation()[0] > 0 ? 1 / moments.deviation()[0] : 0;
    return Arrays.stream(filtered)
        .map(
            value ->
                SPONTANEOUS
                    + GAIN
                        / SHARPNESS
                        * Math.log1p(
                            Math.exp(
                                SHARPNESS * ((value - moments.mean()[0]) * scale - THRESHOLD))))
        .toArray();
  }

  /** A gamma-shaped bump that peaks at 1 when x is 1. */
  private static double lobe(double x) {
    return Math.pow(x * Math.exp(1 - x), 4);
  }
}
