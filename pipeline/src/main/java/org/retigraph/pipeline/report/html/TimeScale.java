package org.retigraph.pipeline.report.html;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.saved.ModelCard;

/** Frames as time: in seconds where the frame rate is known, and otherwise as they are. */
record TimeScale(Optional<FrameRate> rate) {

  /** Still images have no time, and stimuli at different rates have no common one. */
  static TimeScale of(Recording recording) {
    List<Optional<FrameRate>> rates =
        recording.stimuli().stream().map(Stimulus::rate).distinct().toList();
    return new TimeScale(
        rates.get(0).filter(unused -> rates.size() == 1 && recording.stills().isEmpty()));
  }

  static TimeScale of(ModelCard card) {
    return new TimeScale(
        card.rate().filter(unused -> !card.recipe().stills()).map(FrameRate::parse));
  }

  /** Where a frame begins, on an {@link #axis}. */
  double at(double frame) {
    return frame / rate.map(FrameRate::hertz).orElse(1.0);
  }

  /** From the start of one frame to the start of another. */
  Axis axis(int from, int to) {
    return rate.isPresent()
        ? Axis.of("time (s)", at(from), at(to))
        : Axis.whole("time (frames)", from, to);
  }

  /** Where a lag lies on a {@link #lagAxis}. */
  double lag(double frames) {
    return rate.isPresent() ? 1000 * at(frames) : frames;
  }

  Axis lagAxis(int[] lags) {
    double from = lag(lags[0] - 0.3);
    double to = lag(lags[lags.length - 1] + 0.3);
    return rate.isPresent()
        ? Axis.of("time before the response (ms)", from, to)
        : Axis.whole("time before the response (frames)", from, to);
  }

  /** The length of some frames, with its unit. */
  String duration(int frames) {
    if (rate.isEmpty()) {
      return frames + (frames == 1 ? " frame" : " frames");
    }
    return at(frames) < 1 ? Axis.number(lag(frames), 3) + " ms" : Axis.number(at(frames), 3) + " s";
  }

  /** When a frame begins, or else its number. */
  String moment(int frame) {
    return rate.isPresent() ? String.format(Locale.ROOT, "%.2f s", at(frame)) : "frame " + frame;
  }

  /** Names a frame by its number, and by its time too. */
  String frame(int number) {
    return "frame " + number + (rate.isPresent() ? ", " + moment(number) : "");
  }
}
