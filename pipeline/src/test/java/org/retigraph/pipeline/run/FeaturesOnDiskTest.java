package org.retigraph.pipeline.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.ExtractorProvider;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Layout;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.cli.Main;
import org.retigraph.pipeline.experiment.Experiment;
import org.retigraph.pipeline.experiment.Workspace;
import org.retigraph.pipeline.study.Run;

class FeaturesOnDiskTest {
  @TempDir Path folder;

  /** Gives each frame's first pixel, and counts how often it is asked. */
  public static final class Counting implements ExtractorProvider<Counting.Settings> {
    static final AtomicInteger DESCRIBED = new AtomicInteger();

    /** It has none. */
    public record Settings() {}

    @Override
    public String name() {
      return "counting";
    }

    @Override
    public String description() {
      return "the first pixel";
    }

    @Override
    public Settings defaults() {
      return new Settings();
    }

    @Override
    public Extractor create(Settings settings, FrameSize size) {
      return Extractor.overWindows(
          3,
          Layout.numbered(1),
          frames -> {
            DESCRIBED.incrementAndGet();
            return FeatureVector.of(frames.get(2).pixels()[0]);
          });
    }
  }

  private static Experiment counting(List<Object> options) {
    Counting.DESCRIBED.set(0);
    return Recordings.experiment(Workspace.standard().withPlugin(Counting.class), options)
        .with("extractor", "counting")
        .with("model", "ridge");
  }

  @ParameterizedTest
  @CsvSource({
    "100:400,none,false,300",
    "100:400,lags:6,false,305",
    "0:300,none,false,298",
    "0:300,lags:6,true,305"
  })
  void onlyTheFramesThatAreNeededAreExtracted(
      String range, String transform, String loop, int needed) {
    Experiment whole =
        counting(Recordings.movie(folder)).with("transform", transform).with("loop", loop);
    Results part = Run.into(folder.resolve("out"), whole.with("protocol.frames", range));
    assertThat(Counting.DESCRIBED).hasValue(needed);
    int[] frames = part.crossValidation().frames();
    Function<Results, double[]> features =
        results ->
            results.evaluations().get(0).combination().features().byFrame().read(frames).data;
    assertThat(features.apply(part)).isEqualTo(features.apply(Pipeline.run(whole)));
  }

  @ParameterizedTest
  @CsvSource({"protocol.train,900,leave only", "protocol,thesis,Lower them", "graph.dv,2,no time"})
  void imagesAreRefusedBeforeAnyIsExtracted(String key, String value, String message) {
    Path images =
        Recordings.npy(
            folder.resolve("images.npy"), Recordings.smoothNoise(60, 4, 1, 0).data, 60, 2, 2);
    Path labels =
        Recordings.npy(
            folder.resolve("labels.npy"),
            IntStream.range(0, 60).mapToDouble(i -> i % 2).toArray(),
            60);
    Experiment experiment =
        counting(List.of("--images", images, "--labels", labels, "--classes", "0,1"))
            .with(key, value);
    assertThatThrownBy(() -> Pipeline.run(experiment)).hasMessageContaining(message);
    assertThat(Counting.DESCRIBED).hasValue(0);
  }

  /** The features take 98 MB, which is more than the whole heap. */
  @Test
  void featuresLargerThanTheHeapAreFittedAndLeaveNoTemporaryFile() throws Exception {
    int frames = 48_000;
    DMatrixRMaj pixels = Recordings.smoothNoise(frames, 16, 1, 0);
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    Path log = folder.resolve("log");
    List<String> words =
        Stream.of(
                "-Xms96m",
                "-Xmn32m",
                "-Xmx96m",
                "-Djava.io.tmpdir=" + temporary,
                Main.class.getName(),
                "run",
                "--movie",
                Recordings.npy(folder.resolve("movie.npy"), pixels.data, frames, 4, 4),
                "--spikes",
                Recordings.spikes(folder, Recordings.driven(pixels, 1, 1, 0)),
                "--extractor=pixels",
                "--set=pixels.window=32",
                "--set=protocol.folds=2",
                "--set=bglr.mu-fraction=0.6",
                "--set=graph.dt=4",
                "--no-cache",
                "--out=out")
            .map(Object::toString)
            .toList();
    assertThat(Recordings.java(folder, log, "", words).waitFor())
        .as(() -> Recordings.text(log))
        .isZero();
    assertThat(Recordings.score(folder.resolve("out"), "bglr", "auc")).isGreaterThan(0.7);
    assertThat(temporary.toFile().list()).noneMatch(name -> name.startsWith("retigraph"));
  }
}
