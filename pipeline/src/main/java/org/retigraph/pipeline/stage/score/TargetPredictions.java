package org.retigraph.pipeline.stage.score;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.model.trains.Rung;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.SplitTarget;
import org.retigraph.pipeline.stage.split.Timeline;
import org.retigraph.pipeline.stage.train.CombinationFits;

/**
 * One target's held-out predictions on one stimulus, by its models and by the controls, output by
 * output.
 */
final class TargetPredictions {

  /** These many outputs are enough to choose the clock's time scale. */
  private static final int CLOCK_OUTPUTS = 16;

  private final SplitTarget target;
  private final List<CombinationFits> fits;
  private final Likelihood likelihood;
  private final List<TestSet> sets;

  /** By fold, for those that score the stimulus. */
  private final Map<Integer, Clock> clocks = new HashMap<>();

  private final boolean timed;

  /** Takes the target's combinations of features and model. */
  TargetPredictions(List<CombinationFits> fits, Bootstrap bootstrap, int threads) {
    this.fits = fits;
    target = fits.get(0).combination().target();
    CrossValidation design = fits.get(0).combination().crossValidation();
    likelihood = Likelihood.of(target.whole(), design);
    sets = TestSet.of(target.folds(), bootstrap);
    // Images have no time. Where repeats are held out, the time within a trial stands for the
    // stimulus itself, and is no control.
    Optional<Timeline> time =
        design.frameSet().time().filter(unused -> bootstrap.stimulus().repeatFolds() == 1);
    timed = time.isPresent();
    time.ifPresent(timeline -> tuneClocks(timeline, design, threads));
  }

  private void tuneClocks(Timeline timeline, CrossValidation design, int threads) {
    List<Integer> folds =
        sets.stream().filter(set -> set.frames().length > 0).map(TestSet::fold).distinct().toList();
    List<List<Output>> some =
        Arrays.stream(Rows.thinned(Rows.all(target.whole().outputs()), CLOCK_OUTPUTS))
            .mapToObj(output -> byFold(target.responses(), output, new HashMap<>()))
            .toList();
    List<Clock> tuned =
        Parallel.map(
            folds,
            threads,
            fold ->
                Clock.tuned(
                    likelihood,
                    timeline,
                    design,
                    train(fold),
                    some.stream().map(own -> own.get(fold)).toList()));
    IntStream.range(0, folds.size()).forEach(k -> clocks.put(folds.get(k), tuned.get(k)));
  }

  /**
   * One output's test sets under each model and each control. After the models come those of the
   * {@link Ladder}.
   */
  Contenders<List<HeldOut>> of(int output) {
    Map<Response, Output> known = new HashMap<>();
    List<Output> trained = byFold(target.responses(), output, known);
    List<Output> scored = byFold(target.scored(), output, known);
    double[] means = new double[trained.size()];
    Arrays.setAll(means, fold -> trained.get(fold).mean(train(fold)));
    Function<Function<TestSet, double[]>, List<HeldOut>> beside =
        predict ->
            sets.stream()
                .map(
                    set ->
                        new HeldOut(
                            set,
                            scored.get(set.fold()),
                            means[set.fold()],
                            set.frames().length == 0 ? new double[0] : predict.apply(set)))
                .toList();

    Map<String, List<HeldOut>> controls = new LinkedHashMap<>();
    if (timed) {
      controls.put(TargetResult.CLOCK, beside.apply(set -> clock(set, trained.get(set.fold()))));
    }
    controls.put(likelihood.constantName(), beside.apply(set -> constant(set, means[set.fold()])));
    List<List<HeldOut>> byFrame =
        fits.stream().map(fit -> beside.apply(set -> model(set, fit, output))).toList();
    return new Contenders<>(
        new Ladder(fits)
            .contenders().stream()
                .map(
                    own ->
                        byFrame.get(own.model()).stream()
                            .map(set -> withGains(set, fits.get(own.model()), own.rung(), output))
                            .toList())
                .toList(),
        controls);
  }

  private static HeldOut withGains(HeldOut own, CombinationFits fit, Rung rung, int output) {
    TestSet set = own.set();
    double[] gains = fit.folds().get(set.fold()).gain(rung, set.inFold(), output);
    return gains.length == 0
        ? own
        : new HeldOut(
            set, own.output(), own.mean(), own.predictions(), Rows.pick(gains, set.positions()));
  }

  private double[] clock(TestSet set, Output trained) {
    return Objects.requireNonNull(clocks.get(set.fold()))
        .predict(trained, train(set.fold()), set.frames());
  }

  private double[] constant(TestSet set, double mean) {
    double[] predictions = new double[set.frames().length];
    Arrays.fill(predictions, likelihood.constant(mean));
    return predictions;
  }

  private static double[] model(TestSet set, CombinationFits fit, int output) {
    return Rows.pick(
        fit.folds().get(set.fold()).predictions().of(set.inFold(), output), set.positions());
  }

  /** One output in each fold's view of the response. Folds with the same view share it. */
  private static List<Output> byFold(
      List<Response> views, int output, Map<Response, Output> known) {
    return views.stream()
        .map(view -> known.computeIfAbsent(view, own -> own.output(output)))
        .toList();
  }

  private int[] train(int fold) {
    return target.folds().get(fold).train();
  }
}
