package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.rate.PoissonGain;
import org.retigraph.model.rate.RateExamples;

/**
 * The counts as targets for one regression: how far each cell's rate is above its mean, as a share
 * of that mean. Arrays are by cell and then training row.
 */
record RelativeRates(double[][] excess, double[][] trials, double[] means) {
  /** Each of the cells must have fired in the examples' rows. */
  static RelativeRates of(RateExamples examples, int[] cells) {
    int[] rows = examples.rows();
    RelativeRates rates =
        new RelativeRates(
            new double[cells.length][rows.length],
            new double[cells.length][],
            new double[cells.length]);
    for (int c = 0; c < cells.length; c++) {
      int[] counts = examples.spikes().counts(cells[c], rows);
      double[] trials = Rows.asDoubles(examples.spikes().trials(cells[c], rows));
      double mean = Totals.of(examples, cells[c], rows).meanRate();
      Arrays.setAll(rates.excess[c], i -> trials[i] > 0 ? counts[i] / trials[i] / mean - 1 : 0);
      rates.trials[c] = trials;
      rates.means[c] = mean;
    }
    return rates;
  }

  /** Each row's trials over all cells, scaled to a mean of 1. */
  double[] weights() {
    double[] weights = new double[trials[0].length];
    for (double[] own : trials) {
      Dense.addScaled(weights, weights.length / Arrays.stream(own).sum() / trials.length, own);
    }
    return weights;
  }

  /**
   * The targets, as (row, cell). All cells must share the {@link #weights} to share the regression,
   * so a cell's own trials go into its target instead. Its products with the inputs are then exact,
   * and only the inputs' covariance is taken from rows in which it may not have been observed.
   */
  DMatrixRMaj targets() {
    double[] weights = weights();
    DMatrixRMaj targets = new DMatrixRMaj(weights.length, trials.length);
    for (int c = 0; c < trials.length; c++) {
      double usual = Arrays.stream(trials[c]).sum() / weights.length;
      for (int i = 0; i < weights.length; i++) {
        targets.set(i, c, weights[i] > 0 ? excess[c][i] * trials[c][i] / usual / weights[i] : 0);
      }
    }
    return targets;
  }

  /** Each cell's squared error in some rows, given predictions as (cell, index among them). */
  double[] errors(int[] rows, DMatrixRMaj predicted) {
    double[] errors = new double[trials.length];
    for (int c = 0; c < errors.length; c++) {
      for (int i = 0; i < rows.length; i++) {
        double error = predicted.unsafe_get(c, i) - excess[c][rows[i]];
        errors[c] += trials[c][rows[i]] * error * error;
      }
    }
    return errors;
  }

  /** The gain in Poisson log-likelihood over the mean rates, given drives as (cell, row). */
  double bitsPerSpike(DMatrixRMaj drives, List<Link> links) {
    double gain = 0;
    double spikes = 0;
    for (int c = 0; c < trials.length; c++) {
      for (int i = 0; i < drives.numCols; i++) {
        int count = (int) Math.round(means[c] * trials[c][i] * (1 + excess[c][i]));
        double rate = means[c] * links.get(c).factorOf(drives.get(c, i));
        gain += PoissonGain.bits(count, (int) trials[c][i], rate, means[c]);
        spikes += count;
      }
    }
    return gain / spikes;
  }
}
