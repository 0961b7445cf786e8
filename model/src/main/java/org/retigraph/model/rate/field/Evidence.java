package org.retigraph.model.rate.field;

import java.util.Arrays;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Window;

/** How far the cells' triggered averages stand above their noise, by input and by lag bin. */
final class Evidence {
  /** Noise exceeds this squared standard score once in 70 times. */
  private static final double NOISE = 6;

  /** The weight of what is under the noise, which ranks inputs where nothing stands out. */
  private static final double FAINT = 1e-3;

  private final double[] byInput;
  private final double[] byBin;

  Evidence(int inputs, LagBins lags) {
    byInput = new double[inputs];
    byBin = new double[lags.count()];
  }

  /** Adds one cell's triggered average, by lag bin and input, and turns it into standard scores. */
  void add(float[][] scores) {
    WhitenedAverages.toStandardScores(scores);
    for (int bin = 0; bin < byBin.length; bin++) {
      for (int input = 0; input < byInput.length; input++) {
        double square = scores[bin][input] * scores[bin][input];
        // The root keeps one vigorous cell from outvoting all the others.
        double excess = Math.sqrt(Math.max(0, square - NOISE)) + FAINT * square;
        byInput[input] += excess;
        byBin[bin] += excess;
      }
    }
  }

  double[] byInput() {
    return byInput.clone();
  }

  /** At most {@code most} pairs of an input and a lag bin, the likeliest to matter. */
  Window window(LagBins lags, int most) {
    // Every bin collects noise from all the inputs, and the least of them shows how much.
    double floor = 0.9 * Arrays.stream(byBin).min().orElseThrow();
    double[] products = new double[byBin.length * byInput.length];
    Arrays.setAll(products, i -> (byBin[i / byInput.length] - floor) * byInput[i % byInput.length]);
    int[] pairs = Rows.largest(products, most);
    Arrays.sort(pairs);
    return Window.of(lags, byInput.length, pairs);
  }
}
