package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.assertj.core.data.Index;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.io.Source;

/** Pulses for 100 frames at 50 Hz, and a spike early in frame 70. */
class FrameTimesTest extends Binning {
  private static final int FRAMES = 100;

  private static DoubleStream pulses(int count, double start) {
    return IntStream.range(0, count).mapToDouble(frame -> start + frame / 50.0);
  }

  private static DoubleStream without(DoubleStream pulses, double lost) {
    return pulses.filter(time -> Math.abs(time - lost) > 1e-9);
  }

  private String recorded(DoubleStream pulses, double... more) throws IOException {
    return "frame-times="
        + text(
            "frames.txt",
            DoubleStream.concat(pulses, Arrays.stream(more))
                .sorted()
                .mapToObj(Double::toString)
                .collect(Collectors.joining("\n", "time\n", "\n")));
  }

  private void assertInPlace(String options, String... settings) throws IOException {
    SpikeCounts counts = bin(times(1.401), options, settings);
    assertThat(counts.repeats()).isOne();
    assertThat(counts.counts()[0][0]).hasSize(FRAMES).contains((short) 1, Index.atIndex(70));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.6002, 0.606, 0.61, 0.614, 0.6198})
  void aStrayPulseIsLeftOutWithItsLine(double stray) throws IOException {
    assertInPlace("--frames 100", recorded(pulses(FRAMES, 0), stray));
    assertThat(notes).contains("Stray pulses", "line 33");
    assertInPlace("", recorded(pulses(FRAMES, 0), stray));
  }

  @Test
  void aStrayAndALostPulseDoNotCancel() throws IOException {
    String times = recorded(without(pulses(FRAMES, 0), 1.6), 0.6002);
    run(times(1.401), "--frames 100", times)
        .refused("line 33", "line 83", "check-frame-times=false");
    assertThat(train(times(1.401), "--frames 100", times, "check-frame-times=false")[71]).isOne();
    run(times(1.401), "--frames 100", recorded(pulses(FRAMES - 1, 0), 0.6002))
        .refused("99 frame times", "line 33");
    run(times(1.401), "--frames 100", recorded(without(pulses(FRAMES, 0), 1.6)))
        .refused("99 frame times", "line 82");
  }

  @Test
  void aLateFrameIsNoStray() throws IOException {
    assertInPlace("--frames 100", recorded(without(pulses(FRAMES, 0), 0.6), 0.619));
    assertThat(notes).doesNotContain("Stray");
  }

  /** Intervals in frames, which begin after some frame. A spike is in the middle of each frame. */
  @ParameterizedTest
  @CsvSource({
    "30,2.9 0.07 0.03",
    "30,2.9 0.1 0.03",
    "0,2.9 0.1 0.03",
    "96,2.9 0.1 0.03",
    "30,1.9 1 1 0.1",
    "30,1.9 1.9 0.1 0.1",
    "30,5.8 0.04 0.04 0.04 0.04 0.04"
  })
  void latePulsesThatCatchUpShiftNothingAndLoseNoSpike(int after, String intervals)
      throws IOException {
    double[] pulses = pulses(FRAMES, 0).toArray();
    int i = after;
    for (String interval : intervals.split(" ", -1)) {
      pulses[i + 1] = pulses[i] + Double.parseDouble(interval) / 50;
      i++;
    }
    short[] counts =
        train(
            times(pulses(FRAMES, 0.01).toArray()), "--frames 100", recorded(Arrays.stream(pulses)));
    assertThat(PaddingCheck.sum(counts)).isEqualTo(FRAMES);
    assertThat(Arrays.copyOfRange(counts, i, FRAMES)).containsOnly(1);
    assertThat(notes).doesNotContain("Stray", "Pauses", "held");
  }

  @Test
  void aBunchThatMakesUpForNoDelayIsStrays() throws IOException {
    assertInPlace("--frames 100", recorded(pulses(FRAMES, 0), 0.602, 0.6026));
    assertThat(notes).contains("Stray pulses", ": 2, the first at line 33");
  }

  @Test
  void timesInWholeMillisecondsGiveTheRate() {
    double[] rounded =
        IntStream.range(0, 3000).mapToDouble(k -> Math.round(k / 0.06) / 1e3).toArray();
    assertThat(new FrameTimes(Source.of(folder), rounded, Integer::toString).rate())
        .contains(new FrameRate(60, 1));
  }

  @Test
  void aPulseBeforeTheStartOrASlipBetweenRepeatsIsRefused() throws IOException {
    run(times(1.401), "--frames 100", recorded(pulses(FRAMES, 0), -3))
        .refused("pause before line 3");
    run(times(1.401), "--frames 100", recorded(pulses(FRAMES, 0), -0.013))
        .refused("line 2", "stray");
    run(times(1.401), "--frames 100", recorded(DoubleStream.concat(pulses(99, 0), pulses(101, 5))))
        .refused("pause before line 101");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.0005, 0.004, 0.01, 0.019})
  void bothEdgesAreNotTwoRepeats(double width) throws IOException {
    String edges = recorded(DoubleStream.concat(pulses(FRAMES, 0), pulses(FRAMES, width)));
    run(times(1.401), "--frames 100", edges)
        .refused("2 repeats at 100", "both edges", "50.00 Hz", "--rate");
    assertInPlace("--frames 100 --rate 50", edges);
    assertThat(notes).contains("2 times for each frame");
  }

  @Test
  void aRateOrAPauseShowsRepeats() throws IOException {
    assertThat(bin(times(1.401), "--frames 100 --rate 50", recorded(pulses(200, 0))).repeats())
        .isEqualTo(2);
    assertThat(
            bin(
                    times(1.401),
                    "--frames 100",
                    recorded(DoubleStream.concat(pulses(FRAMES, 0), pulses(FRAMES, 5))))
                .repeats())
        .isEqualTo(2);
  }

  @Test
  void earlyAndJitteredFramesAreNoStrays() throws IOException {
    assertInPlace("--frames 100", recorded(without(pulses(FRAMES, 0), 0.6), 0.587));
    assertThat(notes).doesNotContain("Stray");
    assertInPlace(
        "--frames 100", recorded(without(without(pulses(FRAMES, 0), 0.6), 0.62), 0.606, 0.614));
    assertThat(notes).doesNotContain("Stray");
  }

  @ParameterizedTest
  @CsvSource({"-0.5,line 2", "2.5,line 101"})
  void aLonePulseAtAnEndDoesNotMakeUpForALostOne(double stray, String line) throws IOException {
    run(times(1.401), "--frames 100", recorded(without(pulses(FRAMES, 0), 1), stray))
        .refused(line, "may be lost");
  }

  @Test
  void aBounceIsFoundAmongFramesOfTwoLengths() throws IOException {
    double[] cadence =
        IntStream.range(0, FRAMES).mapToDouble(frame -> frame * 0.02 - frame % 2 * 0.004).toArray();
    assertInPlace("--frames 100", recorded(Arrays.stream(cadence)));
    assertInPlace("--frames 100", recorded(Arrays.stream(cadence), 2));
    run(times(1.401), "--frames 100", recorded(Arrays.stream(cadence), 0.6002))
        .refused("line 33", "stray");
    run(times(1.401), "--frames 100", recorded(without(Arrays.stream(cadence), 1.6), 0.6002))
        .refused("line 33", "may be lost");
  }
}
