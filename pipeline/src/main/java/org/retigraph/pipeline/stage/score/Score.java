package org.retigraph.pipeline.stage.score;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How well pooled held-out predictions fit a response. Its {@link Likelihood} chooses the measures.
 *
 * @param measure that of the headline, by which models are compared
 * @param others the further measures; one that has no interval has NaN for its ends
 * @param events the separate stretches of time, in effect, on which the headline rests
 * @param withinStretches the covariance of the prediction and the response within each stretch of
 *     time, added up. What changes only slowly, as a drift does, has no part in it.
 * @param draws the test sets, or the folds, that have frames, each on its own
 */
public record Score(
    Measure measure,
    Estimate headline,
    Map<Measure, Interval> others,
    double events,
    Optional<Estimate> withinStretches,
    List<Draw> draws) {

  /** Some measures of a part of the held-out frames, which one fold's model predicted. */
  public record Draw(int number, int fold, int frames, Map<Measure, Double> values) {}

  public Score {
    others = Collections.unmodifiableMap(new TreeMap<>(others));
    draws = List.copyOf(draws);
  }

  /** The headline of a prediction that knows nothing. */
  public double chance() {
    return measure.chance();
  }

  /** The headline's, and then the others. */
  public List<Measure> measures() {
    return Stream.concat(Stream.of(measure), others.keySet().stream()).toList();
  }

  /** NaN if it lacks that measure. */
  public Interval interval(Measure wanted) {
    return wanted == measure ? headline.interval() : others.getOrDefault(wanted, Interval.NONE);
  }

  /** NaN if it lacks that measure. */
  public double value(Measure wanted) {
    return wanted == measure ? headline.value() : interval(wanted).value();
  }
}
