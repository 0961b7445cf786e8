package org.retigraph.pipeline.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.model.data.Parallel;
import org.retigraph.model.data.Rows;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.transform.TransformChain;
import org.retigraph.pipeline.stage.extract.FeatureMatrix;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.Target;
import org.retigraph.pipeline.stage.split.CrossValidation;
import org.retigraph.pipeline.stage.split.Fold;

/**
 * Measures the {@link Smoothness} of a recording's responses on any features' {@link
 * NeighbourGraph}. All features get the same frames and the same shifts.
 */
public final class SmoothnessTask {
  /** A response that has nothing to do with the features beats them all one time in 20. */
  public static final int SHIFTS = 19;

  /**
   * Of a long recording, about this many frames are scored, and each finds its neighbours among as
   * many. That bounds the work, and leaves a correlation uncertain by about 0.013.
   */
  private static final int MOST_FRAMES = 6000;

  private final List<Fold> folds = new ArrayList<>();
  private final Map<String, Supplier<Output>> responses = new LinkedHashMap<>();

  /** By shift and frame, the frame whose response it gets. Shift 0 moves nothing. */
  private final int[][] donors;

  /**
   * The smoothness on one feature set's graph.
   *
   * @param mean over the targets that vary
   * @param byTarget where firing rates are the target, each cell counts as one
   */
  public record Result(Smoothness mean, Map<String, Smoothness> byTarget) {}

  /** Takes folds that all the targets share. */
  public SmoothnessTask(List<Target> targets, List<Fold> whole, CrossValidation design) {
    int scored =
        whole.stream().flatMap(fold -> fold.tests().stream()).mapToInt(test -> test.length).sum();
    for (Fold fold : whole) {
      SplittableRandom random = design.random("neighbours", folds.size());
      int[] test = fold.tests().stream().reduce(Rows::merged).orElseThrow();
      int share = (int) Math.ceil((double) MOST_FRAMES * test.length / scored);
      folds.add(Fold.of(sample(fold.train(), MOST_FRAMES, random), sample(test, share, random)));
    }
    targets.stream()
        .filter(target -> target.kind() != Target.Kind.COMPONENT)
        .forEach(target -> add(target.name(), target.responseGiven().apply(design.frames())));
    donors = donors(design);
  }

  private static int[] sample(int[] frames, int most, SplittableRandom random) {
    return Arrays.stream(Rows.sample(frames, Math.min(most, frames.length), random))
        .sorted()
        .toArray();
  }

  private void add(String name, Response response) {
    List<String> names = response.outputNames().isEmpty() ? List.of(name) : response.outputNames();
    for (int output : Rows.all(names.size())) {
      responses.put(names.get(output), () -> response.output(output));
    }
  }

  /**
   * A shift wraps round, and keeps the response's own course in time. Images have no time, and are
   * often stored class by class, so they are shuffled.
   */
  private static int[][] donors(CrossValidation design) {
    int[] frames = Rows.merged(design.frames(), design.frameSet().testFrames());
    int least = Math.min(Math.max(design.gap(), frames.length / 10), frames.length / 2);
    int[][] donors = new int[1 + SHIFTS][frames[frames.length - 1] + 1];
    for (int shift = 0; shift <= SHIFTS; shift++) {
      SplittableRandom random = design.random("shift", shift);
      int offset = shift == 0 ? 0 : random.nextInt(least, frames.length - least + 1);
      int[] order =
          shift == 0 || design.frameSet().time().isPresent()
              ? frames
              : Rows.shuffled(frames, random);
      for (int i = 0; i < frames.length; i++) {
        donors[shift][frames[i]] = order[(i + offset) % frames.length];
      }
    }
    return donors;
  }

  /** Builds the graph of the transformed features, and measures every response on it. */
  public Result measure(FeatureMatrix features, TransformChain transforms, int threads) {
    List<NeighbourGraph> graphs =
        Parallel.map(
            folds,
            Parallel.affordable(threads, NeighbourGraph.BYTES),
            fold ->
                NeighbourGraph.of(
                    transforms
                        .fit(features.byStimulus(), fold.train(), features.units())
                        .apply(features.byStimulus()),
                    fold.tests().get(0),
                    fold.train()));
    List<String> names = List.copyOf(responses.keySet());
    List<double[]> each =
        Parallel.map(
            List.copyOf(responses.values()), threads, own -> correlations(own.get(), graphs));
    Map<String, Smoothness> byTarget = new LinkedHashMap<>();
    IntStream.range(0, names.size())
        .forEach(k -> byTarget.put(names.get(k), Smoothness.of(each.get(k))));
    double[] means = new double[donors.length];
    Arrays.setAll(
        means,
        shift ->
            each.stream()
                .mapToDouble(own -> own[shift])
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN));
    return new Result(Smoothness.of(means), byTarget);
  }

  /** By shift, over the scored frames of all folds in which the response was observed. */
  private double[] correlations(Output output, List<NeighbourGraph> graphs) {
    double[] response = IntStream.range(0, donors[0].length).mapToDouble(output::value).toArray();
    int[] frames = graphs.stream().flatMapToInt(graph -> Arrays.stream(graph.frames())).toArray();
    List<float[]> around =
        graphs.stream()
            .flatMap(
                graph -> graph.meansOverNeighbours(centred(response, graph.candidates())).stream())
            .toList();
    return IntStream.range(0, donors.length)
        .mapToDouble(
            shift -> {
              double[] own = Rows.pick(response, Rows.pick(donors[shift], frames));
              int[] observed =
                  IntStream.range(0, own.length).filter(i -> !Double.isNaN(own[i])).toArray();
              return Arrays.stream(observed).allMatch(i -> own[i] == own[observed[0]])
                  ? Double.NaN
                  : Dense.correlation(
                      Rows.pick(own, observed),
                      Arrays.stream(observed).mapToDouble(i -> around.get(i)[shift]).toArray());
            })
        .toArray();
  }

  /**
   * By frame and shift, the response less its mean over these frames, and 0 where it is missing. A
   * busy fold leaves a quiet mean behind, which would otherwise count against every extractor.
   */
  private float[][] centred(double[] response, int[] frames) {
    float[][] centred = new float[frames.length][donors.length];
    for (int shift = 0; shift < donors.length; shift++) {
      int[] donor = donors[shift];
      double sum = 0;
      int observed = 0;
      for (int frame : frames) {
        if (!Double.isNaN(response[donor[frame]])) {
          sum += response[donor[frame]];
          observed++;
        }
      }
      for (int i = 0; i < frames.length; i++) {
        double value = response[donor[frames[i]]];
        centred[i][shift] = Double.isNaN(value) ? 0 : (float) (value - sum / observed);
      }
    }
    return centred;
  }
}
