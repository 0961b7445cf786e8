package org.retigraph.extractors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Small seeded movies. */
public final class TestMovies {
  private TestMovies() {}

  /** Drifting blobs and noise, in whole grey levels. */
  public static List<Frame> blobs(FrameSize size, int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] phase = random.doubles(4, 0, 6).toArray();
    List<Frame> frames = new ArrayList<>();
    for (int t = 0; t < count; t++) {
      float[] pixels = new float[size.pixels()];
      for (int i = 0; i < pixels.length; i++) {
        int x = i % size.width();
        int y = i / size.width();
        double coarse =
            Math.sin(0.21 * x + 0.13 * t + phase[0]) * Math.sin(0.17 * y - 0.09 * t + phase[1]);
        double fine =
            Math.sin(0.4 * x + 0.25 * y + phase[2])
                * Math.sin(0.45 * y - 0.2 * x + 0.35 * t + phase[3]);
        pixels[i] = (float) Math.rint(128 + 65 * coarse + 50 * fine + random.nextDouble(-4, 4));
      }
      frames.add(new Frame(size.width(), size.height(), pixels));
    }
    return frames;
  }

  public static Frame uniform(FrameSize size, float grey) {
    float[] pixels = new float[size.pixels()];
    Arrays.fill(pixels, grey);
    return new Frame(size.width(), size.height(), pixels);
  }

  public static List<Frame> read(Movie movie) {
    try (FrameReader reader = movie.open()) {
      return Stream.generate(reader::next).limit(movie.frameCount()).toList();
    }
  }
}
