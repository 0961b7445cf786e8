package org.retigraph.pipeline.stage.atlas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Feature;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.State;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.network.SharedFilters;
import org.retigraph.model.rate.probe.CellModel;
import org.retigraph.model.rate.probe.ProbeableModel;
import org.retigraph.pipeline.stage.extract.FeatureInfo;
import org.retigraph.pipeline.stage.group.SpikeRaster;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.train.CombinationFits;
import org.retigraph.pipeline.stage.train.PopulationFit;
import org.retigraph.pipeline.stage.train.RateJob;
import org.retigraph.pipeline.stage.train.RatePredictor;
import org.retigraph.pipeline.util.Parallel;

/** Makes the atlas of one model of firing rates. */
public final class AtlasMaker {
  /** The training frames on which fields are measured, and the held-out ones in the graphs. */
  private static final int TRAINING_FRAMES = 8192;

  private static final int HELD_OUT_FRAMES = 4096;

  private final List<Evaluation> cells;
  private final CombinationFits fits;
  private final RateJob job;
  private final List<Feature> features;
  private final boolean ofPixels;
  private final int threads;

  /** A fitted model with some frames, ready to be probed. */
  private record Probed(ProbeableModel.Parts parts, FrameSample sample, List<Vectors> stimuli) {}

  /**
   * Prepares an atlas.
   *
   * @param cells the model's held-out result for each cell, on the stimulus where it did best
   */
  public AtlasMaker(CombinationFits fits, List<Evaluation> cells, int threads) {
    this.fits = fits;
    this.cells = cells;
    this.threads = threads;
    job = (RateJob) fits.combination().finalJob();
    features = features(job);
    ofPixels = readsPixels(job);
  }

  private static List<Feature> features(RateJob job) {
    return FeatureInfo.joined(job.features().parts()).layout().features();
  }

  private static boolean readsPixels(RateJob job) {
    return job.chain().transforms().steps().isEmpty() && InputGrid.arePixels(features(job));
  }

  private static Optional<Double> hertz(RateJob job) {
    return job.chain().hertz().stream().filter(hertz -> hertz > 0).boxed().findFirst();
  }

  /** The atlas where there is no model of all frames: it has only the cells' ids. */
  public static Atlas blank(RateJob job) {
    List<CellProfile> cells =
        job.population().ids().stream()
            .map(
                id ->
                    new CellProfile(
                        id, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()))
            .toList();
    return new Atlas(readsPixels(job), Optional.empty(), hertz(job), List.of(), cells);
  }

  /**
   * Measures the cells.
   *
   * @param states those of the model of all frames
   * @param pixelSize in micrometres
   */
  public Atlas make(List<State> states, Optional<Double> pixelSize) {
    RatePredictor predictor = job.chain().restore(states);
    // Each of the model and its stand-ins is probed for its own cells.
    Map<RatePredictor, Probed> probed = new LinkedHashMap<>();
    List<RatePredictor> members =
        Stream.concat(
                Stream.of(predictor),
                predictor.standIns().stream().map(RatePredictor.StandIn::predictor))
            .filter(unused -> ofPixels)
            .toList();
    members.forEach(
        own ->
            probed(own, job.fold().train(), TRAINING_FRAMES)
                .ifPresent(found -> probed.put(own, found)));
    Optional<Probed> whole = probed.values().stream().findFirst();
    Optional<Display> display =
        whole.map(own -> grid(own).display(own.sample, own.parts.lags(), pixelSize));
    List<Optional<CellField>> fields = new ArrayList<>(none());
    probed.forEach(
        (member, own) -> {
          IntPredicate served = cell -> predictor.of(cell).equals(member);
          List<Optional<CellField>> found =
              fields(member.model(), own, served, display.orElseThrow());
          IntStream.range(0, fields.size())
              .filter(served)
              .forEach(cell -> fields.set(cell, found.get(cell)));
        });
    List<Optional<AnchorView>> graphs = graphs(display);
    List<Optional<Integer>> types =
        display.map(own -> CellTypes.of(fields, own)).orElseGet(this::none);
    List<Optional<CellProfile.Duplicate>> duplicates = duplicates(fields);
    List<String> ids = job.population().ids();
    return new Atlas(
        ofPixels,
        display,
        hertz(job),
        whole
            .flatMap(own -> own.parts.filters())
            .map(weights -> sharedFilters(weights, display.orElseThrow()))
            .orElse(List.of()),
        IntStream.range(0, ids.size())
            .mapToObj(
                c ->
                    new CellProfile(
                        ids.get(c), fields.get(c), graphs.get(c), types.get(c), duplicates.get(c)))
            .toList());
  }

  private <T> List<Optional<T>> none() {
    return Collections.nCopies(cells.size(), Optional.empty());
  }

  private Optional<Probed> probed(RatePredictor predictor, int[] frames, int most) {
    if (!(predictor.model() instanceof ProbeableModel model) || frames.length == 0) {
      return Optional.empty();
    }
    List<Vectors> stimuli = predictor.transforms().applyToEach(job.features().byStimulus());
    return model
        .parts()
        .map(parts -> new Probed(parts, FrameSample.of(parts, stimuli, frames, most), stimuli));
  }

  private InputGrid grid(Probed probed) {
    return new InputGrid(features, probed.parts.binning());
  }

  /** Asks about each cell that the model predicts. What it says of the others would be a guess. */
  private <T> List<Optional<T>> eachCell(
      Probed probed, BiFunction<Integer, CellModel, Optional<T>> question) {
    int pairs =
        IntStream.range(0, cells.size())
            .mapToObj(probed.parts.cells())
            .flatMap(Optional::stream)
            .findFirst()
            .map(model -> model.window().size())
            .orElse(0);
    return Parallel.map(
        IntStream.range(0, cells.size()).boxed().toList(),
        Parallel.affordable(threads, FieldProbe.bytes(pairs)),
        cell ->
            cells.get(cell).verdict().predicts()
                ? probed.parts.cells().apply(cell).flatMap(model -> question.apply(cell, model))
                : Optional.empty());
  }

  private double[] counts(int cell) {
    SpikeRaster spikes = job.population().spikes();
    return spikes.meanCounts(job.population().cells()[cell], spikes::inUse);
  }

  private List<Optional<CellField>> fields(
      RateModel model, Probed probed, IntPredicate served, Display display) {
    InputGrid grid = grid(probed);
    ShownPatterns patterns = grid.patterns(probed.sample, display);
    float[][] rates = model.rates(probed.stimuli, probed.sample.frames());
    return eachCell(
        probed,
        (cell, own) ->
            served.test(cell)
                ? new FieldProbe(
                        own,
                        grid.place(own.window(), display),
                        probed.sample,
                        patterns,
                        rates[cell])
                    .measure(counts(cell))
                : Optional.empty());
  }

  /** The model of all frames has no held-out ones, so the graphs are those of the first fold. */
  private List<Optional<AnchorView>> graphs(Optional<Display> display) {
    PopulationFit fit = fits.rates().get(0);
    int[] heldOut =
        fit.job().fold().tests().stream()
            .flatMapToInt(Arrays::stream)
            .distinct()
            .sorted()
            .toArray();
    return probed(fit.predictor(), heldOut, HELD_OUT_FRAMES)
        .map(probed -> graphs(probed, display))
        .orElseGet(this::none);
  }

  private List<Optional<AnchorView>> graphs(Probed probed, Optional<Display> display) {
    Optional<InputGrid> grid = display.map(unused -> grid(probed));
    FrameSample sample = probed.sample;
    return eachCell(
        probed,
        (cell, own) ->
            own.graph(sample.series(), sample.positions())
                .map(
                    graph ->
                        new AnchorProbe(own, graph, sample)
                            .view(
                                counts(cell),
                                grid.map(
                                    places -> places.place(own.window(), display.orElseThrow())))));
  }

  private List<Optional<CellProfile.Duplicate>> duplicates(List<Optional<CellField>> fields) {
    SpikeRates population = job.population();
    double[] spikes =
        IntStream.range(0, cells.size())
            .mapToDouble(cell -> Arrays.stream(counts(cell)).filter(Double::isFinite).sum())
            .toArray();
    return new Duplicates(
            cell ->
                Duplicates.noise(
                    population.spikes(), population.cells()[cell], fits.heldOutRates(cell)),
            fields)
        .find(population.ids(), spikes);
  }

  /** A kernel's scale and sign go into its course, which then shows the filter's polarity. */
  private static List<Atlas.SharedFilter> sharedFilters(
      SharedFilters.Weights weights, Display display) {
    List<Atlas.SharedFilter> filters = new ArrayList<>();
    int planes = display.planes().size();
    for (int k = 0; k < weights.courses().length; k++) {
      float[] kernel = weights.kernels()[k].clone();
      float[] own = weights.courses()[k];
      double[] sizes =
          IntStream.range(0, kernel.length).mapToDouble(n -> Math.abs(kernel[n])).toArray();
      float peak = kernel[Rows.largest(sizes, 1)[0]];
      FloatLoops.scale(kernel, peak == 0 ? 0 : 1 / peak);
      double[] course = new double[own.length];
      Arrays.setAll(
          course, step -> peak * own[step % display.bins() * planes + step / display.bins()]);
      filters.add(new Atlas.SharedFilter(display.perFrame(course), kernel));
    }
    return filters;
  }
}
