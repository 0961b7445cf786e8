package org.retigraph.pipeline.study;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.trains.Sampler;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.util.io.AtomicFile;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.io.Source;

/**
 * The spike trains that a saved model fires under a new movie. A model of spike trains draws them
 * with its history and coupling, and a plain model of firing rates as independent Poisson spikes.
 * The first frames, which have too few before them to have a rate, get each cell's mean rate.
 *
 * @param hertz the frame rate
 */
public record SampledTrains(List<String> cells, double hertz, Sampler sampler) {
  /** Times are written to the microsecond. */
  private static final int DECIMALS = 6;

  /** As {@link Prediction#of}. The option {@code seed} decides the spikes. */
  public static SampledTrains of(
      SavedModel model,
      Source source,
      Map<String, String> options,
      Workspace workspace,
      Resources resources) {
    ModelCard card = model.card();
    if (!model.predictsRates()) {
      throw new InputException(
          card.title()
              + " predicts no firing rates, so it has no spikes to draw. Train a model with"
              + " --target spike-trains or rates.");
    }
    if (card.recipe().stills()) {
      throw new InputException(
          card.title()
              + " was trained on still images, which have no time. Use predict for its counts.");
    }
    if (options.containsKey("spikes")) {
      throw new InputException("Samples see no recorded spikes. Leave out the spikes.");
    }
    AppliedModel applied = AppliedModel.of(model, source, options, workspace, resources);
    ModelInput input = applied.input();
    FrameRate rate =
        input
            .rate()
            .or(() -> card.rate().map(FrameRate::parse))
            .orElseThrow(
                () ->
                    new InputException(
                        "Spike times are in seconds, but the frame rate is not known. Give"
                            + " --rate."));
    double[] means = applied.predictor().means();
    float[][] rates = new float[means.length][];
    Arrays.setAll(rates, cell -> applied.inEveryFrame(cell, means[cell]));
    long seed =
        model.experiment(workspace).with("seed", options.getOrDefault("seed", "0")).design().seed();
    noteChangedIds(card.cells().orElseThrow(), resources);
    return new SampledTrains(
        card.cells().orElseThrow(),
        rate.hertz(),
        model
            .trains()
            .map(own -> Sampler.of(own, rates, seed))
            .orElseGet(() -> Sampler.poisson(rates, seed)));
  }

  /** An id is written as a number only if that spells it the same. */
  private static Object written(String id) {
    Object cell = CsvFile.numberOrText(id);
    return cell.toString().equals(id) ? cell : id;
  }

  private static void noteChangedIds(List<String> ids, Resources resources) {
    List<String> guarded =
        ids.stream().filter(id -> !CsvFile.format(written(id)).equals(id)).toList();
    if (!guarded.isEmpty()) {
      resources
          .log()
          .note(
              "In the table of spikes these ids have a ' in front, so that no spreadsheet takes"
                  + " them for formulas, and run reads them back with it: "
                  + String.join(", ", guarded)
                  + ".");
    }
    List<String> missing = ids.stream().filter(id -> id.matches("NA|(?i)nan")).toList();
    if (!missing.isEmpty()) {
      resources
          .log()
          .note(
              "In a table these ids mean a missing value, so rename them before run reads the"
                  + " spikes back: "
                  + String.join(", ", missing)
                  + ".");
    }
  }

  /** One trial, numbered from 0: by cell, its spike times in seconds from the movie's start. */
  public double[][] seconds(int trial) {
    return Arrays.stream(sampler.times(trial))
        .map(own -> Arrays.stream(own).map(frames -> frames / hertz).toArray())
        .toArray(double[][]::new);
  }

  /**
   * Writes the first trials as {@code cell,repeat,time_s}, which {@code run} reads. A train with no
   * spike has one row with no time.
   */
  public void write(Path file, int trials, int threads) {
    if (trials < 1) {
      throw new InputException("There must be at least one trial, not " + trials + ".");
    }
    AtomicFile.write(
        file,
        partial -> {
          try (CsvFile csv = new CsvFile(partial, "cell", "repeat", "time_s")) {
            for (int first = 0; first < trials; first += threads) {
              List<Integer> batch =
                  IntStream.range(first, Math.min(trials, first + threads)).boxed().toList();
              int repeat = first;
              for (double[][] trial : Parallel.map(batch, threads, this::seconds)) {
                write(trial, repeat++, csv);
              }
            }
          }
        });
  }

  private void write(double[][] trial, int repeat, CsvFile csv) {
    for (int cell = 0; cell < trial.length; cell++) {
      Object id = written(cells.get(cell));
      if (trial[cell].length == 0) {
        csv.row(id, repeat, "");
      }
      for (double time : trial[cell]) {
        csv.row(id, repeat, BigDecimal.valueOf(Math.round(time * 1e6), DECIMALS));
      }
    }
  }
}
