package org.retigraph.model.linalg;

import java.util.ArrayList;
import java.util.List;

/** Limited-memory BFGS with a weak Wolfe line search. It does not depend on the variables' unit. */
public final class Lbfgs {
  private static final int MEMORY = 10;
  private static final int MOST_TRIALS = 30;

  /** A differentiable function. */
  @FunctionalInterface
  public interface Objective {
    /** Returns the value at x and overwrites {@code gradient}. It must not keep or change x. */
    double evaluate(double[] x, double[] gradient);
  }

  /** Where a search ended, and after how many steps. */
  public record Result(double[] x, double value, int steps) {}

  private record Point(double[] x, double value, double[] gradient) {}

  private record Pair(double[] move, double[] change, double curvature) {}

  private Lbfgs() {}

  /**
   * Descends from {@code start}, which is left unchanged.
   *
   * @param tolerance stop when three steps in a row each gain less than this share of the value
   */
  public static Result minimise(
      Objective objective, double[] start, int mostSteps, double tolerance) {
    Point point = at(objective, start.clone());
    List<Pair> history = new ArrayList<>();
    int steps = 0;
    for (int slow = 0; steps < mostSteps && slow < 3; steps++) {
      Point next = search(objective, point, direction(point, history), tolerance);
      if (next.value() >= point.value()) {
        break;
      }
      slow = point.value() - next.value() < tolerance * Math.abs(point.value()) ? slow + 1 : 0;
      remember(history, point, next);
      point = next;
    }
    return new Result(point.x(), point.value(), steps);
  }

  private static Point at(Objective objective, double[] x) {
    double[] gradient = new double[x.length];
    return new Point(x, objective.evaluate(x, gradient), gradient);
  }

  private static void remember(List<Pair> history, Point from, Point to) {
    double[] move = to.x().clone();
    Dense.addScaled(move, -1, from.x());
    double[] change = to.gradient().clone();
    Dense.addScaled(change, -1, from.gradient());
    double curvature = Dense.dot(move, change);
    if (curvature > 0) {
      history.add(0, new Pair(move, change, curvature));
      if (history.size() > MEMORY) {
        history.remove(MEMORY);
      }
    }
  }

  /** The two-loop recursion; the history is newest first. */
  private static double[] direction(Point point, List<Pair> history) {
    double[] rest = point.gradient().clone();
    double[] alpha = new double[history.size()];
    for (int k = 0; k < alpha.length; k++) {
      Pair pair = history.get(k);
      alpha[k] = Dense.dot(pair.move(), rest) / pair.curvature();
      Dense.addScaled(rest, -alpha[k], pair.change());
    }
    double[] direction = new double[rest.length];
    Dense.addScaled(
        direction,
        history.isEmpty()
            ? -firstStep(point)
            : -history.get(0).curvature()
                / Dense.dot(history.get(0).change(), history.get(0).change()),
        rest);
    for (int k = alpha.length - 1; k >= 0; k--) {
      Pair pair = history.get(k);
      Dense.addScaled(
          direction,
          -alpha[k] - Dense.dot(pair.change(), direction) / pair.curvature(),
          pair.move());
    }
    return direction;
  }

  /** The step that would gain a hundredth of the value if the slope held. */
  private static double firstStep(Point point) {
    double slope = Dense.dot(point.gradient(), point.gradient());
    return slope > 0 ? 0.01 * Math.abs(point.value()) / slope : 0;
  }

  /** Returns {@code from} itself if no step descends. */
  private static Point search(
      Objective objective, Point from, double[] direction, double tolerance) {
    double slope = Dense.dot(from.gradient(), direction);
    Point best = from;
    double tooShort = 0;
    double tooLong = Double.POSITIVE_INFINITY;
    double step = 1;
    // Gains far below the tolerance may be the objective's rounding noise.
    double leastGain = Math.max(1e-14, 0.03 * tolerance) * Math.abs(from.value());
    for (int trial = 0;
        trial < MOST_TRIALS && step * slope < (trial == 0 ? 0 : -leastGain);
        trial++) {
      double[] x = from.x().clone();
      Dense.addScaled(x, step, direction);
      Point point = at(objective, x);
      if (point.value() <= from.value() + 1e-4 * step * slope) {
        best = point;
        if (Dense.dot(point.gradient(), direction) >= 0.9 * slope
            || (tooLong - step) * slope > -leastGain) {
          break;
        }
        tooShort = step;
      } else {
        tooLong = step;
      }
      step = Double.isInfinite(tooLong) ? 4 * step : tooShort + 0.25 * (tooLong - tooShort);
    }
    return best;
  }
}
