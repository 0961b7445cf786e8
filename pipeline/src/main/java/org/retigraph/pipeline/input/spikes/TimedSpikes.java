package org.retigraph.pipeline.input.spikes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.input.spikes.SpikeSettings.Unit;
import org.retigraph.pipeline.input.spikes.SpikeTimes.Repeats;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/**
 * Spike times, to be counted in frames.
 *
 * @param seconds indexed (repeat, cell, spike)
 */
record TimedSpikes(
    Source source,
    List<String> cells,
    List<String> listed,
    double[][][] seconds,
    Repeats told,
    Gaps gaps,
    Timing timing,
    RunLog log)
    implements Spikes {
  /** Samples taken for milliseconds, the mildest mistake, squeeze the spikes by 20 or more. */
  private static final int SQUEEZE = 15;

  /** Fewer spikes or frames than these can crowd at the start by chance. */
  private static final int TELLING_SPIKES = 5;

  private static final int TELLING_FRAMES = 10;

  /** Spikes are spread over a stretch if they fall in most of this many equal parts. */
  private static final int PARTS = 10;

  static TimedSpikes of(Reading reading, SpikeTimes times) {
    Source source = reading.source();
    SpikeSettings settings = reading.settings();
    RunLog log = reading.log();
    if (SpikeTimes.statistics(times.times()).getCount() == 0) {
      throw new InputException(source + " holds no spikes. Check that it is the right file.");
    }
    SpikeTimes.Clock clock = times.clock();
    Unit unit =
        Timing.unit(source, clock.unit(), settings.unit(), "spikes.unit", log)
            .orElseThrow(() -> Timing.noUnit(source, "spikes.unit"));
    Optional<Double> sampleRate = settings.sampleRate().or(clock::sampleRate);
    if (clock.sampleRate().isPresent() && !clock.sampleRate().equals(sampleRate)) {
      log.note(
          "spikes.sample-rate was used in place of the "
              + clock.sampleRate().get()
              + " Hz that the sorter states.");
    }
    if (settings.rate().isPresent()) {
      log.note(
          "spikes.rate was not used: " + source + " holds times, which are counted in each frame.");
    }
    double perSecond = Timing.perSecond(unit, sampleRate, source);
    double[][][] seconds =
        Arrays.stream(times.times())
            .map(
                repeat ->
                    Arrays.stream(repeat)
                        .map(train -> Timing.seconds(train, perSecond))
                        .toArray(double[][]::new))
            .toArray(double[][][]::new);
    // A sorter counts in samples, but the stimulus's log is as often in seconds.
    Optional<Unit> clockUnit =
        clock.eventUnit().or(() -> unit == Unit.SAMPLES ? settings.unit() : Optional.of(unit));
    return new TimedSpikes(
        source,
        times.cells(),
        times.listed(),
        seconds,
        clock.repeats(),
        times.gaps(),
        Timing.read(settings, clockUnit, sampleRate, log),
        log);
  }

  @Override
  public OptionalInt frames() {
    return timing.frameTimes().stream().mapToInt(pulses -> pulses.times().count()).findFirst();
  }

  @Override
  public SpikeCounts perFrame(int frames, Optional<FrameRate> rate) {
    return count(new FrameWindows(source, timing, frames, rate, log), frames, SpikeCounts.ANY_BINS);
  }

  @Override
  public List<Showing> showings(int frames, Optional<FrameRate> rate) {
    return told == Repeats.ON_ONE_CLOCK
        ? new FrameWindows(source, timing, frames, rate, log).showings(frames)
        : List.of();
  }

  /**
   * Puts each spike in its repeat, at its time in frames.
   *
   * @param mostBinsPerFrame how finely the times can be trusted
   */
  SpikeCounts count(FrameWindows windows, int frames, int mostBinsPerFrame) {
    long passes = windows.slots() / frames;
    if (passes > 1 && seconds.length > 1) {
      throw new InputException(
          source
              + " is already split into repeats. Leave out spikes.triggers, and give frame times"
              + " for one repeat; or, if its times are on the session's clock, add --set"
              + " spikes.columns=repeat:none.");
    }
    SpikeCounts.requireRoom(source, passes * seconds.length, cells.size(), frames, true);
    int repeats = Math.toIntExact(passes * seconds.length);
    BitSet[][] missing = gaps.missing(repeats, cells.size(), frames, windows);
    SpikeTrain[][] trains = new SpikeTrain[repeats][cells.size()];
    long outside = 0;
    int lastFrame = 0;
    for (int cell = 0; cell < cells.size(); cell++) {
      DoubleStream.Builder[] times = new DoubleStream.Builder[repeats];
      Arrays.setAll(times, repeat -> DoubleStream.builder());
      for (int first = 0; first < seconds.length; first++) {
        for (double time : seconds[first][cell]) {
          long slot = windows.slot(time);
          if (slot < 0) {
            outside++;
            continue;
          }
          int repeat = first + (int) (slot / frames);
          int frame = (int) (slot % frames);
          lastFrame = Math.max(lastFrame, frame);
          if (!missing[repeat][cell].get(frame)) {
            times[repeat].add(SpikeTrain.time(frame, windows.share(time, slot)));
          }
        }
      }
      for (int repeat = 0; repeat < repeats; repeat++) {
        double[] own = times[repeat].build().toArray();
        Arrays.sort(own);
        trains[repeat][cell] = new SpikeTrain(frames, own, missing[repeat][cell]);
        if (trains[repeat][cell].overflows()) {
          throw misfit(windows, "a cell has more than " + Short.MAX_VALUE + " in one frame");
        }
      }
    }
    judge(windows, frames, outside, lastFrame);
    DoubleSummaryStatistics all = SpikeTimes.statistics(seconds);
    List<Showing> shown = windows.showings(frames);
    // A showing between two spikes was recorded, however silent it is.
    IntPredicate mayBePadding =
        repeat ->
            passes > 1
                ? shown.get(repeat).start() > all.getMax()
                    || shown.get(repeat).end() <= all.getMin()
                : told != Repeats.LISTED;
    // A file that lists its repeats says that they were recorded.
    if (told != Repeats.LISTED || seconds.length == 1) {
      long[] totals =
          Arrays.stream(trains)
              .mapToLong(own -> SpikeTrain.within(own, 0, frames).count())
              .toArray();
      IntPredicate empty =
          r -> totals[r] == 0 && Arrays.stream(missing[r]).allMatch(BitSet::isEmpty);
      boolean cut = passes > 1 && PaddingCheck.isPadded(totals, empty, mayBePadding);
      markUncovered(trains, windows, false, cut && empty.test(0));
      markUncovered(trains, windows, true, cut && empty.test(repeats - 1));
    }
    SpikeCounts counts = SpikeCounts.of(cells, listed, trains, mostBinsPerFrame);
    return PaddingCheck.review(source, counts, mayBePadding, log);
  }

  /**
   * A recording may begin or end within a repeat. The frames beyond its outermost spike are missing
   * if the cells fire well throughout them in every other repeat that has spikes.
   *
   * @param cut whether a repeat further out was not recorded, which is proof enough
   */
  private void markUncovered(
      SpikeTrain[][] trains, FrameWindows windows, boolean end, boolean cut) {
    int list = end ? seconds.length - 1 : 0;
    DoubleSummaryStatistics all = SpikeTimes.statistics(new double[][][] {seconds[list]});
    long slot = all.getCount() == 0 ? -1 : windows.slot(end ? all.getMax() : all.getMin());
    if (slot < 0) {
      return;
    }
    int frames = trains[0][0].frames();
    int repeat = list + (int) (slot / frames);
    int from = end ? (int) (slot % frames) + 1 : 0;
    int to = end ? frames : (int) (slot % frames);
    List<SpikeTrain[]> others =
        IntStream.range(0, trains.length)
            .filter(other -> other != repeat)
            .mapToObj(other -> trains[other])
            .filter(other -> SpikeTrain.within(other, 0, frames).findAny().isPresent())
            .toList();
    if (from < to
        && (cut
            || (!others.isEmpty()
                && others.stream().allMatch(other -> fireThroughout(other, from, to))))) {
      Arrays.stream(trains[repeat]).forEach(train -> train.missing().set(from, to));
      log.note(
          String.format(
              Locale.ROOT,
              "The spikes in %s %s inside trial %d, counted from 0. Its frames %d to %d were taken"
                  + " as not recorded.",
              source,
              end ? "end" : "begin",
              repeat,
              from,
              to - 1));
    }
  }

  /** One burst may fail by chance, however many spikes it has, so they must be spread out. */
  private static boolean fireThroughout(SpikeTrain[] cells, int from, int to) {
    double[] times = SpikeTrain.within(cells, from, to).toArray();
    long parts =
        Arrays.stream(times)
            .mapToInt(time -> (int) (PARTS * (time - from) / (to - from)))
            .distinct()
            .count();
    return times.length >= PaddingCheck.LIVELY && 2 * parts > PARTS;
  }

  private void judge(FrameWindows windows, int frames, long outside, int lastFrame) {
    long total = SpikeTimes.statistics(seconds).getCount();
    boolean check = timing.settings().checkRange();
    if (2 * outside > total && (check || outside == total)) {
      throw misfit(windows, outside + " of " + total + " fall outside it");
    }
    if (total - outside >= TELLING_SPIKES && frames >= TELLING_FRAMES) {
      if (check && lastFrame < Math.max(2, frames / SQUEEZE)) {
        throw misfit(
            windows, "all fall in the first " + (lastFrame + 1) + " of " + frames + " frames");
      }
      if (lastFrame < frames / 2) {
        log.note(
            "No spike comes after frame "
                + lastFrame
                + " of "
                + frames
                + ". Check that the recording covers the stimulus.");
      }
    }
    if (outside > 0) {
      log.leftOut(outside + " of " + total + " spikes, outside the stimulus");
      log.note(
          "Spikes left out because they fall outside the stimulus: "
              + outside
              + " of "
              + total
              + ".");
    }
  }

  private InputException misfit(FrameWindows windows, String evidence) {
    DoubleSummaryStatistics times = SpikeTimes.statistics(seconds);
    return new InputException(
        String.format(
            Locale.ROOT,
            "The spikes in %s run from %.6g to %.6g s and the stimulus from %.6g to %.6g s, and %s."
                + " The unit is probably wrong, or else the alignment: check spikes.unit,"
                + " spikes.sample-rate, spikes.clock-unit, spikes.offset, the frame rate and the"
                + " movie's axes. Trials on one clock need spikes.triggers. If all is right, add"
                + " --set spikes.check-range=false.",
            source,
            times.getMin(),
            times.getMax(),
            windows.start(),
            windows.end(),
            evidence));
  }

  @Override
  public Optional<FrameRate> recordedRate() {
    return timing.frameTimes().flatMap(pulses -> pulses.times().rate());
  }
}
