package org.retigraph.pipeline.simulate;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.array.NpyHeader;
import org.retigraph.pipeline.input.spikes.SpikeCounts;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.io.OutputFolder;
import org.retigraph.pipeline.util.io.Overwrite;

/**
 * A simulated session, as a lab would record it: noise, and then a frozen segment and a
 * naturalistic clip in turn, with the sorted spikes of all of them in one NWB file.
 */
public final class SessionSimulation {
  /** The noise has one check for this many pixels each way. */
  private static final int CHECK = 4;

  /** The checks change 20 times a second. */
  private static final int HELD_FRAMES = 3;

  /** The frozen segment and the clip last this share of the noise. */
  private static final int SHORTER = 5;

  private static final int PAUSE_FRAMES = 60;
  private static final float GREY = 128;

  private static final String EXPERIMENT =
      """
      # A simulated session: model cells that watch generated movies.
      version: 1
      spikes: session.nwb
      rate: 60
      target: rates
      stimuli:
        - name: noise
          movie: noise.npy
          triggers: noise.txt
          use: both
        - name: frozen
          movie: frozen.npy
          triggers: frozen.txt
          use: test
        - name: clip
          movie: clip.npy
          triggers: clip.txt
          use: test
      """;

  /** A stimulus, and the session's frames at which its showings begin. */
  private record Shown(String name, List<Frame> frames, List<Integer> starts) {}

  private SessionSimulation() {}

  /** Writes the movies, their triggers, the spikes, and an experiment file that runs them. */
  public static void into(Path folder, SimulationSettings settings, Overwrite overwrite) {
    FrameSize size = settings.size();
    int shorter = Math.max(1, settings.frames() / SHORTER);
    long rounds = 2L * settings.repeats() * (shorter + PAUSE_FRAMES);
    Memory.require(
        Float.BYTES * (settings.frames() + 2L * shorter) * size.pixels()
            + 10 * (settings.frames() + rounds) * settings.cells(),
        "The simulated session");
    SplittableRandom random = new SplittableRandom(Digest.seed(settings.seed(), "noise", 0));
    Shown noise = new Shown("noise", checks(settings.frames(), size, random), new ArrayList<>());
    Shown frozen = new Shown("frozen", checks(shorter, size, random), new ArrayList<>());
    Shown clip = new Shown("clip", leaves(shorter, size, settings.seed()), new ArrayList<>());
    List<Frame> screen = new ArrayList<>();
    show(noise, screen, size);
    for (int repeat = 0; repeat < settings.repeats(); repeat++) {
      show(frozen, screen, size);
      show(clip, screen, size);
    }
    new OutputFolder(folder, "simulation", List.of(), overwrite)
        .write(
            partial -> {
              for (Shown shown : List.of(noise, frozen, clip)) {
                writeMovie(shown.frames, partial.resolve(shown.name + ".npy"));
                Files.write(
                    partial.resolve(shown.name + ".txt"),
                    shown.starts.stream()
                        .map(
                            frame ->
                                String.format(Locale.ROOT, "%.6f", frame / DeadLeaves.RATE.hertz()))
                        .toList());
              }
              List<GanglionCell> cells = Simulation.cells(settings);
              writeUnits(
                  Simulation.respond(Movie.of(screen), cells, 1, settings.seed()),
                  random,
                  partial.resolve("session.nwb"));
              Simulation.writeTruth(cells, partial);
              Files.writeString(partial.resolve("experiment.yaml"), EXPERIMENT);
            });
  }

  private static void show(Shown shown, List<Frame> screen, FrameSize size) {
    float[] grey = new float[size.pixels()];
    Arrays.fill(grey, GREY);
    screen.addAll(Collections.nCopies(PAUSE_FRAMES, new Frame(size.width(), size.height(), grey)));
    shown.starts.add(screen.size());
    screen.addAll(shown.frames);
  }

  private static List<Frame> checks(int count, FrameSize size, SplittableRandom random) {
    int across = (size.width() + CHECK - 1) / CHECK;
    List<Frame> frames = new ArrayList<>();
    while (frames.size() < count) {
      int[] bits = random.ints((long) across * (size.height() / CHECK + 1), 0, 2).toArray();
      float[] pixels = new float[size.pixels()];
      for (int i = 0; i < pixels.length; i++) {
        pixels[i] =
            bits[i / size.width() / CHECK * across + i % size.width() / CHECK] == 0 ? 0 : 255;
      }
      frames.addAll(
          Collections.nCopies(HELD_FRAMES, new Frame(size.width(), size.height(), pixels)));
    }
    return frames.subList(0, count);
  }

  private static List<Frame> leaves(int count, FrameSize size, long seed) {
    try (FrameReader reader = new DeadLeaves(size, count, Digest.seed(seed, "movie", 0)).open()) {
      return Stream.generate(reader::next).limit(count).toList();
    }
  }

  private static void writeMovie(List<Frame> frames, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      out.write(
          NpyHeader.encode("|u1", frames.size(), frames.get(0).height(), frames.get(0).width()));
      for (Frame frame : frames) {
        for (float level : frame.pixels()) {
          out.write(Math.round(level));
        }
      }
    }
  }

  /** Only the units table of NWB: all spike times in seconds, and where each unit's end. */
  private static void writeUnits(SpikeCounts counts, SplittableRandom random, Path file) {
    DoubleStream.Builder times = DoubleStream.builder();
    int[] ends = new int[counts.cells().size()];
    int total = 0;
    for (int cell = 0; cell < ends.length; cell++) {
      short[] train = counts.counts()[0][cell];
      for (int t = 0; t < train.length; t++) {
        int frame = t;
        random
            .doubles(train[t], 0.001, 0.999)
            .sorted()
            .map(within -> (frame + within) / DeadLeaves.RATE.hertz())
            .forEach(times);
        total += train[t];
      }
      ends[cell] = total;
    }
    try (WritableHdfFile nwb = HdfFile.write(file)) {
      WritableGroup units = nwb.putGroup("units");
      units.putDataset("id", Rows.all(ends.length));
      units.putDataset("spike_times", times.build().toArray());
      units.putDataset("spike_times_index", ends);
    }
  }
}
