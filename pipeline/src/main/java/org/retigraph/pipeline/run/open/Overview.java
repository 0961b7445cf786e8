package org.retigraph.pipeline.run.open;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/** What was read, in two or three lines, so that a lab sees a misreading at a glance. */
final class Overview {
  private Overview() {}

  /** Takes the stimuli, and a phrase for each thing that their readers left out. */
  static List<String> of(List<Stimulus> stimuli, List<String> leftOut) {
    boolean timed = stimuli.stream().allMatch(own -> hertz(own).isPresent());
    // For each cell, its spikes, and the seconds or else the frames in which it was observed.
    Map<String, double[]> cells = new HashMap<>();
    long missing = 0;
    for (Stimulus stimulus : stimuli) {
      double frame = timed ? 1 / hertz(stimulus).orElseThrow() : 1;
      missing += stimulus.spikes().map(spikes -> tally(spikes, frame, cells)).orElse(0L);
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        stimuli.stream()
            .map(own -> (stimuli.size() > 1 ? "'" + own.name() + "', " : "") + describe(own))
            .collect(Collectors.joining("; ", "Read: ", ".")));
    double[] rates =
        cells.values().stream()
            .filter(sums -> sums[1] > 0)
            .mapToDouble(sums -> sums[0] / sums[1])
            .sorted()
            .toArray();
    if (rates.length > 0) {
      boolean images = stimuli.get(0).stills().isPresent();
      lines.add(
          "Median firing rate: "
              + rounded((rates[(rates.length - 1) / 2] + rates[rates.length / 2]) / 2, 3)
              + (timed ? " spikes a second" : images ? " spikes an image" : " spikes a frame")
              + (rates.length > 1
                  ? ", with cells from "
                      + rounded(rates[0], 3)
                      + " to "
                      + rounded(rates[rates.length - 1], 3)
                  : "")
              + ".");
    }
    List<String> left = new ArrayList<>(leftOut);
    if (missing > 0) {
      left.add(counted(missing, "missing count"));
    }
    lines.add("Left out: " + (left.isEmpty() ? "nothing" : String.join("; ", left)) + ".");
    return lines;
  }

  private static Optional<Double> hertz(Stimulus stimulus) {
    return stimulus.rate().filter(unused -> stimulus.stills().isEmpty()).map(FrameRate::hertz);
  }

  /** Adds to each cell's sums, and returns how many counts are missing. */
  private static long tally(SpikeCounts spikes, double frame, Map<String, double[]> cells) {
    long missing = 0;
    for (short[][] repeat : spikes.counts()) {
      for (int cell = 0; cell < repeat.length; cell++) {
        double[] sums = cells.computeIfAbsent(spikes.cells().get(cell), unused -> new double[2]);
        for (short count : repeat[cell]) {
          if (count == SpikeCounts.MISSING) {
            missing++;
          } else {
            sums[0] += count;
            sums[1] += frame;
          }
        }
      }
    }
    return missing;
  }

  private static String describe(Stimulus stimulus) {
    boolean images = stimulus.stills().isPresent();
    return stimulus
            .spikes()
            .map(
                own ->
                    counted(own.cells().size(), "cell")
                        + " in "
                        + counted(own.repeats(), "trial")
                        + " of ")
            .orElse("")
        + hertz(stimulus).map(hertz -> rounded(stimulus.frames() / hertz, 4) + " s, ").orElse("")
        + counted(stimulus.frames(), images ? "image" : "frame")
        + stimulus
            .movie()
            .map(movie -> " of " + movie.size() + " pixels (width x height)")
            .orElse(" of ready features")
        + hertz(stimulus)
            .map(hertz -> " at " + rounded(hertz, 4) + " Hz")
            .orElse(images ? "" : " at an unknown rate");
  }

  private static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }

  private static String rounded(double value, int digits) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }
}
