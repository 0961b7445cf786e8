package org.retigraph.pipeline.stage.score;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.retigraph.pipeline.stage.split.FrameSet;
import org.retigraph.pipeline.stage.split.HeldOutBy;

/**
 * A verdict on a model, and how sure it is.
 *
 * <p>It is undecidable if the rarer class falls in fewer than five stretches of time, or four
 * held-out trials. Stretches that hold little of it count for little: their effective number is
 * {@code (sum m)^2 / sum(m^2)}, where m is the class's weight in each.
 *
 * @param pValue the one-sided p-value against the hardest to beat of chance and the controls
 */
public record Judgement(Verdict verdict, double pValue) {
  static final Judgement UNDECIDABLE = new Judgement(Verdict.UNDECIDABLE, Double.NaN);

  /** A lead that is printed as 0.000 is none. Rounding alone gives a smaller one, and steadily. */
  private static final double LEAST_LEAD = 0.0005;

  /** Four trials of a single flash are enough, and never hold quite equal shares of the spikes. */
  private static final double FEWEST_TRIALS = 3.5;

  /**
   * A model that fails against the clock gets a second test, which every drift would take. Its
   * interval is this much wider, so that chance passes it about one time in 500.
   */
  private static final double SECOND_CHANCE = 1.5;

  private static final double FALSE_DISCOVERY_RATE = 0.05;

  /**
   * A model wins if its interval clears chance, and its paired interval over each control but the
   * ceiling clears 0.
   *
   * @param controls by name, as {@link TargetResult#controls()}
   */
  public static Judgement of(
      Score model, Map<String, Score> controls, Optional<HeldOutBy> heldOut) {
    return of(
        model,
        controls.entrySet().stream()
            .filter(own -> !own.getKey().equals(TargetResult.CEILING))
            .map(
                own ->
                    own.getKey().equals(TargetResult.CLOCK)
                        ? overClock(model, own.getValue(), heldOut)
                        : lead(model, own.getValue())),
        heldOut);
  }

  /**
   * For a cell that was lost halfway, the clock knows the silence and can score above a good model.
   * So where time does tell something, it is enough that the model follows the response within the
   * stretches of time, which no clock can. Under a protocol that keeps nothing apart a model can do
   * so by heart, and has to beat the clock outright.
   */
  private static Estimate overClock(Score model, Score clock, Optional<HeldOutBy> heldOut) {
    Estimate outright = lead(model, clock);
    boolean outdone =
        heldOut.isPresent() && !clears(outright) && clears(clock.headline().minus(clock.chance()));
    return model
        .withinStretches()
        .filter(unused -> outdone)
        .map(own -> own.widened(SECOND_CHANCE))
        .orElse(outright);
  }

  private static Estimate lead(Score model, Score control) {
    return model.headline().minus(control.headline());
  }

  /** Whether a paired difference is above 0 by more than chance. */
  public static boolean clears(Estimate lead) {
    return lead.value() >= LEAST_LEAD && lead.interval().low() > 0;
  }

  private static Judgement of(
      Score model, Stream<Estimate> overControls, Optional<HeldOutBy> heldOut) {
    boolean byTrials = heldOut.equals(Optional.of(HeldOutBy.TRIALS));
    if (!(model.events() >= (byTrials ? FEWEST_TRIALS : FrameSet.FEWEST_STRETCHES))
        || heldOut.equals(Optional.of(HeldOutBy.NOTHING))) {
      return UNDECIDABLE;
    }
    List<Estimate> leads =
        Stream.concat(Stream.of(model.headline().minus(model.chance())), overControls).toList();
    double pValue =
        leads.stream()
            .mapToDouble(
                lead -> studentTail(lead.value() / lead.standardError(), (int) model.events() - 1))
            .max()
            .orElseThrow();
    Verdict success = byTrials ? Verdict.REPEATS_ONLY : Verdict.BEATS_CONTROLS;
    return new Judgement(
        leads.stream().allMatch(Judgement::clears) ? success : Verdict.NO_BETTER, pValue);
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
                pValues.length > 1 && one.verdict.predicts() && one.pValue > allowed
                    ? new Judgement(Verdict.NO_BETTER, one.pValue)
                    : one)
        .toList();
  }

  private static double studentTail(double t, int degrees) {
    return Double.isNaN(t) ? 0.5 : new TDistribution(degrees).cumulativeProbability(-t);
  }
}
