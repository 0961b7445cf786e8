package org.retigraph.pipeline.report.tables;

import java.util.Optional;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.pipeline.report.plot.Axis;

/**
 * Gives rates, times and lengths in a lab's units where those are known, and otherwise in frames
 * and pixels.
 *
 * @param pixelSize in micrometres
 */
public record AtlasUnits(Optional<Double> hertz, boolean stills, Optional<Double> pixelSize) {
  public static AtlasUnits of(Atlas atlas, boolean stills) {
    return new AtlasUnits(atlas.hertz(), stills, atlas.display().flatMap(Display::pixelSize));
  }

  public double rate(double spikesAFrame) {
    return spikesAFrame * hertz.orElse(1.0);
  }

  public String rateUnit() {
    return hertz.isPresent() ? "spikes a second" : stills ? "spikes an image" : "spikes a frame";
  }

  public double lag(double frames) {
    return hertz.map(rate -> 1000 * frames / rate).orElse(frames);
  }

  public String lagUnit() {
    return hertz.isPresent() ? "ms" : "frames";
  }

  public String lagText(double frames) {
    return Axis.number(lag(frames), hertz.isPresent() ? 3 : 2);
  }

  public double length(double pixels) {
    return pixels * pixelSize.orElse(1.0);
  }

  public String lengthUnit() {
    return pixelSize.isPresent() ? "µm" : "pixels";
  }

  /** A centre's diameter is twice its standard deviation. */
  public double diameter(Centre centre) {
    return length(2 * centre.sigma());
  }
}
