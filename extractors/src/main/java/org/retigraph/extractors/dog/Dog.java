package org.retigraph.extractors.dog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.retigraph.extractors.Extractor;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FeatureStream;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;
import org.retigraph.extractors.Layout;
import org.retigraph.extractors.Scanlines;
import org.retigraph.extractors.View;
import org.retigraph.extractors.local.LaggedMaps;

/**
 * The textbook model of the retina's first stages: a difference of Gaussians in space, a biphasic
 * filter in time, rectification into ON and OFF, and pooling on a grid. Rectifying before pooling
 * keeps the response to fine texture that a linear receptive field would cancel.
 *
 * <p>A vector is ordered (lag, ON or OFF, row, column). Lag 0 is the newest filter output.
 */
final class Dog implements Extractor {
  /** Subunits along one side of a pooling cell, where the movie has that many pixels. */
  private static final int SUBUNITS = 4;

  private static final float MID_GREY = 127.5f;

  /** The rebound's area against the first lobe's; under 1, so steady light leaves a response. */
  private static final double REBOUND = 0.8;

  private final DogSettings settings;
  private final LaggedMaps lags;
  private final View view;
  private final UnaryOperator<Frame> shrink;
  private final ImageFilter centre;
  private final ImageFilter surround;
  private final ImageFilter pool;
  private final float[] taps;
  private final Layout layout;

  Dog(DogSettings settings, FrameSize size) {
    this.settings = settings;
    FrameSize grid = size.boundedBy(settings.grid());
    FrameSize fine = size.boundedBy(settings.grid() * SUBUNITS);
    double step =
        (double) Math.max(fine.width(), fine.height()) / Math.max(grid.width(), grid.height());
    view = View.whole(size).resized(fine);
    shrink = view.filter();
    centre = ImageFilter.gaussian(fine, settings.centre() * step);
    surround = ImageFilter.gaussian(fine, settings.centre() * settings.surround() * step);
    pool = ImageFilter.areaMean(fine, grid);
    taps = biphasic(settings.tau());
    lags = new LaggedMaps(settings.lags(), settings.lagStep());
    layout = lags.layout(size, grid, lag -> List.of(map("on", 1, lag), map("off", -1, lag)));
  }

  /** A fast alpha function less one twice as slow, each of unit area; element 0 is the newest. */
  private static float[] biphasic(double tau) {
    int length = (int) Math.ceil(12 * tau);
    double[] fast = alpha(length, tau);
    double[] slow = alpha(length, 2 * tau);
    float[] taps = new float[length];
    for (int k = 0; k < length; k++) {
      taps[k] = (float) (fast[k] - REBOUND * slow[k]);
    }
    return taps;
  }

  private static double[] alpha(int length, double tau) {
    double[] lobe =
        IntStream.range(0, length)
            .mapToDouble(k -> (k + 0.5) * Math.exp(-(k + 0.5) / tau))
            .toArray();
    double area = Arrays.stream(lobe).sum();
    return Arrays.stream(lobe).map(value -> value / area).toArray();
  }

  private static Feature map(String channel, int polarity, int lag) {
    return Feature.named(channel + "_lag" + lag)
        .withLag(lag)
        .withChannel(channel)
        .withPolarity(polarity);
  }

  @Override
  public int window() {
    return taps.length + lags.span();
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public Optional<View> view() {
    return Optional.of(view);
  }

  @Override
  public FeatureStream open() {
    List<float[]> filtered = new ArrayList<>();
    return lags.stream(
        frame -> {
          if (filtered.size() == taps.length) {
            filtered.remove(taps.length - 1);
          }
          filtered.add(0, centreSurround(frame));
          return filtered.size() < taps.length ? new float[0] : respond(filtered);
        });
  }

  private float[] centreSurround(Frame frame) {
    float[] contrast = shrink.apply(frame).pixels().clone();
    for (int i = 0; i < contrast.length; i++) {
      contrast[i] = contrast[i] / MID_GREY - 1;
    }
    float[] response = centre.apply(contrast);
    float[] inhibition = surround.apply(contrast);
    float weight = (float) settings.surroundWeight();
    for (int i = 0; i < response.length; i++) {
      response[i] -= weight * inhibition[i];
    }
    return response;
  }

  /** The pooled ON and then OFF responses, from the centre-surround images, newest first. */
  private float[] respond(List<float[]> filtered) {
    float[] on = new float[filtered.get(0).length];
    for (int k = 0; k < taps.length; k++) {
      float[] image = filtered.get(k);
      for (int i = 0; i < on.length; i++) {
        on[i] += taps[k] * image[i];
      }
    }
    float[] off = new float[on.length];
    for (int i = 0; i < on.length; i++) {
      off[i] = Math.max(0, -on[i]);
      on[i] = Math.max(0, on[i]);
    }
    return Scanlines.joined(List.of(pool.apply(on), pool.apply(off)));
  }
}
