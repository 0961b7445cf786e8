package org.retigraph.pipeline.study;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.cache.Resources;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.report.tables.RateArray;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.score.ScoreRow;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.io.OutputFile;
import org.retigraph.pipeline.util.io.Overwrite;
import org.retigraph.pipeline.util.io.Source;

/**
 * A saved rate model's prediction for new input.
 *
 * @param ids for each frame, or row of a table, the number by which users know it
 * @param rates the expected spikes in one trial, by cell and then frame; NaN in the first frames,
 *     which have too few before them to look back on
 * @param accuracy how well they predict the {@code spikes} among the options; empty without those
 */
public record RatePrediction(
    List<String> cells, int[] ids, float[][] rates, List<ScoreRow> accuracy) {
  private static final String CELL_COLUMN = "cells:";

  /** As {@link Prediction#of}, for a model of firing rates. */
  public static RatePrediction of(
      SavedModel model,
      Source input,
      Map<String, String> options,
      Workspace workspace,
      Resources resources) {
    List<String> cells =
        model
            .card()
            .cells()
            .orElseThrow(
                () ->
                    new InputException(
                        model.card().title() + " predicts no firing rates. Use Prediction.of."));
    AppliedModel applied = AppliedModel.of(model, input, options, workspace, resources);
    float[][] rates = new float[cells.size()][];
    Arrays.setAll(rates, cell -> applied.inEveryFrame(cell, Double.NaN));
    return new RatePrediction(cells, applied.input().ids(), rates, applied.accuracy());
  }

  private static boolean isArray(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  /** Checks, before any work is done, that rates may be written under a name. */
  public static OutputFile output(Path file, Collection<Path> inputs, Overwrite overwrite) {
    return isArray(file)
        ? OutputFile.ofArray(file, "prediction", inputs, overwrite)
        : OutputFile.of(file, "prediction", inputs, overwrite);
  }

  /** Writes an array if the name ends in {@code .npy}, and otherwise a column for each cell. */
  public void write(Path file) {
    if (isArray(file)) {
      RateArray.write(file, cells, ids.length, cell -> rates[cell]);
      return;
    }
    List<String> header =
        Stream.concat(Stream.of("frame"), cells.stream().map(CELL_COLUMN::concat)).toList();
    CsvFile.write(
        file,
        header,
        IntStream.range(0, ids.length).filter(t -> !Float.isNaN(rates[0][t])).mapToObj(this::row));
  }

  private List<Object> row(int frame) {
    return Stream.<Object>concat(Stream.of(ids[frame]), Arrays.stream(rates).map(own -> own[frame]))
        .toList();
  }
}
