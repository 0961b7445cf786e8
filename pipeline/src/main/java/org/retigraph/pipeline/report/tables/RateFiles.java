package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.TargetResult;
import org.retigraph.pipeline.util.io.UniqueNames;

/**
 * The files that only a run on firing rates writes: {@code rates/}, {@code cells.csv} and {@code
 * fields.npz}.
 */
public final class RateFiles {
  private RateFiles() {}

  public static void write(CellResults run, Path folder) throws IOException {
    Results results = run.results();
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
            run.population().ids(),
            stimulus.frames(),
            cell ->
                Arrays.copyOfRange(model.fits().heldOut(cell), first, first + stimulus.frames()));
      }
    }
    CellTable.write(run, folder.resolve("cells.csv"));
    FieldArrays.write(run.atlas(), folder.resolve("fields.npz"));
  }
}
