package org.retigraph.extractors.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.retigraph.extractors.Feature;
import org.retigraph.extractors.TestVectors;

/** What the directions of every histogram promise. */
public abstract class BinsContract {
  protected abstract GradientHistograms.Bins bins();

  /** Within 3 degrees: the compass shares by angle, and not by chord. */
  @Test
  void sharesAddUpToTheGradientsLengthAndPointItsWay() {
    SplittableRandom random = new SplittableRandom(1);
    List<Feature.Direction> directions = bins().directions();
    boolean flat = directions.stream().allMatch(direction -> direction.t() == 0);
    for (int trial = 0; trial < 500; trial++) {
      // Small whole numbers also meet the axes and the edges between bins.
      float[] gradient = {
        random.nextInt(-3, 4), random.nextInt(-3, 4), flat ? 0 : random.nextInt(-3, 4)
      };
      double length = Math.hypot(Math.hypot(gradient[0], gradient[1]), gradient[2]);
      if (length == 0) {
        continue;
      }
      float[] histogram = new float[directions.size()];
      bins().add(gradient[0], gradient[1], gradient[2], histogram);
      float[] rebuilt = new float[3];
      double total = 0;
      for (int bin = 0; bin < histogram.length; bin++) {
        assertThat(histogram[bin]).isNotNegative();
        total += histogram[bin];
        rebuilt[0] += (float) (histogram[bin] * directions.get(bin).x());
        rebuilt[1] += (float) (histogram[bin] * directions.get(bin).y());
        rebuilt[2] += (float) (histogram[bin] * directions.get(bin).t());
      }
      assertThat(total).isCloseTo(length, within(1e-5));
      assertThat(TestVectors.cosine(rebuilt, gradient)).isGreaterThan(Math.cos(Math.toRadians(3)));
    }
  }
}
