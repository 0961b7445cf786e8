package org.retigraph.pipeline.input.spikes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Repeats;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

class FineBinsTest {
  private static final Source SOURCE = Source.of(Path.of("spikes"));
  private static final Timing STEADY = Timing.of(SpikeSettings.DEFAULT);

  private static Optional<FrameRate> hertz(int rate) {
    return Optional.of(new FrameRate(rate, 1));
  }

  private static TimedSpikes oneCell(double[] seconds, Gaps gaps, Timing timing) {
    return new TimedSpikes(
        SOURCE,
        List.of("a"),
        List.of("a"),
        new double[][][] {{seconds}},
        Repeats.ON_ONE_CLOCK,
        gaps,
        timing,
        new RunLog());
  }

  /** Uneven frames, two triggers and a gap, against counting each bin on the session's clock. */
  @Property
  void binsAddUpToTheirFrameAndMissingStaysMissing(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int bins) {
    SplittableRandom random = new SplittableRandom(seed);
    int frames = random.nextInt(20, 60);
    double[] edges = new double[frames + 1];
    for (int frame = 1; frame <= frames; frame++) {
      edges[frame] = edges[frame - 1] + random.nextDouble(0.014, 0.02);
    }
    double[] triggers = {1000.1, 1000.2 + edges[frames]};
    double[] seconds = random.doubles(800, 1000, triggers[1] + edges[frames] + 0.1).toArray();
    double lost = triggers[random.nextInt(2)] + random.nextDouble(edges[frames]);
    Timing timing =
        new Timing(
            SpikeSettings.DEFAULT,
            Timing.of(SpikeSettings.DEFAULT).units(),
            Optional.of(
                Pulses.of(new FrameTimes(SOURCE, edges, Integer::toString), false, new RunLog())),
            triggers,
            new double[0]);
    SpikeCounts spikes =
        oneCell(seconds, new Gaps(List.of(new Gaps.Span(0, 0, lost, lost + 0.05))), timing)
            .perFrame(frames, Optional.empty());

    assertThat(spikes.repeats()).isEqualTo(2);
    for (int repeat = 0; repeat < 2; repeat++) {
      short[] fine = spikes.counts(repeat, 0, bins);
      assertThat(fine).hasSize(frames * bins);
      for (int frame = 0; frame < frames; frame++) {
        double start = triggers[repeat] + edges[frame];
        double length = edges[frame + 1] - edges[frame];
        boolean missing = start < lost + 0.05 - 1e-6 && start + length > lost + 1e-6;
        int sum = 0;
        for (int bin = 0; bin < bins; bin++) {
          double from = start + length * bin / bins;
          long inBin =
              Arrays.stream(seconds).filter(t -> t >= from && t < from + length / bins).count();
          assertThat((long) fine[frame * bins + bin])
              .isEqualTo(missing ? SpikeCounts.MISSING : inBin);
          sum += fine[frame * bins + bin];
        }
        assertThat((int) spikes.counts()[repeat][0][frame])
            .isEqualTo(missing ? SpikeCounts.MISSING : sum);
      }
      assertThat(spikes.times(repeat, 0).orElseThrow())
          .isSorted()
          .hasSize((int) PaddingCheck.sum(fine));
    }
  }

  @Test
  void aSpikeOnTheEdgeOfABinBelongsToTheLaterOne() {
    double[] everyTwoMilliseconds =
        IntStream.range(0, 50_000).mapToDouble(i -> i / 500.0).toArray();
    SpikeCounts spikes = oneCell(everyTwoMilliseconds, Gaps.NONE, STEADY).perFrame(5000, hertz(50));
    assertThat(spikes.counts(0, 0, 10)).containsOnly(1);
  }

  @Test
  void theLastInstantOfAFrameStaysInItsLastBin() {
    for (int frame : new int[] {0, 1, 1 << 20}) {
      SpikeTrain train =
          new SpikeTrain(frame + 1, new double[] {SpikeTrain.time(frame, 1)}, new BitSet());
      assertThat(train.counts(7)).endsWith((short) 1);
    }
  }

  @Test
  void timesAreInTheFramesOfWhateverRateIsAskedFor() {
    TimedSpikes spikes = oneCell(new double[] {0.51, 0.125}, Gaps.NONE, STEADY);
    assertThat(spikes.perFrame(60, hertz(60)).times(0, 0).orElseThrow())
        .containsExactly(new double[] {7.5, 30.6}, within(1e-9));
    assertThat(spikes.perFrame(25, hertz(25)).times(0, 0).orElseThrow())
        .containsExactly(new double[] {3.125, 12.75}, within(1e-9));
  }

  @Test
  void timesFollowTheirRepeatsAndCells() {
    double[] lively = IntStream.range(0, 20).mapToDouble(i -> i / 20.0).toArray();
    double[][][] seconds = {{{}, {}}, {lively, {0.2}}, {lively, {0.75}}};
    SpikeCounts spikes =
        new TimedSpikes(
                SOURCE,
                List.of("a", "b"),
                List.of("a", "b"),
                seconds,
                Repeats.BY_POSITION,
                Gaps.NONE,
                STEADY,
                new RunLog())
            .perFrame(2, hertz(2))
            .only(repeat -> true, cell -> cell == 1);
    assertThat(spikes.cells()).containsExactly("b");
    assertThat(spikes.repeats()).isEqualTo(2);
    assertThat(spikes.counts(1, 0, 2)).containsExactly(0, 0, 0, 1);
  }

  @Test
  void countsByFrameRefuseFinerBins() {
    SpikeCounts spikes = SpikeCounts.numbered(new short[][][] {{{1, SpikeCounts.MISSING, 2}}});
    assertThat(spikes.counts(0, 0, 1)).containsExactly(1, SpikeCounts.MISSING, 2);
    assertThat(spikes.times(0, 0)).isEmpty();
    assertThatThrownBy(() -> spikes.counts(0, 0, 2))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("one for each frame", "give spike times");
    assertThatThrownBy(() -> spikes.counts(0, 0, 0)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void countsInShorterBinsGiveThoseBackButNoFinerOnes() {
    short[] bins = {0, 2, 0, 1, 3, 0, 0, 1};
    SpikeCounts spikes =
        RebinnedSpikes.of(
                SOURCE,
                SpikeCounts.numbered(new short[][][] {{bins}}),
                new FrameRate(240, 1),
                STEADY,
                new RunLog())
            .perFrame(2, hertz(60));
    assertThat(spikes.counts(0, 0, 4)).containsExactly(bins);
    assertThat(spikes.times(0, 0)).isEmpty();
    assertThatThrownBy(() -> spikes.counts(0, 0, 5))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("at most 4");
  }
}
