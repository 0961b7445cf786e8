package org.retigraph.pipeline.run;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.model.data.Moments;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.stage.split.HeldOutBy;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.split.replay.Designs;

/** Simulated designs, and cells that watch them. */
abstract class DesignExperiments {
  /** The cells' centres, as row and column. */
  static final double[][] CENTRES = {{2.3, 2.6}, {4.6, 3.1}, {3.4, 4.8}};

  @TempDir Path folder;
  final SplittableRandom random = new SplittableRandom(0);
  final Designs designs = new Designs(random);

  /** By frame and cell: ON and OFF in turn, with a Gaussian field and a biphasic time course. */
  static DMatrixRMaj drive(DMatrixRMaj movie) {
    double[] course = {0, 0.3, 1, 0.7, 0, -0.4, -0.4, -0.2};
    DMatrixRMaj fields = new DMatrixRMaj(CENTRES.length, Designs.PIXELS);
    Arrays.setAll(
        fields.data,
        at -> {
          double[] centre = CENTRES[at / Designs.PIXELS];
          double distance =
              Math.hypot(
                  Math.floorDiv(at, Designs.SIDE) % Designs.SIDE - centre[0],
                  at % Designs.SIDE - centre[1]);
          return (at / Designs.PIXELS == 1 ? -1 : 1) * Math.exp(-distance * distance / 2.5);
        });
    DMatrixRMaj seen = Blas.timesTransposed(movie, fields);
    DMatrixRMaj drive = new DMatrixRMaj(movie.numRows, CENTRES.length);
    for (int lag = 0; lag < course.length; lag++) {
      for (int at = lag * CENTRES.length; at < drive.data.length; at++) {
        drive.data[at] += course[lag] * seen.data[at - lag * CENTRES.length];
      }
    }
    Moments moments = Moments.of(Vectors.of(drive).select(Rows.all(Math.min(2000, movie.numRows))));
    Arrays.setAll(
        drive.data,
        at ->
            (drive.data[at] - moments.mean()[at % CENTRES.length])
                / moments.deviation()[at % CENTRES.length]);
    return drive;
  }

  /** Counts as (repeat, cell, frame), of up to three spikes each. */
  short[][][] counts(DMatrixRMaj drive, int repeats) {
    short[][][] counts = new short[repeats][drive.numCols][drive.numRows];
    for (short[][] repeat : counts) {
      for (int at = 0; at < drive.data.length; at++) {
        double chance = 1 / (1 + Math.exp(3 - 2 * drive.data[at]));
        repeat[at % drive.numCols][at / drive.numCols] =
            (short) random.doubles(3).filter(drawn -> drawn < chance).count();
      }
    }
    return counts;
  }

  Path movie(String name, DMatrixRMaj frames) {
    return Recordings.npy(
        folder.resolve(name + ".npy"), frames.data, frames.numRows, Designs.SIDE, Designs.SIDE);
  }

  Path spikes(String name, short[][][] counts) {
    return Recordings.npy(
        folder.resolve(name + "-spikes.npy"),
        Arrays.stream(counts)
            .flatMap(Arrays::stream)
            .flatMapToDouble(own -> IntStream.range(0, own.length).mapToDouble(t -> own[t]))
            .toArray(),
        counts.length,
        counts[0].length,
        counts[0][0].length);
  }

  Experiment rates(DMatrixRMaj frames, short[][][] counts) {
    return Experiment.defaults(Workspace.standard().withCache(Cache.NONE))
        .with("movie", movie("main", frames).toString())
        .with("spikes", spikes("main", counts).toString())
        .with("spike-axes", "repeat,cell,time")
        .with("rate", "30")
        .with("target", "rates");
  }

  Experiment rates(DMatrixRMaj frames, int repeats) {
    return rates(frames, counts(drive(frames), repeats));
  }

  Experiment withTest(Experiment experiment, DMatrixRMaj frames) {
    return experiment
        .with("test-movie", movie("test", frames).toString())
        .with("test-spikes", spikes("test", counts(drive(frames), 2)).toString());
  }

  static Plan plan(Experiment experiment) {
    return Pipeline.plan(List.of(experiment), experiment.workspace().resources()).get(0);
  }

  static SplitTarget target(Plan plan) {
    return plan.byTarget().get(0).get(0).target();
  }

  /** For each scored stimulus. */
  static List<HeldOutBy> heldOut(Plan plan) {
    return plan.crossValidation().scored(plan.recording()).stream()
        .map(own -> own.heldOut().orElseThrow())
        .toList();
  }
}
