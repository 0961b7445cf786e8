package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.pipeline.input.array.Samples;

class AlignmentTest extends Binning {
  private static int[] frames(short[] train) {
    return IntStream.range(0, train.length)
        .flatMap(t -> IntStream.range(0, train[t]).map(spike -> t))
        .toArray();
  }

  @Test
  void point58SecondsAre29BinsOf20Milliseconds() throws IOException {
    assertThat(frames(train(times(0.57, 0.58), "--rate 50 --frames 30"))).containsExactly(28, 29);
    assertThat(train(npy("c.npy", new double[58]), "--rate 50", "rate=100")).hasSize(29);
    byte[] single = ByteBuffer.allocate(4).putFloat(0.58f).array();
    Path file = Files.write(folder.resolve("f.npy"), Samples.npy(">f4", single, 1));
    assertThat(frames(train(file, "--rate 50 --frames 30", "unit=s"))).containsExactly(29);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "0.1", "1234.56"})
  void aSpikeOnEachEdgeOpensEachFrame(String offset) throws IOException {
    double[] edges =
        IntStream.range(0, 5000)
            .mapToDouble(
                k -> BigDecimal.valueOf(2L * k, 2).add(new BigDecimal(offset)).doubleValue())
            .toArray();
    assertThat(train(times(edges), "--rate 50 --frames 5000", "offset=" + offset)).containsOnly(1);
  }

  @Test
  void spikesAtTheEndOrBeforeTheStartAreLeftOutAndCounted() throws IOException {
    assertThat(train(times(-0.001, 0, 0.21, 0.25, 0.299999, 0.3), "--rate 10 --frames 3"))
        .containsExactly(1, 0, 3);
    assertThat(notes).contains("outside the stimulus: 2 of 6");
  }

  @Test
  void aTimeThatSinglePrecisionCouldHoldIsNotMoved() throws IOException {
    assertThat(frames(train(times(1025.03125), "--rate 32 --frames 32802")))
        .containsExactly(32_801);
  }

  @Test
  void theFrameRateIsNeverRounded() throws IOException {
    assertThat(frames(train(times(2000 - 1e-6, 2000), "--rate 59.7145 --frames 120000")))
        .containsExactly(119_428, 119_429);
  }

  @Test
  void aWrongUnitStopsAndLeavesTheEarlierResult() throws IOException {
    Path milliseconds = npy("ms.npy", new double[] {1, 900, 2100, 3300, 5200, 9000});
    Path seconds = npy("s.npy", new double[] {0.001, 0.9, 2.1, 3.3, 5.2, 9});
    String options = "--rate 60 --frames 600";
    short[] right = train(milliseconds, options, "unit=ms");
    run(milliseconds, options, "unit=s").refused("5 of 6 fall outside", "unit is probably wrong");
    run(seconds, options, "unit=ms").refused("first 1 of 600 frames", "spikes.unit");
    run(milliseconds, "").refused("only ever rises", "spikes.unit");
    assertThat(read(out()).counts()[0][0]).isEqualTo(right);
    assertThat(frames(train(seconds, "--rate 1 --frames 2", "unit=s", "check-range=false")))
        .containsExactly(0, 0);
  }

  @Test
  void recordedFramesKeepTheirJitterAndDropsButNotTheirPauses() throws IOException {
    Path shown = text("frames.txt", "10.0\n10.11\n10.2\n10.4\n10.5\n12.0\n12.1\n");
    Path spikes = times(10.105, 10.11, 10.35, 10.55, 11, 12.15, 12.2);
    assertThat(train(spikes, "", "frame-times=" + shown)).containsExactly(1, 1, 1, 0, 1, 0, 1);
    assertThat(notes).contains("Pauses", "2 of 7");
    assertThat(train(spikes, "--frames 6", "frame-times=" + shown))
        .containsExactly(1, 1, 1, 0, 1, 0);
    run(spikes, "--frames 5", "frame-times=" + shown).refused("7 frame times", "5 frames");
    run(spikes, "--rate 60", "frame-times=" + shown)
        .refused("frames in a second", "spikes.clock-unit");
    run(spikes, "", "frame-times=" + text("back.txt", "1\n3\n2\n")).refused("back.txt", "line 3");
  }

  @Test
  void triggersOrAllFrameTimesCutOutRepeats() throws IOException {
    Path spikes = times(5.1, 5.35, 7, 9.2, 9.25);
    short[][][] expected = {{{1, 0, 1}}, {{0, 2, 0}}};
    Path triggers = text("triggers.csv", "onset_ms\n5000\n9000\n");
    assertThat(bin(spikes, "--rate 10 --frames 3", "triggers=" + triggers, "offset=0.1").counts())
        .isDeepEqualTo(expected);
    Path relative = text("relative.txt", "frame,time_ms\n0,100\n1,200\n2,300\n");
    assertThat(bin(spikes, "", "triggers=" + triggers, "frame-times=" + relative).counts())
        .isDeepEqualTo(expected);
    Path all = npy("all.npy", new double[] {5100, 5200, 5300, 9100, 9200, 9300});
    assertThat(bin(spikes, "--frames 3", "frame-times=" + all, "clock-unit=ms").counts())
        .isDeepEqualTo(expected);
    run(spikes, "--rate 10 --frames 60", "triggers=" + triggers).refused("apart", "lasts 6.0");
    run(spikes, "", "triggers=" + triggers, "frame-times=" + all, "clock-unit=ms")
        .refused("count from the trigger");
  }

  @Test
  void finerBinsAreSummedExactly() throws IOException {
    Path counts = npy("c.npy", new double[] {1, 2, 0, 0, 3, 0});
    assertThat(train(counts, "--rate 50", "rate=100")).containsExactly(3, 0, 3);
    run(counts, "--rate 50 --frames 4", "rate=100").refused("cover 0 to 0.06");
    run(counts, "--frames 3").refused("6 bins", "spikes.rate");
    run(counts, "", "offset=1").refused("no times to align");
  }

  @Test
  void binsOf20MillisecondsUnder60HertzLoseNoSpikeAndFavourNoFrame() throws IOException {
    double[] steady = DoubleStream.generate(() -> 1).limit(6000).toArray();
    int[] frames = frames(train(npy("c.npy", steady), "--rate 60", "rate=50"));
    assertThat(frames).hasSize(6000);
    for (int bin = 0; bin < frames.length; bin++) {
      assertThat(frames[bin]).isBetween(bin * 6 / 5, bin * 6 / 5 + 1);
    }
    assertThat(
            Arrays.stream(frames)
                .boxed()
                .collect(Collectors.groupingBy(t -> t % 6, Collectors.counting()))
                .values())
        .hasSize(6)
        .allSatisfy(count -> assertThat(count).isBetween(990L, 1010L));
  }

  @Test
  void aSettingOverridesTheUnitInAHeading() throws IOException {
    assertThat(train(times(1500), "--rate 1 --frames 2", "unit=ms")).containsExactly(0, 1);
    assertThat(notes).contains("times are in s", "read in ms");
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    run(times(1), "--rate 60").refused("--frames");
    run(times(1), "--frames 90").refused("--rate");
    run(times(1), "--rate 60 --frames 0").refused("--frames 1 or more");
    run(times(1), "--rate 60 --frames 2000000000").refused("JAVA_OPTS");

    Path bare = text("bare.csv", "cell,time\n1,1\n");
    run(bare, "--rate 60 --frames 90").refused("bare.csv", "spikes.unit");
    run(bare, "--rate 60 --frames 90", "unit=samples").refused("spikes.sample-rate");
  }
}
