package org.retigraph.pipeline.simulate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.video.JcodecMovie;
import org.retigraph.extractors.video.Mp4Writer;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.pipeline.input.spikes.CountsFile;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.io.OutputFolder;
import org.retigraph.pipeline.util.io.Overwrite;

/** Simulated recordings, whose receptive fields are known. */
public final class Simulation {
  /** Coarse, to keep the file small. */
  private static final int QUANTISER = 26;

  private Simulation() {}

  /** The cells of a simulation with these settings. */
  public static List<GanglionCell> cells(SimulationSettings settings) {
    return GanglionCell.mosaic(
        settings.size(),
        settings.cells(),
        new SplittableRandom(Digest.seed(settings.seed(), "cells", 0)));
  }

  /** Poisson spikes of some cells that watch a movie several times. */
  public static SpikeCounts respond(Movie movie, List<GanglionCell> cells, int repeats, long seed) {
    DMatrixRMaj fields =
        new DMatrixRMaj(
            cells.stream().map(cell -> cell.field(movie.size())).toArray(double[][]::new));
    double[][] drives = new double[cells.size()][movie.frameCount()];
    try (FrameReader frames = movie.open()) {
      for (int t = 0; t < movie.frameCount(); t++) {
        double[] products =
            Blas.timesTransposed(
                    fields, Vectors.of(new float[][] {frames.next().pixels()}).toMatrix())
                .data;
        for (int cell = 0; cell < products.length; cell++) {
          drives[cell][t] = products[cell];
        }
      }
    }
    SplittableRandom random = new SplittableRandom(Digest.seed(seed, "spikes", 0));
    short[][][] counts = new short[repeats][cells.size()][movie.frameCount()];
    for (int cell = 0; cell < cells.size(); cell++) {
      double[] rates = cells.get(cell).rates(drives[cell]);
      for (short[][] repeat : counts) {
        for (int t = 0; t < rates.length; t++) {
          // A Poisson count is the number of exponential waits that fit into the bin.
          for (double time = random.nextExponential();
              time < rates[t];
              time += random.nextExponential()) {
            repeat[cell][t]++;
          }
        }
      }
    }
    return SpikeCounts.numbered(counts);
  }

  /**
   * Writes a movie, its spikes, the true receptive fields and an experiment file that runs them.
   */
  public static void into(Path folder, SimulationSettings settings, Overwrite overwrite) {
    new OutputFolder(folder, "simulation", List.of(), overwrite)
        .write(
            partial -> {
              Path movie = partial.resolve("stimulus.mp4");
              Mp4Writer.write(
                  new DeadLeaves(
                      settings.size(), settings.frames(), Digest.seed(settings.seed(), "movie", 0)),
                  DeadLeaves.RATE,
                  QUANTISER,
                  movie);
              List<GanglionCell> cells = cells(settings);
              // The cells watch the file, not the movie before its compression.
              CountsFile.write(
                  respond(JcodecMovie.of(movie), cells, settings.repeats(), settings.seed()),
                  partial.resolve("spikes.npy"));
              writeTruth(cells, partial);
              Files.writeString(
                  partial.resolve("experiment.yaml"),
"""
# A simulated recording: model cells that watch a generated movie.
version: 1
movie: stimulus.mp4
spikes: spikes.npy
""");
            });
  }

  static void writeTruth(List<GanglionCell> cells, Path folder) throws IOException {
    try (CsvFile truth =
        new CsvFile(
            folder.resolve("truth.csv"), "cell", "row", "column", "sigma", "polarity", "latency")) {
      for (int k = 0; k < cells.size(); k++) {
        GanglionCell cell = cells.get(k);
        truth.row(k, cell.row(), cell.column(), cell.sigma(), cell.polarity(), cell.latency());
      }
    }
  }
}
