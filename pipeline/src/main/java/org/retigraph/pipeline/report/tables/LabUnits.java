package org.retigraph.pipeline.report.tables;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.saved.ModelCard;

/**
 * Gives rates, times and lengths in a lab's units where those are known, and otherwise in frames
 * and pixels.
 *
 * @param hertz the frame rate; empty if it is unknown, and for still images
 * @param pixelSize in micrometres
 */
public record LabUnits(Optional<Double> hertz, boolean stills, Optional<Double> pixelSize) {
  public static LabUnits of(Optional<FrameRate> rate, boolean stills) {
    return new LabUnits(
        rate.filter(unused -> !stills).map(FrameRate::hertz), stills, Optional.empty());
  }

  /** Stimuli at different rates have no common time. */
  public static LabUnits of(Recording recording) {
    List<Optional<FrameRate>> rates =
        recording.stimuli().stream().map(Stimulus::rate).distinct().toList();
    return of(rates.get(0).filter(unused -> rates.size() == 1), recording.stills().isPresent());
  }

  public static LabUnits of(ModelCard card) {
    return of(card.rate().map(FrameRate::parse), card.recipe().stills());
  }

  public static LabUnits of(Atlas atlas, boolean stills) {
    return new LabUnits(atlas.hertz(), stills, atlas.display().flatMap(Display::pixelSize));
  }

  public double rate(double spikesAFrame) {
    return spikesAFrame * hertz.orElse(1.0);
  }

  public double[] rates(double[] spikesAFrame) {
    return Arrays.stream(spikesAFrame).map(this::rate).toArray();
  }

  public String rateUnit() {
    return hertz.isPresent() ? "spikes a second" : stills ? "spikes an image" : "spikes a frame";
  }

  /** Where a frame begins, on a {@link #timeAxis}. */
  public double time(double frame) {
    return frame / hertz.orElse(1.0);
  }

  /** From the start of one frame to the start of another. */
  public Axis timeAxis(int from, int to) {
    return hertz.isPresent()
        ? Axis.of("time (s)", time(from), time(to))
        : Axis.whole("time (frames)", from, to);
  }

  /** When a frame begins, or else its number. */
  public String moment(int frame) {
    return hertz.isPresent() ? String.format(Locale.ROOT, "%.2f s", time(frame)) : "frame " + frame;
  }

  /** Names an image by its number, and a frame by its time too. */
  public String frame(int number) {
    return (stills ? "image " : "frame ")
        + number
        + (hertz.isPresent() ? ", " + moment(number) : "");
  }

  /** Where a lag lies on a {@link #lagAxis}. */
  public double lag(double frames) {
    return hertz.map(rate -> 1000 * frames / rate).orElse(frames);
  }

  public String lagUnit() {
    return hertz.isPresent() ? "ms" : "frames";
  }

  /** A lag as a number of the {@link #lagUnit}. */
  public String lagText(double frames) {
    return Axis.number(lag(frames), hertz.isPresent() || frames == Math.rint(frames) ? 3 : 2);
  }

  /** Between two lags in frames. */
  public Axis lagAxis(double from, double to) {
    return Axis.whole("time before the response (" + lagUnit() + ")", lag(from), lag(to));
  }

  /** The length of some frames, with its unit. */
  public String duration(double frames) {
    if (hertz.isPresent() && time(frames) >= 1) {
      return Axis.number(time(frames), 3) + " s";
    }
    return hertz.isEmpty() && frames == 1 ? "1 frame" : lagText(frames) + " " + lagUnit();
  }

  public double length(double pixels) {
    return pixels * pixelSize.orElse(1.0);
  }

  public String lengthUnit() {
    return pixelSize.isPresent() ? "µm" : "pixels";
  }

  /** Between two rows or two columns of the movie. */
  public Axis placeAxis(String name, double from, double to) {
    return Axis.whole(name + " (" + lengthUnit() + ")", length(from), length(to));
  }

  /** Gives a figure's column of frames in seconds too, if it is drawn so. */
  public void addSeconds(Figure figure, String frames, String seconds) {
    hertz.ifPresent(rate -> figure.convert(frames, seconds, 1 / rate));
  }

  /** The same for its column {@code lag}, in milliseconds. */
  public void addMilliseconds(Figure figure) {
    hertz.ifPresent(rate -> figure.convert("lag", "lag_ms", 1000 / rate));
  }

  /** The same for its columns of pixels, in micrometres. */
  public void addMicrometres(Figure figure, String... columns) {
    pixelSize.ifPresent(
        size -> Stream.of(columns).forEach(own -> figure.convert(own, own + "_um", size)));
  }

  /** A centre's diameter is twice its standard deviation. */
  public double diameter(Centre centre) {
    return length(2 * centre.sigma());
  }
}
