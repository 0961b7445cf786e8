package org.retigraph.pipeline.benchmark;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.retigraph.extractors.Extraction;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;
import org.retigraph.extractors.dog.DogProvider;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Blas;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.simulate.DeadLeaves;
import org.retigraph.pipeline.stage.split.replay.ReplaySearch;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * The machine's own speed, and how extraction and the search for replays grow with the frames; on
 * one thread.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class ScaleBenchmark {
  /** The product of two of these takes 2e9 operations. */
  @State(Scope.Benchmark)
  public static class Square {
    final DMatrixRMaj matrix = Dense.gaussian(1000, 1000, new SplittableRandom(0));
  }

  /** A generated movie of 120 x 200, of which 100 frames repeat. */
  @State(Scope.Benchmark)
  public static class Film {
    @Param({"2000", "20000"})
    public int frames;

    Extraction extraction;

    @Setup
    public void draw() {
      FrameSize size = new FrameSize(200, 120);
      try (FrameReader reader = new DeadLeaves(size, 100, 0).open()) {
        List<Frame> few = Stream.generate(reader::next).limit(100).toList();
        DogProvider dog = new DogProvider();
        extraction =
            new Extraction(
                Movie.of(IntStream.range(0, frames).mapToObj(t -> few.get(t % 100)).toList()),
                dog.create(dog.defaults(), size),
                false);
      }
    }
  }

  /** Noise of 64 pixels, in which every fifth minute at 60 Hz is the same. */
  @State(Scope.Benchmark)
  public static class Session {
    @Param({"21600", "216000"})
    public int frames;

    Vectors pixels;

    @Setup
    public void draw() {
      pixels =
          Vectors.of(Dense.gaussian(frames, 64, new SplittableRandom(0)))
              .select(
                  IntStream.range(0, frames)
                      .map(t -> t % 18_000 < 3600 ? t % 18_000 : t)
                      .toArray());
    }
  }

  @Benchmark
  public Showings replays(Session data) {
    return new ReplaySearch(
            List.of(data.pixels),
            Rows.all(data.frames),
            Optional.empty(),
            new ReplaySearch.Scales(6, 42))
        .replaysAndStills();
  }

  @Benchmark
  public DMatrixRMaj product(Square data) {
    return Blas.times(data.matrix, data.matrix);
  }

  @Benchmark
  public List<FeatureVector> dog(Film data) {
    return data.extraction.all(1);
  }
}
