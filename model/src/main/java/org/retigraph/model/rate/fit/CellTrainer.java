package org.retigraph.model.rate.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.network.OwnFilters;
import org.retigraph.model.rate.network.OwnRows;

/** Trains one cell's own filters from their starts, and gives them the form that is stored. */
final class CellTrainer {
  /** The ridge on the exponents of a cell that adapts. */
  private static final double EXPONENT_RIDGE = 5;

  /** Steps of training, beside the core and alone. */
  private static final int STEPS_BESIDE = 120;

  private static final int STEPS_ALONE = 600;

  /** A step of a filter's weight as a share of its standard error, and the other weights' step. */
  private static final double FILTER_STEP = 0.25;

  private static final double STEP = 0.02;

  /** Ridges that hold the readout near its start, beside the core and alone. */
  private static final double FIRM = 20;

  private static final double LOOSE = 0.5;
  private static final int RUN = 32;

  /** A network of {@link OwnRows} that has been trained and validated. */
  record Trial(
      TrainingLoop loop,
      OwnRows rows,
      List<FilterSearch.Start> starts,
      Optional<DriveSearch.Drive> drive,
      boolean alone,
      float[] rates,
      double gain) {}

  private final CellFit.Setup setup;
  private final CellFit.Shared shared;
  private final CellFrames frames;
  private final CellBasis basis;
  private final SplittableRandom random;

  /** The cell's frames and then those of inner validation, and its spikes in them. */
  private final int[] positions;

  private final Responses responses;

  CellTrainer(
      CellFit.Setup setup,
      CellFit.Shared shared,
      CellFrames frames,
      CellBasis basis,
      SplittableRandom random) {
    this.setup = setup;
    this.shared = shared;
    this.frames = frames;
    this.basis = basis;
    this.random = random;
    int[] held = setup.validation().positions();
    positions = IntStream.concat(Arrays.stream(frames.positions()), Arrays.stream(held)).toArray();
    Responses all = setup.frames().responses();
    float[] trials = CellFrames.pick(all.trials()[shared.cell()], positions);
    System.arraycopy(frames.trials(), 0, trials, 0, frames.size());
    responses =
        new Responses(
            new float[][] {CellFrames.pick(all.counts()[shared.cell()], positions)},
            new float[][] {trials});
  }

  /** Those at which it needs a drive's energies. The array is shared. */
  int[] positions() {
    return positions;
  }

  /**
   * Trains some filters, of which the first is the linear one.
   *
   * @param direction along which they move the coordinates at the start
   * @param drive that to which the cell adapts, if any
   * @param allowance is added to the gain on validation
   */
  Trial train(
      List<FilterSearch.Start> starts,
      float[] direction,
      boolean alone,
      Optional<DriveSearch.Drive> drive,
      double allowance) {
    float[][] energies = drive.map(DriveSearch.Drive::logEnergies).orElse(new float[0][]);
    int[] used =
        starts.stream()
            .flatMapToInt(start -> Arrays.stream(start.features()))
            .distinct()
            .sorted()
            .toArray();
    OwnRows rows =
        new OwnRows(
            starts.stream()
                .map(
                    start ->
                        Arrays.stream(start.features())
                            .map(f -> Arrays.binarySearch(used, f))
                            .toArray())
                .toArray(int[][]::new),
            starts.stream().map(start -> start.weights().clone()).toArray(float[][]::new),
            readout(starts, direction, alone),
            new float[energies.length]);
    float[][] series =
        Stream.of(
                Arrays.stream(shared.drives()).map(own -> CellFrames.pick(own, positions)),
                Arrays.stream(energies),
                Arrays.stream(basis.read(used, positions)))
            .flatMap(part -> part)
            .toArray(float[][]::new);
    HeadStart head =
        alone
            ? HeadStart.of(
                setup.kind(),
                new double[] {setup.frames().meanRate(shared.cell())},
                setup.size(),
                random)
            : new HeadStart("", shared.head(), List.of());
    Candidate candidate = head.on(rows, "", rules(rows, starts, alone), RUN);
    TrainingLoop loop =
        new TrainingLoop(candidate, series, responses, setup.settings().penalty(), random);
    int batches = (frames.size() + Batch.SIZE - 1) / Batch.SIZE;
    int epochs = Math.max(alone ? 6 : 2, (alone ? STEPS_ALONE : STEPS_BESIDE) / batches);
    loop.run(Rows.all(frames.size()), Math.min(epochs, setup.settings().epochs().orElse(epochs)));
    denoise(rows, starts);
    float[] found =
        loop.network().rates(series, IntStream.range(frames.size(), positions.length).toArray())[0];
    return new Trial(
        loop,
        rows,
        starts,
        drive,
        alone,
        found,
        setup.validation().gain(shared.cell(), found) + allowance);
  }

  /** Only the filters that answer either sign need it: the linear one has few weights. */
  private void denoise(OwnRows rows, List<FilterSearch.Start> starts) {
    List<FilterSearch.Start> others = starts.subList(1, starts.size());
    if (!others.isEmpty()) {
      basis.denoise(
          others.stream().map(FilterSearch.Start::features).toList(),
          Arrays.stream(rows.filters().values()).skip(1).toList(),
          others.stream()
              .mapToDouble(start -> FloatLoops.dot(start.errors(), start.errors()))
              .sum());
    }
  }

  /** Each filter's mean is taken off, so that the start keeps about the mean rate. */
  private float[][] readout(List<FilterSearch.Start> starts, float[] direction, boolean alone) {
    float[][] readout =
        alone
            ? new float[direction.length][OwnRows.FIRST_FILTER + starts.size()]
            : OwnRows.unchanging(shared.rest(), starts.size());
    for (int r = 0; r < readout.length; r++) {
      for (int k = 0; k < starts.size(); k++) {
        float weight = (float) (direction[r] * starts.get(k).strength());
        readout[r][OwnRows.FIRST_FILTER + k] = weight;
        readout[r][OwnRows.BIAS] -= (float) (weight * starts.get(k).mean());
      }
    }
    return readout;
  }

  private static List<Rule> rules(OwnRows rows, List<FilterSearch.Start> starts, boolean alone) {
    float[][] errors = starts.stream().map(FilterSearch.Start::errors).toArray(float[][]::new);
    float[][] sizes = starts.stream().map(FilterSearch.Start::sizes).toArray(float[][]::new);
    float[][] centres = starts.stream().map(FilterSearch.Start::centres).toArray(float[][]::new);
    float[][] paces = Rule.onesLike(rows.readout());
    Arrays.stream(paces).forEach(row -> row[OwnRows.SCALE] = alone ? 0 : 1);
    return List.of(
        new Rule(rows.filters(), FILTER_STEP, errors, Penalty.ridge(0.5, centres, sizes)),
        new Rule(
            rows.readout(),
            STEP,
            paces,
            Penalty.towardsPresent(rows.readout(), alone ? LOOSE : FIRM)),
        Rule.of(rows.exponents(), STEP, Penalty.ridge(EXPONENT_RIDGE)));
  }

  CellFit.Result finished(Trial trial) {
    trial.loop.finish(Rows.all(positions.length), share -> {});
    denoise(trial.rows, trial.starts);
    float[] exponents = trial.rows.exponents().values()[0];
    List<OwnFilters.Term> terms =
        new ArrayList<>(trial.drive.map(DriveSearch.Drive::term).stream().toList());
    for (int k = 0; k < trial.starts.size(); k++) {
      for (CellBasis.Product term :
          basis.products(trial.starts.get(k).features(), trial.rows.filters().values()[k])) {
        terms.add(new OwnFilters.Term(k, basis.map(term.mixture()), term.course()));
      }
    }
    float[][] readout =
        Arrays.stream(trial.rows.readout().values())
            .map(row -> Arrays.copyOf(row, OwnRows.FIRST_FILTER + OwnFilters.MOST))
            .toArray(float[][]::new);
    return new CellFit.Result(
        new OwnFilters(terms, readout, exponents),
        Optional.of(trial.loop.network().head()).filter(unused -> trial.alone),
        trial.rates);
  }
}
