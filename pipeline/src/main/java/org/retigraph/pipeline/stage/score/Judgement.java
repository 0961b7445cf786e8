package org.retigraph.pipeline.stage.score;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;

/**
 * A verdict on a model, and how sure it is.
 *
 * @param pValue the one-sided p-value against the hardest to beat of chance and the controls
 */
public record Judgement(Verdict verdict, double pValue) {
  static final Judgement UNDECIDABLE = new Judgement(Verdict.UNDECIDABLE, Double.NaN);

  /** A bootstrap over fewer stretches than this says nothing. */
  static final double LEAST_EVENTS = 5;

  private static final double FALSE_DISCOVERY_RATE = 0.05;

  /** A model wins if its interval clears chance, and each paired interval clears 0. */
  public static Judgement of(Score model, Collection<Score> controls) {
    if (!(model.events() >= LEAST_EVENTS)) {
      return UNDECIDABLE;
    }
    List<Estimate> leads =
        Stream.concat(
                Stream.of(model.headline().minus(model.chance())),
                controls.stream().map(control -> model.headline().minus(control.headline())))
            .toList();
    double pValue =
        leads.stream()
            .mapToDouble(
                lead -> studentTail(lead.value() / lead.standardError(), (int) model.events() - 1))
            .max()
            .orElseThrow();
    return new Judgement(
        leads.stream().allMatch(lead -> lead.interval().low() > 0)
            ? Verdict.BEATS_CONTROLS
            : Verdict.NO_BETTER,
        pValue);
  }

  /** One model's judgements on many targets, allowing for their number (Benjamini and Hochberg). */
  static List<Judgement> benjaminiHochberg(List<Judgement> each) {
    double[] pValues =
        each.stream()
            .filter(one -> one.verdict != Verdict.UNDECIDABLE)
            .mapToDouble(Judgement::pValue)
            .sorted()
            .toArray();
    double allowed =
        IntStream.range(0, pValues.length)
            .filter(k -> pValues[k] <= FALSE_DISCOVERY_RATE * (k + 1) / pValues.length)
            .mapToDouble(k -> pValues[k])
            .max()
            .orElse(-1);
    return each.stream()
        .map(
            one ->
                pValues.length > 1 && one.verdict == Verdict.BEATS_CONTROLS && one.pValue > allowed
                    ? new Judgement(Verdict.NO_BETTER, one.pValue)
                    : one)
        .toList();
  }

  private static double studentTail(double t, int degrees) {
    return Double.isNaN(t) ? 0.5 : new TDistribution(degrees).cumulativeProbability(-t);
  }
}
