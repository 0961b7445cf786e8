package org.retigraph.extractors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ImageFilterTest {
  @Property(seed = "1")
  void areaMeanEqualsEnlargingThenAveraging(
      @ForAll @IntRange(min = 1, max = 17) int width,
      @ForAll @IntRange(min = 1, max = 17) int height,
      @ForAll @IntRange(min = 1, max = 9) int longest) {
    FrameSize from = new FrameSize(width, height);
    FrameSize to = from.boundedBy(longest);
    Frame frame = TestMovies.blobs(from, 1, width).get(0);
    double[] slow = new double[to.pixels()];
    for (int y = 0; y < height * to.height(); y++) {
      for (int x = 0; x < width * to.width(); x++) {
        slow[y / height * to.width() + x / width] +=
            frame.at(y / to.height(), x / to.width()) / from.pixels();
      }
    }
    float[] fast = ImageFilter.areaMean(from, to).apply(frame.pixels());
    for (int i = 0; i < slow.length; i++) {
      assertThat((double) fast[i]).isCloseTo(slow[i], within(1e-3));
    }
  }

  @Test
  void gaussianEqualsTheWeightedMeanOfThePixelsInReach() {
    FrameSize size = new FrameSize(14, 9);
    Frame frame = TestMovies.blobs(size, 1, 0).get(0);
    float[] fast = ImageFilter.gaussian(size, 1.3).apply(frame.pixels());
    for (int i = 0; i < fast.length; i++) {
      double sum = 0;
      double total = 0;
      for (int j = 0; j < fast.length; j++) {
        int dx = i % 14 - j % 14;
        int dy = i / 14 - j / 14;
        double weight =
            Math.max(Math.abs(dx), Math.abs(dy)) > 4
                ? 0
                : Math.exp(-(dx * dx + dy * dy) / (2 * 1.3 * 1.3));
        sum += weight * frame.pixels()[j];
        total += weight;
      }
      assertThat((double) fast[i]).isCloseTo(sum / total, within(1e-3));
    }
  }
}
