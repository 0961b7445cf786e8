package org.retigraph.pipeline.saved.learned;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.transform.Lags;
import org.retigraph.pipeline.Cli;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.movie.MovieSettings;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.simulate.DeadLeaves;
import org.retigraph.pipeline.stage.extract.Replays;

/** Simulated cells that each follow one pixel of white noise, two frames later. */
class LearnedTest {
  private static final int FRAMES = 1500;
  private static final int HEIGHT = 8;
  private static final int WIDTH = 12;
  private static final int PIXELS = HEIGHT * WIDTH;
  private static final int CELLS = 14;
  private static final int LATENCY = 2;
  private static final List<String> QUICK =
      List.of("--rate", "20", "--set", "protocol.folds=2", "--no-cache", "--quiet");

  @TempDir static Path shared;
  @TempDir Path folder;

  private static final DMatrixRMaj NOISE = noise(1);
  private static Path movie;
  private static Path spikes;
  private static Path model;

  private static DMatrixRMaj noise(long seed) {
    return Dense.gaussian(FRAMES, PIXELS, new SplittableRandom(seed));
  }

  private static Path write(Path file, DMatrixRMaj frames) {
    return Recordings.npy(file, frames.data, frames.numRows, HEIGHT, WIDTH);
  }

  /** The cells look at the pixels from {@code first} on. */
  private static Path respond(Path folder, DMatrixRMaj frames, int first, int cells) {
    DMatrixRMaj seen = CommonOps_DDRM.extract(frames, 0, frames.numRows, first, first + cells);
    return Recordings.spikes(
        folder, Recordings.driven(Lags.delayed(Vectors.of(seen), LATENCY).toMatrix(), cells, 2, 3));
  }

  @BeforeAll
  static void trainOnTheFirstThousandFrames() {
    movie = write(shared.resolve("movie.npy"), NOISE);
    spikes = respond(shared, NOISE, WIDTH, CELLS);
    Cli.run(
            "run",
            "--movie",
            movie,
            "--spikes",
            spikes,
            "--target",
            "rates",
            "--model",
            "cnn,linear",
            "--set",
            "rates.epochs=12",
            "--set",
            "protocol.frames=0:1000",
            QUICK,
            "--out",
            shared.resolve("rates"))
        .succeeded();
    model = shared.resolve("rates/models/rates_pixels_cnn.model");
  }

  private static List<String> learned(Path file) {
    return List.of("--extractor", "learned", "--set", "learned.model=" + file);
  }

  private Cli compare(Object... options) {
    return Cli.run(
        "compare", List.of(options), "--target", "cells:0", QUICK, "--out", folder.resolve("out"));
  }

  @Test
  void servesACellElsewhereOnAnotherMovieButIsNeverScoredOnItsOwn() {
    DMatrixRMaj other = noise(2);
    Path out = folder.resolve("out");
    Cli.run(
            "run",
            "--movie",
            write(folder.resolve("other.npy"), other),
            "--spikes",
            respond(folder, other, 6 * WIDTH + 9, 1),
            learned(model),
            "--set",
            "learned.grid=6",
            "--model",
            "ridge",
            QUICK,
            "--out",
            out)
        .succeeded();
    assertThat(Recordings.rows(out.resolve("scores.csv")).get(0))
        .containsEntry("verdict", "beats-controls");
    Cli.run(
            "predict",
            out.resolve("models/any_learned_ridge.model"),
            movie,
            "--spikes",
            respond(folder, NOISE, 0, 1),
            "--no-cache",
            "--out",
            folder.resolve("scores.csv"))
        .refused("learned filters were trained on");
  }

  @Test
  void onlyTheFramesThatItWasTrainedOnAreRefused() {
    List<Object> same = List.of("--movie", movie, "--spikes", spikes, learned(model));
    compare(same).refused("within 42 frames of, 1030 of the 1488 frames", "from 12 to 1041");
    compare(same, "--set", "protocol.frames=1000:1500").refused("from 1000 to 1041");
    compare(same, "--set", "protocol.frames=1042:1500").succeeded();
  }

  @Test
  void aShortNoisyEnlargedCopyWithOtherLevelsIsRefusedAmongOtherFrames() {
    DMatrixRMaj frames = noise(3);
    System.arraycopy(NOISE.data, 400 * PIXELS, frames.data, 700 * PIXELS, 100 * PIXELS);
    SplittableRandom random = new SplittableRandom(4);
    IntToDoubleFunction enlarged =
        at -> frames.get(at / (4 * PIXELS), at / (4 * WIDTH) % HEIGHT * WIDTH + at / 2 % WIDTH);
    double[] copy =
        IntStream.range(0, 4 * PIXELS * FRAMES)
            .mapToDouble(at -> 150 + 9 * enlarged.applyAsDouble(at) + random.nextGaussian())
            .toArray();
    compare(
            "--movie",
            Recordings.npy(folder.resolve("copy.npy"), copy, FRAMES, 2 * HEIGHT, 2 * WIDTH),
            "--spikes",
            spikes,
            "--set",
            "movie.range=0,255",
            learned(model))
        .refused("from 658 to 841");
  }

  @Test
  void aFaintCopyIsRefusedAmongFramesOfFullContrast() {
    DMatrixRMaj frames = noise(3);
    for (int at = 0; at < 300 * PIXELS; at++) {
      frames.data[700 * PIXELS + at] = 0.3 * NOISE.data[400 * PIXELS + at];
    }
    compare(
            "--movie",
            write(folder.resolve("faint.npy"), frames),
            "--spikes",
            spikes,
            learned(model))
        .refused("learned filters were trained on");
  }

  @Test
  void aCopyThatIsCroppedByAPixelIsRefused() {
    double[] cropped =
        IntStream.range(0, NOISE.data.length)
            .filter(at -> at % WIDTH > 0 && at % PIXELS >= WIDTH)
            .mapToDouble(at -> NOISE.data[at])
            .toArray();
    compare(
            "--movie",
            Recordings.npy(folder.resolve("cropped.npy"), cropped, FRAMES, HEIGHT - 1, WIDTH - 1),
            "--spikes",
            spikes,
            learned(model))
        .refused("learned filters were trained on");
  }

  /** A movie of three times the width, with the given frames on its right. */
  private Path widened(DMatrixRMaj frames, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] wide = new double[3 * frames.data.length];
    Arrays.setAll(
        wide,
        at ->
            at / WIDTH % 3 == 2
                ? frames.data[at / (3 * WIDTH) * WIDTH + at % WIDTH]
                : random.nextGaussian());
    return Recordings.npy(folder.resolve(seed + ".npy"), wide, FRAMES, HEIGHT, 3 * WIDTH);
  }

  @Test
  void whatIsCroppedAwayHidesNoTrainingFrame() {
    List<String> crop =
        List.of("--set", "movie.crop=0:" + HEIGHT + "," + 2 * WIDTH + ":" + 3 * WIDTH);
    List<Object> same = List.of("--movie", widened(NOISE, 5), "--spikes", spikes);
    compare(same, crop, learned(model)).refused("learned filters were trained on");

    Path out = folder.resolve("cropped");
    Cli.run(
            "run",
            shared.resolve("rates/experiment.yaml"),
            List.of("--movie", widened(NOISE, 6), "--model", "cnn", "--out", out),
            crop,
            QUICK)
        .succeeded();
    List<String> cropped = learned(out.resolve("models/rates_pixels_cnn.model"));
    compare(same, crop, cropped).refused("learned filters were trained on");
    compare(same, cropped).refused(crop.get(1), "set the same");
    compare("--movie", widened(noise(7), 8), "--spikes", spikes, crop, cropped).succeeded();
  }

  @Test
  void aCopyAtAnotherFrameRateIsRefused() {
    DMatrixRMaj doubled = Dense.rows(NOISE, IntStream.range(0, FRAMES).map(t -> t / 2).toArray());
    Cli.run(
            "compare",
            "--movie",
            write(folder.resolve("fast.npy"), doubled),
            "--spikes",
            spikes,
            "--rate",
            40,
            learned(model),
            "--no-cache",
            "--out",
            folder.resolve("out"))
        .refused("learned filters were trained on");
  }

  @Test
  void aFeaturesFileRemembersThoseFramesWithoutTheModel() throws IOException {
    Path copy = Files.copy(model, folder.resolve("copy.model"));
    Path features = folder.resolve("features.npy");
    assertThat(
            Cli.run("extract", movie, learned(copy), "--no-cache", "--out", features)
                .succeeded()
                .err())
        .contains("trained on 988");
    Files.delete(copy);
    compare("--features", features, "--spikes", spikes).refused("from 12 to 1041");
    compare("--features", features, "--spikes", spikes, "--set", "protocol.frames=1042:1500")
        .succeeded();
  }

  @Test
  void itsOwnStimulusMayTrainButNotTest() throws IOException {
    DMatrixRMaj frames = noise(2);
    String session =
        """
        stimuli:
          - {name: old, movie: %s, spikes: %s, use: %%s}
          - {name: new, movie: %s, spikes: %s, use: %%s}
        """
            .formatted(
                movie,
                spikes,
                write(folder.resolve("new.npy"), frames),
                respond(folder, frames, WIDTH, CELLS));
    Path file = folder.resolve("session.yaml");
    compare(Files.writeString(file, session.formatted("test", "train")), learned(model))
        .refused("of 'old'");
    compare(Files.writeString(file, session.formatted("train", "test")), learned(model))
        .succeeded();
  }

  @Test
  void saysWhatModelItNeeds() {
    List<Object> inputs = List.of("--movie", movie, "--spikes", spikes);
    compare(inputs, "--extractor", "learned").refused("learned.model=FILE");
    compare(inputs, learned(model.resolveSibling("rates_pixels_linear.model")))
        .refused("no shared filters", "anchor or cnn");
    compare(inputs, learned(movie)).refused("not a Retigraph model");
  }

  @Test
  void aSpotChangesOnlyLaterVectorsAndMostWhereAndWhenTheLayoutSays() {
    FrameSize size = new FrameSize(WIDTH, HEIGHT);
    Extractor extractor =
        new LearnedProvider().create(new LearnedProvider.Settings(Optional.of(model), 6), size);
    int window = extractor.window();
    List<Frame> frames = new ArrayList<>();
    for (int t = 0; t <= 2 * window; t++) {
      float[] pixels = new float[PIXELS];
      Arrays.fill(pixels, 128);
      pixels[6 * WIDTH + 9] += t == window ? 100 : 0;
      frames.add(new Frame(WIDTH, HEIGHT, pixels));
    }
    List<float[]> vectors =
        new Extraction(Movie.of(frames), extractor, false)
            .all(1).stream().map(FeatureVector::values).toList();
    // The first window ends just before the spot, and the last begins just after it.
    assertThat(vectors.get(window + 1)).isEqualTo(vectors.get(0));
    float[] late = vectors.get(1 + LATENCY);
    assertThat(
            new Extraction(
                    Movie.of(frames.subList(1 + LATENCY, 1 + LATENCY + window)), extractor, false)
                .all(1)
                .get(0)
                .values())
        .isEqualTo(late);
    int most =
        Rows.largest(
            IntStream.range(0, late.length).mapToDouble(f -> late[f] - vectors.get(0)[f]).toArray(),
            1)[0];
    Feature feature = extractor.layout().features().get(most);
    assertThat(feature.region()).isEqualTo(new Feature.Region(6.5, 8.5, 2, 2));
    assertThat(feature.lag()).isEqualTo(LATENCY);
    assertThat(feature.polarity()).isEqualTo(1);
  }

  @Test
  void aSmoothMovieIsRecognisedToTheFrame() {
    DeadLeaves movie = new DeadLeaves(new FrameSize(48, 32), 1200, 5);
    Stimulus stimulus =
        new Stimulus(
            "main",
            Use.BOTH,
            Rows.all(1200),
            Optional.of(movie),
            Optional.empty(),
            movie.rate(),
            false,
            Optional.empty());
    for (int from : new int[] {100, 333, 520}) {
      DMatrixRMaj pictures =
          TrainedFrames.picturesOf(
              new Recording(List.of(stimulus)),
              MovieSettings.DEFAULT,
              IntStream.range(from, from + 400).toArray());
      assertThat(
              Replays.Span.of(
                  new TrainedFrames(pictures, false, movie.rate(), Optional.empty())
                      .shownIn(stimulus, MovieSettings.DEFAULT)))
          .containsExactly(new Replays.Span(from, from + 400));
    }
  }
}
