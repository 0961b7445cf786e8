package org.retigraph.pipeline.input.spikes;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Repeats;
import org.retigraph.pipeline.util.Memory;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * Counts whose bins are not the frames. A bin that lies within a frame gives it all its spikes. One
 * that straddles frames shares them out by overlap: moving whole bins would leave, say, every sixth
 * frame of a 60 Hz movie silent under 20 ms bins.
 */
record RebinnedSpikes(TimedSpikes spread, int bins, FrameRate binRate) implements Spikes {
  /** Its multiples fill the interval from 0 to 1 evenly, and fall in step with no rate. */
  private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

  static RebinnedSpikes of(
      Source source, SpikeCounts counts, FrameRate binRate, Timing timing, RunLog log) {
    long total =
        Arrays.stream(counts.counts()).flatMap(Arrays::stream).mapToLong(PaddingCheck::sum).sum();
    Memory.require(Double.BYTES * total, "The spikes in " + source);
    double[][][] seconds = new double[counts.repeats()][counts.cells().size()][];
    List<Gaps.Span> gaps = new ArrayList<>();
    double phase = 0.5;
    for (int repeat = 0; repeat < seconds.length; repeat++) {
      for (int cell = 0; cell < seconds[repeat].length; cell++) {
        short[] train = counts.counts()[repeat][cell];
        DoubleStream.Builder times = DoubleStream.builder();
        for (int bin = 0; bin < train.length; bin++) {
          for (int spike = 0; spike < train[bin]; spike++) {
            times.add((bin + (spike + phase) / train[bin]) / binRate.hertz());
          }
          if (train[bin] > 0) {
            phase = (phase + GOLDEN) % 1;
          }
        }
        seconds[repeat][cell] = times.build().toArray();
        addGaps(train, repeat, cell, binRate, gaps);
        // An offset may move frames beyond the bins.
        if (timing.offset() != 0) {
          gaps.add(new Gaps.Span(repeat, cell, Double.NEGATIVE_INFINITY, 0));
          gaps.add(
              new Gaps.Span(
                  repeat, cell, train.length / binRate.hertz(), Double.POSITIVE_INFINITY));
        }
      }
    }
    return new RebinnedSpikes(
        new TimedSpikes(
            source,
            counts.cells(),
            counts.listed(),
            seconds,
            seconds.length == 1 ? Repeats.ON_ONE_CLOCK : Repeats.BY_POSITION,
            new Gaps(gaps),
            timing,
            log),
        counts.frames(),
        binRate);
  }

  /** One gap for each run of missing bins. */
  private static void addGaps(
      short[] train, int repeat, int cell, FrameRate binRate, List<Gaps.Span> gaps) {
    int from = 0;
    for (int bin = 0; bin <= train.length; bin++) {
      if (bin == train.length || train[bin] != SpikeCounts.MISSING) {
        if (bin > from) {
          gaps.add(new Gaps.Span(repeat, cell, from / binRate.hertz(), bin / binRate.hertz()));
        }
        from = bin + 1;
      }
    }
  }

  @Override
  public List<Showing> showings(int frames, Optional<FrameRate> rate) {
    return spread.showings(frames, rate);
  }

  @Override
  public OptionalInt frames() {
    return spread.frames();
  }

  /** The whole frames that the bins cover, in exact arithmetic. */
  @Override
  public OptionalInt framesAt(Optional<FrameRate> rate) {
    SpikeSettings settings = spread.timing().settings();
    if (rate.isEmpty()
        || frames().isPresent()
        || settings.triggers().isPresent()
        || spread.timing().offset() != 0) {
      return frames();
    }
    BigInteger covered =
        BigInteger.valueOf(bins)
            .multiply(BigInteger.valueOf(binRate.denominator()))
            .multiply(BigInteger.valueOf(rate.get().numerator()))
            .divide(BigInteger.valueOf(binRate.numerator()))
            .divide(BigInteger.valueOf(rate.get().denominator()));
    return OptionalInt.of(covered.min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue());
  }

  @Override
  public SpikeCounts perFrame(int frames, Optional<FrameRate> rate) {
    FrameWindows windows =
        new FrameWindows(spread.source(), spread.timing(), frames, rate, spread.log());
    // Frames that no bin covers would pass for silence. A last, partial bin is often dropped.
    double offset = spread.timing().offset();
    if (windows.start() < Math.min(0, offset)
        || (windows.end() - Math.max(0, offset)) * binRate.hertz() >= bins + 1 - 1e-6) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "The %d bins of %s cover 0 to %.6g s, but the stimulus runs from %.6g to %.6g s."
                  + " Check spikes.rate, spikes.offset and the frame rate.",
              bins,
              spread.source(),
              bins / binRate.hertz(),
              windows.start(),
              windows.end()));
    }
    spread
        .log()
        .note(
            "The counts were moved from their bins to frames; a bin that straddles frames shared"
                + " its spikes by overlap.");
    // Where a spike lies within its bin is made up, so no shorter bins may be asked for.
    return spread.count(windows, frames, (int) (windows.meanLength() * binRate.hertz() + 1e-6));
  }

  @Override
  public Optional<FrameRate> recordedRate() {
    return spread.recordedRate();
  }
}
