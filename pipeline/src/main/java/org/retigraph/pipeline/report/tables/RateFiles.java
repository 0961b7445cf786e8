package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.group.SpikeRates;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.RateScore;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.io.UniqueNames;
import org.retigraph.pipeline.util.settings.Values;

/** The files that only a run on firing rates writes: {@code rates/} and {@code cells.csv}. */
public final class RateFiles {
  private RateFiles() {}

  public static void write(Results results, Path folder) throws IOException {
    TargetResult all = results.targets().get(0);
    UniqueNames names = new UniqueNames();
    for (Evaluation model : all.models()) {
      int next = 0;
      for (Stimulus stimulus : results.recording().stimuli()) {
        int first = next;
        next += stimulus.frames();
        RateArray.write(
            folder
                .resolve("rates")
                .resolve(names.of(stimulus.name(), model.features(), model.model()) + ".npy"),
            ((SpikeRates) all.target().whole()).ids(),
            stimulus.frames(),
            cell ->
                Arrays.copyOfRange(
                    model.fits().heldOutRates(cell), first, first + stimulus.frames()));
      }
    }
    writeCells(results, folder.resolve("cells.csv"));
  }

  /**
   * One row for each cell, under the model that is best for all of them together on the first
   * scored stimulus.
   */
  private static void writeCells(Results results, Path file) throws IOException {
    TargetResult all = results.targets().get(0);
    int best = all.models().indexOf(all.best());
    List<String> ids = ((SpikeRates) all.target().whole()).ids();
    try (CsvFile csv =
        new CsvFile(
            file,
            "cell",
            "features",
            "model",
            "spikes",
            "bits_per_spike",
            "bits_low",
            "bits_high",
            "correlation",
            "explainable_variance",
            "verdict")) {
      for (int cell = 0; cell < ids.size(); cell++) {
        Evaluation model = results.targets().get(cell + 1).models().get(best);
        RateScore score = (RateScore) model.score();
        Interval bits = score.headline().interval();
        csv.row(
            Tables.rounded(
                ids.get(cell),
                model.features(),
                model.model(),
                score.spikes(),
                bits.value(),
                bits.low(),
                bits.high(),
                score.correlation().value(),
                score.explainableVariance().value(),
                Values.format(model.verdict())));
      }
    }
  }
}
