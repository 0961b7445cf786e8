package org.retigraph.model.rate.atlas;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A cell's rates, in spikes a frame, as its model predicts them under a lab's usual stimuli. Each
 * is empty if the movie that the model learned from could not show it.
 *
 * @param contrast the amplitude of all three, in standard deviations of the movie
 */
public record Answers(
    double contrast, Optional<Spots> spots, Optional<Gratings> gratings, Optional<Chirp> chirp) {
  /**
   * Spots on the cell's centre, or bars if the movie is of bars. They follow a grey screen.
   *
   * @param bright false if they are dark
   * @param frames how long each is shown; the rates are the means over that time
   * @param diameters in the movie's pixels
   */
  public record Spots(boolean bright, int frames, float[] diameters, float[] rates) {
    public Spots {
      requirePairs(diameters, rates);
    }
  }

  /**
   * The drifting sine grating that excites the cell most, in each direction.
   *
   * @param period in the movie's pixels
   * @param cycle the frames in which it drifts by one period
   * @param directions in degrees from rightwards towards downwards
   */
  public record Gratings(double period, int cycle, float[] directions, float[] rates) {
    /** Under this index, the direction of the vector sum is mostly noise. */
    private static final double LEAST_INDEX = 0.15;

    public Gratings {
      requirePairs(directions, rates);
    }

    /** The length of the rates' vector sum over their plain sum. */
    public double directionIndex() {
      return Math.hypot(sum(Math::cos), sum(Math::sin))
          / Math.max(Double.MIN_NORMAL, sum(angle -> 1));
    }

    /** That of the vector sum, from 0 up to 360; empty if the cell hardly has one. */
    public Optional<Double> preferredDirection() {
      return Optional.of((Math.toDegrees(Math.atan2(sum(Math::sin), sum(Math::cos))) + 360) % 360)
          .filter(unused -> directionIndex() >= LEAST_INDEX);
    }

    private double sum(DoubleUnaryOperator weight) {
      return IntStream.range(0, rates.length)
          .mapToDouble(k -> rates[k] * weight.applyAsDouble(Math.toRadians(directions[k])))
          .sum();
    }
  }

  /**
   * A full field that steps up and down, and then flickers ever faster and ever more strongly.
   *
   * @param levels by frame, from -1 to 1
   */
  public record Chirp(float[] levels, float[] rates) {
    public Chirp {
      requirePairs(levels, rates);
    }
  }

  private static void requirePairs(float[] stimuli, float[] rates) {
    if (stimuli.length != rates.length || rates.length == 0) {
      throw new IllegalArgumentException("each stimulus must have one rate");
    }
  }
}
