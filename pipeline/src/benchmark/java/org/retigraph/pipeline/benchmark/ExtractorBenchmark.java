package org.retigraph.pipeline.benchmark;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.dog.DogProvider;
import org.retigraph.extractors.local.Sampling;
import org.retigraph.extractors.onnx.OnnxProvider;
import org.retigraph.extractors.onnx.OnnxSettings;
import org.retigraph.extractors.pixels.PixelsProvider;
import org.retigraph.extractors.sift.SiftProvider;
import org.retigraph.extractors.sift3d.Sift3dProvider;
import org.retigraph.extractors.slowfast.SlowFastProvider;
import org.retigraph.extractors.slowfast.SlowFastSettings;
import org.retigraph.extractors.soenet.SoeNetProvider;
import org.retigraph.extractors.soenet.SoeNetSettings;
import org.retigraph.extractors.torchscript.TorchScriptProvider;
import org.retigraph.extractors.torchscript.TorchScriptSettings;

/** The time for each window on one thread: taking in the newest frame, and describing. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
@Warmup(iterations = 2, time = 2)
@Measurement(iterations = 3, time = 2)
public class ExtractorBenchmark {
  private static final String LARGE = "-720p";
  private static final int WAVES = 12;

  @Param({
    "pixels",
    "dog",
    "sift",
    "sift3d",
    "slowfast",
    "soenet",
    "soenet-thesis",
    "torchscript",
    "onnx",
    "sift-local",
    "sift3d-local",
    "soenet-local",
    "soenet-local-unshrunk",
    "pixels-720p",
    "dog-720p",
    "sift-720p",
    "sift3d-720p",
    "slowfast-720p",
    "soenet-720p",
    "onnx-720p"
  })
  public String extractor;

  private FrameSize size;
  private List<Frame> movie;
  private FeatureStream stream;
  private int next;

  @Setup
  public void fillFirstWindow() {
    boolean large = extractor.endsWith(LARGE);
    size = large ? new FrameSize(1280, 720) : new FrameSize(200, 120);
    // Each wave's rates along x, y and t, in radians per pixel or frame.
    SplittableRandom random = new SplittableRandom(0);
    double[][] waves =
        Stream.generate(() -> random.doubles(3, -0.6, 0.6).toArray())
            .limit(WAVES)
            .toArray(double[][]::new);
    movie = IntStream.range(0, large ? 48 : 300).mapToObj(t -> frame(waves, t)).toList();
    Extractor chosen = create();
    stream = chosen.open();
    next = chosen.window() - 1;
    movie.subList(0, next).forEach(stream::push);
  }

  private Frame frame(double[][] waves, int t) {
    float[] pixels = new float[size.pixels()];
    for (int y = 0; y < size.height(); y++) {
      for (int x = 0; x < size.width(); x++) {
        double sum = 0;
        for (double[] wave : waves) {
          sum += Math.sin(wave[0] * x + wave[1] * y + wave[2] * t);
        }
        pixels[y * size.width() + x] = (float) Math.rint(127.5 * (1 + Math.tanh(sum / 4)));
      }
    }
    return new Frame(size.width(), size.height(), pixels);
  }

  private Extractor create() {
    return switch (extractor.replace(LARGE, "")) {
      case "pixels" -> withDefaults(new PixelsProvider());
      case "dog" -> withDefaults(new DogProvider());
      case "sift" -> withDefaults(new SiftProvider());
      case "sift3d" -> withDefaults(new Sift3dProvider());
      case "slowfast" ->
          new SlowFastProvider().create(SlowFastSettings.of(standIn("standin_zip.pyth")), size);
      case "soenet" -> withDefaults(new SoeNetProvider());
      case "soenet-thesis" ->
          new SoeNetProvider().create(new SoeNetSettings(2, SoeNetSettings.Preset.THESIS, 1), size);
      case "sift-local" ->
          new SiftProvider()
              .create(new SiftProvider.Settings(0.04, 10, Sampling.LOCAL, 6, 3, 2), size);
      case "sift3d-local" ->
          new Sift3dProvider()
              .create(new Sift3dProvider.Settings(32, Sampling.LOCAL, 6, 3, 2), size);
      case "soenet-local" -> localSoeNet(6);
      case "soenet-local-unshrunk" -> localSoeNet(25);
      case "torchscript" ->
          new TorchScriptProvider().create(TorchScriptSettings.of(standIn("tiny.pt"), 8), size);
      case "onnx" ->
          new OnnxProvider().create(OnnxSettings.of(standIn("tiny.onnx"), Optional.empty()), size);
      default -> throw new IllegalArgumentException("no benchmark is named " + extractor);
    };
  }

  private Extractor localSoeNet(int grid) {
    return new SoeNetProvider()
        .create(new SoeNetSettings(2, SoeNetSettings.Preset.LOCAL, grid), size);
  }

  private <S extends Record> Extractor withDefaults(ExtractorProvider<S> provider) {
    return provider.create(provider.defaults(), size);
  }

  private static Optional<Path> standIn(String name) {
    return Optional.of(
        Path.of(System.getProperty("retigraph.root", "."), "extractors/src/test/resources", name));
  }

  @Benchmark
  public FeatureVector window() {
    stream.push(movie.get(next));
    next = (next + 1) % movie.size();
    return stream.describe();
  }

  @TearDown
  public void close() {
    stream.close();
  }
}
