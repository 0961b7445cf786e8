package org.retigraph.model.rate.atlas;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.PopulationSpikes;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.input.LagBins;
import org.retigraph.model.rate.network.SharedFilters;
import org.retigraph.model.rate.probe.CellModel;
import org.retigraph.model.rate.probe.ProbeableModel;

/** Measures a population's cells on fitted models of their rates. */
public final class AtlasProbe {
  /** The training frames on which fields are measured, and the held-out ones in the graphs. */
  private static final int TRAINING_FRAMES = 8192;

  private static final int HELD_OUT_FRAMES = 4096;

  /** The values of triggered averages that are held at once: 128 MB. */
  private static final int MOST_VALUES = 1 << 25;

  private final Cells cells;
  private final Optional<Tiling> tiling;
  private final Optional<Double> hertz;
  private final int threads;

  /**
   * The recorded cells, in the models' order.
   *
   * @param counts a cell's mean count in every row of the stimuli; NaN where it was not observed
   * @param noise a cell's counts in all its trials less what the stimulus explains, as a new array;
   *     without it, no duplicates are looked for
   */
  public record Cells(
      List<String> ids, IntFunction<double[]> counts, Optional<IntFunction<float[]>> noise) {
    public Cells {
      ids = List.copyOf(ids);
    }
  }

  /**
   * A model, and where to probe it.
   *
   * @param stimuli as the model takes them
   * @param rows ascending, numbered through all stimuli in turn
   * @param tested the same for other frames that it was shown, such as those of a test stimulus
   * @param cells those to ask it about. What it says of cells that it does not predict is a guess.
   */
  public record Fitted(
      RateModel model, List<Vectors> stimuli, int[] rows, int[] tested, IntPredicate cells) {}

  /** A model taken apart, with its inputs in some of the rows. */
  private record Probed(
      Fitted fitted, ProbeableModel model, ProbeableModel.Parts parts, FrameSample sample) {}

  /**
   * Prepares to measure some cells.
   *
   * @param tiling empty if the models do not read pixels, so that they show no fields
   * @param frameRate in hertz: empty if it is unknown, and 0 for still images
   */
  public AtlasProbe(Cells cells, Optional<Tiling> tiling, OptionalDouble frameRate, int threads) {
    this.cells = cells;
    this.tiling = tiling;
    this.threads = threads;
    hertz = frameRate.stream().filter(rate -> rate > 0).boxed().findFirst();
  }

  /**
   * The fields and types of a model's cells, on the examples that it was trained on. Cells are
   * named by their numbers.
   *
   * @param predicted the cells to measure: those that the model predicts on held-out frames
   */
  public static Atlas measure(
      RateModel model, RateExamples examples, Tiling tiling, IntPredicate predicted) {
    PopulationSpikes spikes = examples.spikes();
    int[] rows = examples.rows();
    IntFunction<double[]> meanCounts =
        cell -> {
          int[] counts = spikes.counts(cell, rows);
          int[] trials = spikes.trials(cell, rows);
          double[] means = new double[examples.stimuli().stream().mapToInt(Vectors::count).sum()];
          Arrays.fill(means, Double.NaN);
          for (int i = 0; i < rows.length; i++) {
            means[rows[i]] = (double) counts[i] / trials[i];
          }
          return means;
        };
    List<String> ids = IntStream.range(0, spikes.cells()).mapToObj(String::valueOf).toList();
    return new AtlasProbe(
            new Cells(ids, meanCounts, Optional.empty()),
            Optional.of(tiling),
            examples.frameRate(),
            1)
        .measure(
            List.of(new Fitted(model, examples.stimuli(), rows, new int[0], predicted)),
            Optional.empty());
  }

  /**
   * Measures the cells.
   *
   * @param trained models with their training rows, which give the fields; no two may be asked
   *     about one cell. Without any, the atlas has no fields.
   * @param heldOut a model with rows that it never saw, which gives the anchor graphs
   */
  public Atlas measure(List<Fitted> trained, Optional<Fitted> heldOut) {
    List<Probed> probed =
        tiling.isEmpty()
            ? List.of()
            : trained.stream().flatMap(own -> probed(own, TRAINING_FRAMES).stream()).toList();
    Optional<Probed> first = probed.stream().findFirst();
    Optional<Probed> unseen = heldOut.flatMap(own -> probed(own, HELD_OUT_FRAMES));
    // Each fit has its own look-back, and the lag bins of a shorter one begin those of a longer.
    Optional<LagBins> longest =
        Stream.concat(probed.stream(), unseen.stream())
            .map(own -> own.parts.lags())
            .max(Comparator.comparingInt(LagBins::lookback));
    Optional<Display> display =
        first.map(own -> grid(own).display(own.sample, longest.orElseThrow()));
    List<Optional<CellField>> fields = new ArrayList<>(none());
    for (Probed own : probed) {
      List<Optional<CellField>> found = fields(own, display.orElseThrow());
      everyCell().filter(own.fitted.cells).forEach(cell -> fields.set(cell, found.get(cell)));
    }
    List<Optional<AnchorView>> graphs =
        unseen.map(own -> graphs(own, display)).orElseGet(this::none);
    List<Optional<Integer>> types =
        display.map(own -> CellTypes.of(fields, own)).orElseGet(this::none);
    List<Optional<CellProfile.Duplicate>> duplicates =
        cells.noise.map(noise -> duplicates(noise, fields)).orElseGet(this::none);
    return new Atlas(
        tiling.isPresent(),
        display,
        hertz,
        first
            .flatMap(own -> own.parts.filters())
            .map(weights -> sharedFilters(weights, display.orElseThrow()))
            .orElse(List.of()),
        everyCell()
            .mapToObj(
                c ->
                    new CellProfile(
                        cells.ids.get(c),
                        fields.get(c),
                        graphs.get(c),
                        types.get(c),
                        duplicates.get(c)))
            .toList());
  }

  private IntStream everyCell() {
    return IntStream.range(0, cells.ids.size());
  }

  private <T> List<Optional<T>> none() {
    return Collections.nCopies(cells.ids.size(), Optional.empty());
  }

  private Optional<Probed> probed(Fitted fitted, int most) {
    if (fitted.model.cells() != cells.ids.size()) {
      throw new IllegalArgumentException(
          "the model has " + fitted.model.cells() + " cells, but there are " + cells.ids.size());
    }
    if (!(fitted.model instanceof ProbeableModel model) || fitted.rows.length == 0) {
      return Optional.empty();
    }
    return model
        .parts()
        .map(
            parts ->
                new Probed(
                    fitted,
                    model,
                    parts,
                    FrameSample.of(parts, fitted.stimuli, fitted.rows, most)));
  }

  private InputGrid grid(Probed probed) {
    return new InputGrid(tiling.orElseThrow(), probed.parts.binning());
  }

  private <T> List<Optional<T>> eachCell(
      Probed probed, IntPredicate asked, BiFunction<Integer, CellModel, Optional<T>> question) {
    int pairs =
        everyCell()
            .mapToObj(probed.parts.cells())
            .flatMap(Optional::stream)
            .findFirst()
            .map(model -> model.window().size())
            .orElse(0);
    return Parallel.map(
        everyCell().boxed().toList(),
        Parallel.affordable(threads, FieldProbe.bytes(pairs)),
        cell ->
            asked.test(cell)
                ? probed.parts.cells().apply(cell).flatMap(model -> question.apply(cell, model))
                : Optional.empty());
  }

  private List<Optional<CellField>> fields(Probed probed, Display display) {
    InputGrid grid = grid(probed);
    FrameSample sample = probed.sample;
    ShownPatterns patterns = grid.patterns(sample, display);
    float[][] rates = probed.model.rates(sample.series(), sample.positions());
    CellWindow screen = grid.placeAll(probed.parts.lags(), display);
    Display reached = grid.display(sample, probed.parts.lags());
    StimulusProbe stimuli = new StimulusProbe(probed.model, probed.parts, screen, sample);
    List<Optional<CellField>> fields = new ArrayList<>(none());
    int[] asked = everyCell().filter(probed.fitted.cells).toArray();
    int most = Math.max(1, MOST_VALUES / screen.places().length);
    for (int first = 0; first < asked.length; first += most) {
      int[] some = Arrays.copyOfRange(asked, first, Math.min(asked.length, first + most));
      FieldProbe.Shared shared =
          new FieldProbe.Shared(
              sample,
              patterns,
              screen,
              reached,
              stimuli,
              new MovieScan(probed.model, probed.parts, probed.fitted, some, cells.counts));
      List<Optional<CellField>> found =
          eachCell(
              probed,
              cell -> Arrays.binarySearch(some, cell) >= 0,
              (cell, own) ->
                  new FieldProbe(own, grid.place(own.window(), display), shared, rates[cell])
                      .measure(cell, cells.counts.apply(cell)));
      Arrays.stream(some).forEach(cell -> fields.set(cell, found.get(cell)));
    }
    return fields;
  }

  private List<Optional<AnchorView>> graphs(Probed probed, Optional<Display> display) {
    Optional<InputGrid> grid = display.map(unused -> grid(probed));
    FrameSample sample = probed.sample;
    return eachCell(
        probed,
        probed.fitted.cells,
        (cell, own) ->
            own.graph(sample.series(), sample.positions())
                .map(
                    graph ->
                        new AnchorProbe(own, graph, sample)
                            .view(
                                cells.counts.apply(cell),
                                grid.map(
                                    places -> places.place(own.window(), display.orElseThrow())))));
  }

  private List<Optional<CellProfile.Duplicate>> duplicates(
      IntFunction<float[]> noise, List<Optional<CellField>> fields) {
    double[] spikes =
        everyCell()
            .mapToObj(cells.counts)
            .mapToDouble(counts -> Arrays.stream(counts).filter(Double::isFinite).sum())
            .toArray();
    return new Duplicates(noise, fields).find(cells.ids, spikes);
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
      // The filters look less far back than the cells do.
      float[] padded = Arrays.copyOf(own, planes * display.bins());
      double[] course = new double[padded.length];
      Arrays.setAll(
          course, step -> peak * padded[step % display.bins() * planes + step / display.bins()]);
      filters.add(new Atlas.SharedFilter(display.perFrame(course), kernel));
    }
    return filters;
  }
}
