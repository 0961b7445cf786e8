package org.retigraph.pipeline.simulate;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import org.retigraph.extractors.Frame;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.FrameReader;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.Movie;

/**
 * A naturalistic movie. Overlapping discs with a power law of sizes give the edges and the 1/f
 * spectrum of natural images; the view drifts over them and jumps, as an eye does.
 */
public final class DeadLeaves implements Movie {
  static final FrameRate RATE = new FrameRate(60, 1);

  private static final int CANVAS = 1024;
  private static final int LEAVES = 60_000;
  private static final double SMALLEST_RADIUS = 3;
  private static final double LARGEST_RADIUS = 60;
  private static final double MEAN_FIXATION_FRAMES = 10;

  private final FrameSize size;
  private final int frameCount;
  private final long seed;
  private final float[] canvas = new float[CANVAS * CANVAS];

  public DeadLeaves(FrameSize size, int frameCount, long seed) {
    this.size = size;
    this.frameCount = frameCount;
    this.seed = seed;
    SplittableRandom random = new SplittableRandom(seed).split();
    Arrays.fill(canvas, 128);
    for (int leaf = 0; leaf < LEAVES; leaf++) {
      // The density of radii falls as 1 / r^3, which looks the same at every scale.
      double radius =
          1
              / Math.sqrt(
                  random.nextDouble(Math.pow(LARGEST_RADIUS, -2), Math.pow(SMALLEST_RADIUS, -2)));
      drop(
          random.nextInt(CANVAS),
          random.nextInt(CANVAS),
          radius,
          (float) random.nextDouble(20, 235));
    }
  }

  private void drop(int x, int y, double radius, float grey) {
    int reach = (int) radius + 1;
    for (int dy = -reach; dy <= reach; dy++) {
      for (int dx = -reach; dx <= reach; dx++) {
        // An edge two pixels wide stands for the blur of the optics.
        float cover =
            (float) Math.max(0, Math.min(1, 0.5 + (radius - Math.sqrt(dx * dx + dy * dy)) / 2));
        canvas[index(x + dx, y + dy)] += cover * (grey - canvas[index(x + dx, y + dy)]);
      }
    }
  }

  private static int index(int x, int y) {
    return Math.floorMod(y, CANVAS) * CANVAS + Math.floorMod(x, CANVAS);
  }

  @Override
  public FrameSize size() {
    return size;
  }

  @Override
  public int frameCount() {
    return frameCount;
  }

  @Override
  public Optional<FrameRate> rate() {
    return Optional.of(RATE);
  }

  @Override
  public FrameReader open() {
    SplittableRandom random = new SplittableRandom(seed);
    double[] place = new double[2];
    double[] velocity = new double[2];
    return () -> {
      boolean saccade = random.nextDouble() < 1 / MEAN_FIXATION_FRAMES;
      for (int axis = 0; axis < 2; axis++) {
        velocity[axis] = 0.9 * velocity[axis] + 0.3 * random.nextGaussian();
        place[axis] = saccade ? random.nextDouble(CANVAS) : place[axis] + velocity[axis];
      }
      return view(place[0], place[1]);
    };
  }

  private Frame view(double left, double top) {
    float right = (float) (left - Math.floor(left));
    float down = (float) (top - Math.floor(top));
    float[] pixels = new float[size.pixels()];
    for (int i = 0; i < pixels.length; i++) {
      int x = (int) Math.floor(left) + i % size.width();
      int y = (int) Math.floor(top) + i / size.width();
      float upper = (1 - right) * canvas[index(x, y)] + right * canvas[index(x + 1, y)];
      float lower = (1 - right) * canvas[index(x, y + 1)] + right * canvas[index(x + 1, y + 1)];
      pixels[i] = (1 - down) * upper + down * lower;
    }
    return new Frame(size.width(), size.height(), pixels);
  }
}
