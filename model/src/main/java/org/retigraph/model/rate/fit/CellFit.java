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
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.input.Past;
import org.retigraph.model.rate.input.Responses;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.Adaptation;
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
  /** The standard score from which a cell adapts, and the ridge on its exponents. */
  private static final double LEAST_SCORE = 3;

  private static final double EXPONENT_RIDGE = 5;

  /** A cell adapts only if its exponents have this length. A full gain control has 0.5. */
  private static final double LEAST_EXPONENT = 0.12;

  /** Own filters are tried alone if they would add this share to the core's gain. */
  private static final double MISSED = 0.04;

  /** Or if there are fewer training frames than this. */
  static final int FEW_FRAMES = 8000;

  /** The nats that they need in training for that. */
  private static final double LEAST_NATS = 25;

  /**
   * Nats of inner validation that a linear filter may lose beside the core. Its evidence comes from
   * seven times as many frames, so validation is only there to catch a failure. To replace the
   * core, filters must gain as many.
   */
  private static final double TOLERANCE = 2;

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
      FloatProducts products) {}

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

  /** A network of {@link OwnRows} that has been trained and validated. */
  private record Trial(
      TrainingLoop loop,
      OwnRows rows,
      List<FilterSearch.Start> starts,
      boolean alone,
      float[] rates,
      double gain) {}

  private final Setup setup;
  private final Shared shared;
  private final SplittableRandom random;
  private final CellFrames frames;
  private final CellBasis basis;

  /** The cell's frames and then those of inner validation, and its spikes in them. */
  private final int[] positions;

  private final Responses responses;

  /** In the shared network: the slopes of the logarithm of the rate, by row of B and frame. */
  private final float[][] slopes;

  private final float[] expected;

  /** The cell's drive, if it adapts, and the logarithms of its energies at the positions. */
  private Optional<OwnFilters.Term> drive = Optional.empty();

  private float[][] logEnergies = new float[0][];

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
    int[] held = setup.validation.positions();
    positions = IntStream.concat(Arrays.stream(frames.positions()), Arrays.stream(held)).toArray();
    Responses all = setup.frames.responses();
    float[] trials = CellFrames.pick(all.trials()[shared.cell], positions);
    System.arraycopy(frames.trials(), 0, trials, 0, frames.size());
    responses =
        new Responses(
            new float[][] {CellFrames.pick(all.counts()[shared.cell], positions)},
            new float[][] {trials});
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
    if (setup.kind != Kind.GLM) {
      findAdaptation(average);
    }
    Result unchanged = unchanged(setup, shared);
    List<Trial> trials = new ArrayList<>();
    List<FilterSearch.Start> linear = added.subList(0, 1);
    boolean filtered = linear.get(0).features().length > 0;
    // The allowance is the filter's, so adaptation has to validate better than its absence.
    double allowance = filtered ? TOLERANCE : 0;
    if (filtered) {
      trials.add(train(linear, direction, false, new float[0][], allowance));
    }
    adapting(linear, direction, false, allowance).ifPresent(trials::add);
    if (added.size() > 1) {
      trials.add(adaptingOrNot(added, direction, false, 0));
    }
    if (setup.frames.positions().length < FEW_FRAMES || nats(added) > MISSED * sharedNats()) {
      List<FilterSearch.Start> whole = starts(alone, average);
      float[] first = new float[direction.length];
      first[0] = 1;
      if (nats(whole) > LEAST_NATS) {
        trials.add(adaptingOrNot(whole, first, true, -TOLERANCE));
      }
    }
    double bar = setup.validation.gain(shared.cell, unchanged.rates);
    return trials.stream()
        .filter(trial -> trial.gain > bar)
        .max(Comparator.comparingDouble(Trial::gain))
        .map(this::finished)
        .filter(result -> !result.filters.isEmpty())
        .orElse(unchanged);
  }

  private FilterSearch search(float[] spikes, float[] steepness) {
    return new FilterSearch(basis, frames, spikes, steepness, caution(), setup.products);
  }

  private double caution() {
    return Math.max(1, setup.settings.penalty());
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

  /** Keeps the triggered average's strongest term as the drive, if its energy tells of the gain. */
  private void findAdaptation(FilterSearch.Start average) {
    LagBins lags = setup.lags;
    int bins = Adaptation.driveBins(setup.past, lags);
    List<CellBasis.Product> terms =
        average.nats() > LEAST_NATS
            ? basis.products(average.features(), average.weights())
            : basis.products(new int[] {0}, new float[] {1});
    if (terms.isEmpty() || lags.lookback() == 0) {
      return;
    }
    float[] course = Arrays.copyOf(terms.get(0).course(), bins);
    float[] series = Adaptation.drive(basis.seen(terms.get(0).mixture()), lags, course);
    float[] trained = CellFrames.pick(series, setup.frames.positions());
    float scale =
        (float) Math.sqrt(trained.length / Math.max(1e-12, FloatLoops.dot(trained, trained)));
    FloatLoops.scale(series, scale);
    FloatLoops.scale(course, scale);
    float[][] logs = Adaptation.logEnergies(series, lags, bins, positions);
    if (Arrays.stream(logs).anyMatch(this::changesGain)) {
      drive =
          Optional.of(
              new OwnFilters.Term(OwnFilters.DRIVE, basis.map(terms.get(0).mixture()), course));
      logEnergies = logs;
    }
  }

  private boolean changesGain(float[] logEnergy) {
    float[] byLogGain = new float[frames.size()];
    for (int r = 0; r < slopes.length; r++) {
      FloatLoops.addProduct(byLogGain, slopes[r], frames.pick(shared.drives[r]));
    }
    float[] weights = CellFrames.product(CellFrames.product(expected, byLogGain), byLogGain);
    float[] centred = Arrays.copyOf(logEnergy, frames.size());
    FloatLoops.add(
        centred,
        -FloatLoops.dot(centred, weights) / Math.max(Float.MIN_NORMAL, FloatLoops.sum(weights)));
    float[] pulls = CellFrames.product(frames.residuals(expected), byLogGain);
    float[] each = CellFrames.product(pulls, centred);
    double score = CellFrames.sum(pulls, centred, FloatLoops.dot(each, each)).score();
    return score * score > caution() * LEAST_SCORE * LEAST_SCORE;
  }

  /** Empty unless the cell adapts: what looked like it may have been the core's own errors. */
  private Optional<Trial> adapting(
      List<FilterSearch.Start> starts, float[] direction, boolean alone, double allowance) {
    return drive
        .map(unused -> train(starts, direction, alone, logEnergies, allowance))
        .filter(trial -> trial.rows.exponentLength() >= LEAST_EXPONENT);
  }

  private Trial adaptingOrNot(
      List<FilterSearch.Start> starts, float[] direction, boolean alone, double allowance) {
    return adapting(starts, direction, alone, allowance)
        .orElseGet(() -> train(starts, direction, alone, new float[0][], allowance));
  }

  /**
   * Trains some filters, of which the first is the linear one.
   *
   * @param direction along which they move the coordinates at the start
   * @param allowance is added to the gain on validation
   */
  private Trial train(
      List<FilterSearch.Start> starts,
      float[] direction,
      boolean alone,
      float[][] energies,
      double allowance) {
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
                Arrays.stream(shared.drives).map(own -> CellFrames.pick(own, positions)),
                Arrays.stream(energies),
                Arrays.stream(basis.read(used, positions)))
            .flatMap(part -> part)
            .toArray(float[][]::new);
    HeadStart head =
        alone
            ? HeadStart.of(
                setup.kind, new double[] {setup.frames.meanRate(shared.cell)}, setup.size, random)
            : new HeadStart("", shared.head, List.of());
    Candidate candidate = head.on(rows, "", rules(rows, starts, alone), RUN);
    TrainingLoop loop =
        new TrainingLoop(candidate, series, responses, setup.settings.penalty(), random);
    int batches = (frames.size() + Batch.SIZE - 1) / Batch.SIZE;
    int epochs = Math.max(alone ? 6 : 2, (alone ? STEPS_ALONE : STEPS_BESIDE) / batches);
    loop.run(Rows.all(frames.size()), Math.min(epochs, setup.settings.epochs().orElse(epochs)));
    denoise(rows, starts);
    float[] found =
        loop.network().rates(series, IntStream.range(frames.size(), positions.length).toArray())[0];
    return new Trial(
        loop, rows, starts, alone, found, setup.validation.gain(shared.cell, found) + allowance);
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
            : OwnRows.unchanging(shared.rest, starts.size());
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

  private Result finished(Trial trial) {
    trial.loop.finish(Rows.all(positions.length), share -> {});
    denoise(trial.rows, trial.starts);
    float[] exponents = trial.rows.exponents().values()[0];
    List<OwnFilters.Term> terms =
        new ArrayList<>(drive.filter(unused -> exponents.length > 0).stream().toList());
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
    return new Result(
        new OwnFilters(terms, readout, exponents),
        Optional.of(trial.loop.network().head()).filter(unused -> trial.alone),
        trial.rates);
  }
}
