package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.network.Adaptation;
import org.retigraph.model.rate.network.OwnFilters;

/**
 * Finds the drive of a cell's {@link Adaptation}: a filter whose recent energy tells of its gain.
 *
 * @param slopes of the logarithm of the shared network's rate, by row of B and frame of the cell
 * @param expected that network's spikes, by frame of the cell
 */
record DriveSearch(
    CellFit.Setup setup,
    CellFit.Shared shared,
    CellFrames frames,
    CellBasis basis,
    float[][] slopes,
    float[] expected) {
  /** The standard score from which a cell may adapt. */
  private static final double LEAST_SCORE = 3;

  /** A drive, and the logarithms of its energies by stretch and index among some positions. */
  record Drive(OwnFilters.Term term, float[][] logEnergies) {}

  /** The triggered average's strongest term, if its energy tells of the gain. */
  Optional<Drive> find(FilterSearch.Start average, int[] positions) {
    LagBins lags = setup.lags();
    int bins = Adaptation.driveBins(setup.past(), lags);
    List<CellBasis.Product> terms =
        average.nats() > CellFit.LEAST_NATS
            ? basis.products(average.features(), average.weights())
            : basis.products(new int[] {0}, new float[] {1});
    if (terms.isEmpty() || lags.lookback() == 0) {
      return Optional.empty();
    }
    float[] course = Arrays.copyOf(terms.get(0).course(), bins);
    float[] series = Adaptation.drive(basis.seen(terms.get(0).mixture()), lags, course);
    float[] trained = CellFrames.pick(series, setup.frames().positions());
    float scale =
        (float) Math.sqrt(trained.length / Math.max(1e-12, FloatLoops.dot(trained, trained)));
    FloatLoops.scale(series, scale);
    FloatLoops.scale(course, scale);
    float[][] logs = Adaptation.logEnergies(series, lags, bins, positions);
    if (Arrays.stream(logs).noneMatch(this::changesGain)) {
      return Optional.empty();
    }
    float[] map = basis.map(terms.get(0).mixture());
    return Optional.of(new Drive(new OwnFilters.Term(OwnFilters.DRIVE, map, course), logs));
  }

  private boolean changesGain(float[] logEnergy) {
    float[] byLogGain = new float[frames.size()];
    for (int r = 0; r < slopes.length; r++) {
      FloatLoops.addProduct(byLogGain, slopes[r], frames.pick(shared.drives()[r]));
    }
    float[] weights = CellFrames.product(CellFrames.product(expected, byLogGain), byLogGain);
    float[] centred = Arrays.copyOf(logEnergy, frames.size());
    FloatLoops.add(
        centred,
        -FloatLoops.dot(centred, weights) / Math.max(Float.MIN_NORMAL, FloatLoops.sum(weights)));
    float[] pulls = CellFrames.product(frames.residuals(expected), byLogGain);
    float[] each = CellFrames.product(pulls, centred);
    double score = CellFrames.sum(pulls, centred, FloatLoops.dot(each, each)).score();
    return score * score > setup.caution() * LEAST_SCORE * LEAST_SCORE;
  }
}
