package org.retigraph.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.cache.Cache;
import org.retigraph.pipeline.cli.Main;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.input.spikes.CountsFile;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.stage.score.Bootstrap;
import org.retigraph.pipeline.stage.split.BlockedProtocol;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Holdout;
import org.retigraph.pipeline.stage.split.ProtocolSettings;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.split.replay.Showings;

/** Small seeded recordings in files, and ways to read results back. */
public final class Recordings {
  public static final int FRAMES = 600;

  /** Options that keep a run short. */
  public static final List<String> QUICK =
      List.of("--set", "protocol.folds=4", "--set", "graph.dt=8", "--quiet");

  private Recordings() {}

  public static Path root() {
    return Path.of(System.getProperty("retigraph.root"));
  }

  /** Writes float64 values in row-major order. */
  public static Path npy(Path file, double[] values, int... shape) {
    byte[] header = NpyHeader.encode("<f8", shape);
    ByteBuffer bytes =
        ByteBuffer.allocate(header.length + Double.BYTES * values.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(header);
    bytes.asDoubleBuffer().put(values);
    try {
      return Files.write(file, bytes.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Columns of unit variance that forget their past over {@code memory} frames. */
  public static DMatrixRMaj smoothNoise(int frames, int width, double memory, long seed) {
    DMatrixRMaj noise = Dense.gaussian(frames, width, new SplittableRandom(seed));
    double keep = Math.exp(-1 / memory);
    for (int at = width; at < noise.data.length; at++) {
      noise.data[at] = keep * noise.data[at - width] + Math.sqrt(1 - keep * keep) * noise.data[at];
    }
    return noise;
  }

  /** Cell k tends to fire when column k of the drive is high. Indexed (repeat, cell, frame). */
  public static SpikeCounts driven(DMatrixRMaj drive, int cells, int repeats, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    short[][][] counts = new short[repeats][cells][drive.numRows];
    for (short[][] repeat : counts) {
      for (int cell = 0; cell < cells; cell++) {
        for (int t = 0; t < drive.numRows; t++) {
          repeat[cell][t] =
              (short) (drive.get(t, cell) + 0.4 * random.nextGaussian() > 0.9 ? 1 : 0);
        }
      }
    }
    return SpikeCounts.numbered(counts);
  }

  /** The options for a 3 x 2 movie whose first two pixels drive two cells. */
  public static List<Object> movie(Path folder) {
    DMatrixRMaj pixels = smoothNoise(FRAMES, 6, 2, 1);
    return List.of(
        "--movie",
        npy(folder.resolve("movie.npy"), pixels.data, FRAMES, 2, 3),
        "--spikes",
        spikes(folder, driven(pixels, 2, 3, 2)),
        "--extractor",
        "pixels",
        "--set",
        "pixels.window=2");
  }

  /** The options for given features and spikes. */
  public static List<Object> features(Path folder, DMatrixRMaj features, SpikeCounts spikes) {
    return List.of(
        "--features",
        npy(folder.resolve("features.npy"), features.data, features.numRows, features.numCols),
        "--spikes",
        spikes(folder, spikes));
  }

  public static Path spikes(Path folder, SpikeCounts spikes) {
    Path file = folder.resolve("spikes.npy");
    CountsFile.write(spikes, file);
    return file;
  }

  /** The same recording as an experiment, without a cache. */
  public static Experiment experiment(List<Object> options) {
    return experiment(Workspace.standard(), options);
  }

  public static Experiment experiment(Workspace workspace, List<Object> options) {
    Experiment experiment =
        Experiment.defaults(workspace.withCache(Cache.NONE))
            .with("protocol.folds", "4")
            .with("graph.dt", "8");
    for (int i = 0; i < options.size(); i += 2) {
      String[] setting = options.get(i + 1).toString().split("=", 2);
      experiment =
          options.get(i).equals("--set")
              ? experiment.with(setting[0], setting[1])
              : experiment.with(
                  options.get(i).toString().substring(2), options.get(i + 1).toString());
    }
    return experiment;
  }

  /** A CSV file's rows, by its header. */
  public static List<Map<String, String>> rows(Path file) {
    try (var reader = de.siegmar.fastcsv.reader.CsvReader.builder().ofNamedCsvRecord(file)) {
      return reader.stream().map(row -> row.getFieldsAsMap()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static double[] column(Path file, String name) {
    return rows(file).stream().mapToDouble(row -> Double.parseDouble(row.get(name))).toArray();
  }

  /** One model's figure from a run's {@code scores.csv}. */
  public static double score(Path folder, String model, String column) {
    return Double.parseDouble(
        rows(folder.resolve("scores.csv")).stream()
            .filter(row -> row.get("model").equals(model))
            .findFirst()
            .orElseThrow()
            .get(column));
  }

  /** Starts the command line as a process of its own, with its output in a file. */
  public static Process start(Path folder, Path log, Object... args) throws IOException {
    return java(
        folder, log, "", Stream.concat(Stream.of(Main.class.getName()), Cli.words(args)).toList());
  }

  /** Starts a JVM with the tests' class path and one more entry. */
  public static Process java(Path folder, Path log, String extraPath, List<String> arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + root().resolve("config/jvm.options"),
                "-Dretigraph.root=" + root(),
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + extraPath));
    command.addAll(arguments);
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  /** Compiles a source file beside itself, against the tests' class path. */
  public static void compile(Path source) {
    String path = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", path, source.toString()))
        .as(source.toString())
        .isZero();
  }

  public static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One stimulus in which nothing is shown twice. */
  public static Timeline timeline(int frames, boolean loop) {
    return new Timeline(
        Rows.all(frames),
        new int[0],
        List.of(new Timeline.Segment(0, frames, loop, Use.BOTH, Holdout.DEFAULT)),
        42,
        1,
        Showings.ALL_NEW,
        Showings.ALL_NEW,
        Showings.ALL_NEW);
  }

  /** The resamples of such a stimulus's ten blocks. */
  public static Bootstrap bootstrap(int frames) {
    return new Bootstrap(
        blocks(frames), blocks(frames).scored("main", Use.BOTH, 0, Rows.all(frames)));
  }

  /** Ten blocks of such a stimulus. */
  public static CrossValidation blocks(int frames) {
    return new CrossValidation(
        new BlockedProtocol(), ProtocolSettings.DEFAULT, timeline(frames, false), 0);
  }
}
