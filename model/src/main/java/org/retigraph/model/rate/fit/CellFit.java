package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.linalg.FloatProducts;
import org.retigraph.model.rate.fit.CellTrainer.Trial;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.Head;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.network.OwnRows;

/**
 * Gives one cell the filters of its own and the adaptation that its spikes bear out.
 *
 * <p>They are first tried beside the shared core, whose weights and head stay as they are. Where
 * that core misses much, as for a cell that is unlike the others, or has little to learn from, they
 * are also tried alone, with a new head. Inner validation chooses.
 */
final class CellFit {
  /** A cell adapts only if its exponents have this length. A full gain control has 0.5. */
  private static final double LEAST_EXPONENT = 0.12;

  /** Own filters are tried alone if they would add this share to the core's gain. */
  private static final double MISSED = 0.04;

  /** Or if there are fewer training frames than this. */
  static final int FEW_FRAMES = 8000;

  /** The nats that they need in training for that. */
  static final double LEAST_NATS = 25;

  /**
   * Nats of inner validation that a linear filter may lose beside the core. Its evidence comes from
   * seven times as many frames, so validation is only there to catch a failure. To replace the
   * core, filters must gain as many.
   */
  private static final double TOLERANCE = 2;

  /**
   * What the fits of all cells have in common.
   *
   * @param lags those of the own filters
   */
  record Setup(
      Kind kind,
      RateSettings settings,
      HeadSize size,
      TrainingFrames frames,
      Validation validation,
      Past past,
      LagBins lags,
      FloatProducts products) {
    /** A factor on the evidence that a weight needs. */
    double caution() {
      return Math.max(1, settings.penalty());
    }
  }

  /**
   * A cell as the shared network has it.
   *
   * @param head its own
   * @param drives its coordinates less those at rest, by row of B and position in the sequence
   */
  record Shared(int cell, Head head, float[][] drives, float[] rest) {
    Network network() {
      return new Network(OwnRows.ofSums(OwnRows.unchanging(rest, 0), new float[0]), head);
    }
  }

  /**
   * What a cell gets.
   *
   * @param head a new one, if it does without the core
   * @param rates in the frames of inner validation, from before it was trained on them
   */
  record Result(OwnFilters filters, Optional<Head> head, float[] rates) {}

  private final Setup setup;
  private final Shared shared;
  private final SplittableRandom random;
  private final CellFrames frames;
  private final CellBasis basis;
  private final CellTrainer trainer;

  /** In the shared network: the slopes of the logarithm of the rate, by row of B and frame. */
  private final float[][] slopes;

  private final float[] expected;

  /** Takes a way to make the cell's basis for its frames. */
  CellFit(
      Setup setup,
      Shared shared,
      Function<CellFrames, CellBasis> basisOf,
      SplittableRandom random) {
    this.setup = setup;
    this.shared = shared;
    this.random = random;
    Network network = shared.network();
    float[] rates = network.rates(shared.drives, Rows.all(shared.drives[0].length))[0];
    frames = CellFrames.of(setup.frames, shared.cell, rates, random);
    basis = basisOf.apply(frames);
    slopes = logSlopes(network);
    expected = frames.expected(frames.pick(rates));
    trainer = new CellTrainer(setup, shared, frames, basis, random);
  }

  /** For a cell that keeps the shared network as it is. */
  static Result unchanged(Setup setup, Shared shared) {
    return new Result(
        OwnFilters.NONE,
        Optional.empty(),
        shared.network().rates(shared.drives, setup.validation.positions())[0]);
  }

  private float[][] logSlopes(Network network) {
    float[][] found = new float[shared.rest.length][frames.size()];
    float[][] some = new float[found.length][Batch.SIZE];
    int first = 0;
    for (Batch batch : Batch.inOrder(frames.positions())) {
      float[] own = network.respond(shared.drives, batch, some);
      for (int r = 0; r < found.length; r++) {
        for (int t = 0; t < batch.size(); t++) {
          found[r][first + t] = some[r][t] / Math.max(1e-12f, own[t]);
        }
      }
      first += batch.size();
    }
    return found;
  }

  /** Own filters move the cell along the direction in which its rate rises most on average. */
  private float[] direction() {
    float[] direction = new float[slopes.length];
    for (int r = 0; r < direction.length; r++) {
      direction[r] = FloatLoops.dot(slopes[r], expected);
    }
    return FloatLoops.normalise(direction);
  }

  /** The weights of the surround that the core lacks; none for a cell without a time course. */
  List<CellFrames.Sum> surround() {
    return search(expected, CellBasis.mixed(slopes, direction())).weights(basis.surround());
  }

  Result fit(CommonSurround common) {
    float[] direction = direction();
    float[] steady = new float[frames.size()];
    Arrays.fill(steady, (float) HeadStart.STEEPNESS);
    FilterSearch beside = search(expected, CellBasis.mixed(slopes, direction));
    FilterSearch alone = search(frames.expectedByMean(), steady);
    FilterSearch.Start average = alone.linear(CommonSurround.NONE);
    List<FilterSearch.Start> added = starts(beside, beside.linear(common));
    Optional<DriveSearch.Drive> drive =
        setup.kind == Kind.GLM
            ? Optional.empty()
            : new DriveSearch(setup, shared, frames, basis, slopes, expected)
                .find(average, trainer.positions());
    Result unchanged = unchanged(setup, shared);
    List<Trial> trials = new ArrayList<>();
    List<FilterSearch.Start> linear = added.subList(0, 1);
    boolean filtered = linear.get(0).features().length > 0;
    // The allowance is the filter's, so adaptation has to validate better than its absence.
    double allowance = filtered ? TOLERANCE : 0;
    if (filtered) {
      trials.add(trainer.train(linear, direction, false, Optional.empty(), allowance));
    }
    adapting(drive, linear, direction, false, allowance).ifPresent(trials::add);
    if (added.size() > 1) {
      trials.add(adaptingOrNot(drive, added, direction, false, 0));
    }
    if (setup.frames.positions().length < FEW_FRAMES || nats(added) > MISSED * sharedNats()) {
      List<FilterSearch.Start> whole = starts(alone, average);
      float[] first = new float[direction.length];
      first[0] = 1;
      if (nats(whole) > LEAST_NATS) {
        trials.add(adaptingOrNot(drive, whole, first, true, -TOLERANCE));
      }
    }
    double bar = setup.validation.gain(shared.cell, unchanged.rates);
    return trials.stream()
        .filter(trial -> trial.gain() > bar)
        .max(Comparator.comparingDouble(Trial::gain))
        .map(trainer::finished)
        .filter(result -> !result.filters.isEmpty())
        .orElse(unchanged);
  }

  private FilterSearch search(float[] spikes, float[] steepness) {
    return new FilterSearch(basis, frames, spikes, steepness, setup.caution(), setup.products);
  }

  private List<FilterSearch.Start> starts(FilterSearch search, FilterSearch.Start linear) {
    return Stream.concat(
            Stream.of(linear),
            setup.kind == Kind.GLM ? Stream.empty() : search.eitherSign(linear, random).stream())
        .toList();
  }

  private static double nats(List<FilterSearch.Start> starts) {
    return starts.stream().mapToDouble(FilterSearch.Start::nats).sum();
  }

  /** What the shared network gains over the mean rate in the cell's frames. */
  private double sharedNats() {
    float[] plain = frames.expectedByMean();
    return IntStream.range(0, frames.size())
        .filter(t -> frames.counts()[t] > 0)
        .mapToDouble(t -> frames.counts()[t] * Math.log(expected[t] / plain[t] + 1e-6))
        .sum();
  }

  /** Empty unless the cell adapts: what looked like it may have been the core's own errors. */
  private Optional<Trial> adapting(
      Optional<DriveSearch.Drive> drive,
      List<FilterSearch.Start> starts,
      float[] direction,
      boolean alone,
      double allowance) {
    return drive
        .map(unused -> trainer.train(starts, direction, alone, drive, allowance))
        .filter(trial -> trial.rows().exponentLength() >= LEAST_EXPONENT);
  }

  private Trial adaptingOrNot(
      Optional<DriveSearch.Drive> drive,
      List<FilterSearch.Start> starts,
      float[] direction,
      boolean alone,
      double allowance) {
    return adapting(drive, starts, direction, alone, allowance)
        .orElseGet(() -> trainer.train(starts, direction, alone, Optional.empty(), allowance));
  }
}
