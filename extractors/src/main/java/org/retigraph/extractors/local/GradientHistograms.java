package org.retigraph.extractors.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.ImageFilter;

/**
 * The first step of a SIFT descriptor, at every sample and along the frame's own axes: the gradient
 * of the blurred image, whose length is shared among the bins of the nearest directions.
 */
public final class GradientHistograms implements LocalMeasure {
  /** In samples: the scale at which SIFT begins. */
  private static final double SIGMA = 1.6;

  /** The directions of a histogram. */
  public interface Bins {
    List<Feature.Direction> directions();

    /** Adds the length of a gradient, which is not zero, to the histogram. */
    void add(double x, double y, double t, float[] histogram);
  }

  private final FrameSize size;
  private final Bins bins;
  private final ImageFilter blur;

  /** Frames on each side of the one that is described: 1 if any bin looks along time. */
  private final int reach;

  public GradientHistograms(FrameSize size, Bins bins) {
    this.size = size;
    this.bins = bins;
    blur = ImageFilter.gaussian(size, SIGMA);
    reach = bins.directions().stream().anyMatch(direction -> direction.t() != 0) ? 1 : 0;
  }

  @Override
  public List<Feature> maps() {
    List<Feature.Direction> directions = bins.directions();
    return IntStream.range(0, directions.size())
        .mapToObj(
            bin ->
                Feature.named("bin" + bin)
                    .withLag(reach)
                    .withChannel("gradient")
                    .withDirection(directions.get(bin)))
        .toList();
  }

  @Override
  public int window() {
    return 2 * reach + 1;
  }

  @Override
  public long bytes() {
    return (long) Float.BYTES * size.pixels() * (window() + bins.directions().size());
  }

  @Override
  public Pass open() {
    List<float[][]> recent = new ArrayList<>();
    float[][][] maps = new float[bins.directions().size()][size.height()][size.width()];
    return image -> {
      float[][] blurred = recent.size() == window() ? recent.remove(0) : blur.newResult();
      blur.apply(image, blurred);
      recent.add(blurred);
      if (recent.size() < window()) {
        return List.of();
      }
      fill(recent.get(0), recent.get(reach), blurred, maps);
      return List.of(maps);
    };
  }

  /** Central differences, for a sample or a frame. Beyond a border the last sample is repeated. */
  private void fill(float[][] before, float[][] now, float[][] after, float[][][] maps) {
    float[] histogram = new float[maps.length];
    int last = size.width() - 1;
    for (int y = 0; y < now.length; y++) {
      float[] above = now[Math.max(0, y - 1)];
      float[] below = now[Math.min(now.length - 1, y + 1)];
      for (int x = 0; x <= last; x++) {
        double alongX = (now[y][Math.min(last, x + 1)] - now[y][Math.max(0, x - 1)]) / 2.0;
        double alongY = (below[x] - above[x]) / 2.0;
        double alongT = (after[y][x] - before[y][x]) / 2.0;
        Arrays.fill(histogram, 0);
        if (alongX != 0 || alongY != 0 || alongT != 0) {
          bins.add(alongX, alongY, alongT, histogram);
        }
        for (int bin = 0; bin < maps.length; bin++) {
          maps[bin][y][x] = histogram[bin];
        }
      }
    }
  }
}
