package org.retigraph.model.rate.fit;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.input.Batch;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.network.AnchorGraph;
import org.retigraph.model.rate.network.Core;
import org.retigraph.model.rate.network.Head;
import org.retigraph.model.rate.network.Network;
import org.retigraph.model.rate.network.Softplus;

/** A head at its starting weights, with the rules by which it learns. */
record HeadStart(String description, Head head, List<Rule> rules) {
  private static final double STEP = 0.02;

  /** Ridges that hold the anchors' places, and the logarithms of their rates, near their start. */
  private static final double PLACE_RIDGE = 1;

  private static final double RATE_RIDGE = 0.5;

  /** The same for the ramp, whose work the anchors could do within the training stimuli. */
  private static final double RAMP_RIDGE = 10;

  /** How fast the logarithm of the rate rises along the first coordinate at the start. */
  static final double STEEPNESS = 1.3;

  /** Anchors in a row span this range of the first coordinate, and stray this far in the others. */
  private static final double LOWEST = -1.5;

  private static final double HIGHEST = 2.5;
  private static final double SCATTER = 0.35;

  /** Frames from which the rates of scattered anchors are estimated. */
  private static final int SAMPLE = 16_384;

  /** The head of a kind of model, for a core whose first row alone means anything yet. */
  static HeadStart of(Kind kind, TrainingFrames frames, HeadSize size, SplittableRandom random) {
    return of(
        kind,
        IntStream.range(0, frames.cells()).mapToDouble(frames::meanRate).toArray(),
        size,
        random);
  }

  /** The same for cells with these mean rates. */
  static HeadStart of(Kind kind, double[] means, HeadSize size, SplittableRandom random) {
    return kind == Kind.ANCHOR ? alongFirstRow(means, size, random) : softplus(means);
  }

  /** Starts each cell a little under its mean rate, at the foot of the softplus. */
  private static HeadStart softplus(double[] means) {
    float[][] shape = new float[means.length][];
    Arrays.setAll(shape, cell -> new float[] {-2.2f, (float) Math.log(means[cell]) + 2});
    Softplus head = new Softplus(shape);
    return new HeadStart("a softplus", head, List.of(Rule.of(head.shape(), STEP, Penalty.NONE)));
  }

  /** Anchors in a row, whose rates rise as an exponential's and give about the mean rate. */
  private static HeadStart alongFirstRow(double[] means, HeadSize size, SplittableRandom random) {
    int count = size.anchors();
    float[][] places = Gaussian.weights(means.length, count * size.rank(), SCATTER, random);
    float[][] logRates = new float[means.length][count];
    for (int cell = 0; cell < places.length; cell++) {
      double logMean = Math.log(means[cell]);
      for (int a = 0; a < count; a++) {
        double along = LOWEST + (HIGHEST - LOWEST) * a / (count - 1);
        places[cell][a * size.rank()] = (float) along;
        logRates[cell][a] = (float) (logMean + STEEPNESS * along - 0.5);
      }
    }
    return graph(places, logRates);
  }

  /**
   * Anchors where the core puts some frames, half of them drawn by their spikes. Each starts at the
   * mean rate of the frames near it. This suits a core whose rows all mean something already.
   */
  static HeadStart atFrames(
      Core core, float[][] series, TrainingFrames frames, int count, SplittableRandom random) {
    int[] sample = Rows.thinned(frames.positions(), SAMPLE);
    int rank = core.rank();
    float[][][] points = new float[frames.cells()][sample.length][rank];
    int first = 0;
    for (Batch batch : Batch.inOrder(sample)) {
      float[][][] coordinates = core.forward(series, batch);
      for (int cell = 0; cell < points.length; cell++) {
        for (int i = 0; i < batch.size() * rank; i++) {
          points[cell][first + i / rank][i % rank] = coordinates[cell][i % rank][i / rank];
        }
      }
      first += batch.size();
    }
    float[][] places = new float[points.length][count * rank];
    float[][] logRates = new float[points.length][count];
    for (int cell = 0; cell < points.length; cell++) {
      float[] counts = frames.responses().counts()[cell];
      double[] spikes = Arrays.stream(sample).mapToDouble(at -> counts[at]).toArray();
      for (int a = 0; a < count; a++) {
        int frame = a % 2 == 0 ? draw(spikes, random) : random.nextInt(sample.length);
        float[] place = points[cell][frame];
        System.arraycopy(place, 0, places[cell], a * rank, rank);
        logRates[cell][a] = (float) Math.log(rateNear(place, points[cell], frames, cell, sample));
      }
    }
    return graph(places, logRates);
  }

  private static int draw(double[] weights, SplittableRandom random) {
    double left = random.nextDouble() * Arrays.stream(weights).sum();
    int index = 0;
    while (index < weights.length - 1 && left >= weights[index]) {
      left -= weights[index++];
    }
    return index;
  }

  private static double rateNear(
      float[] place, float[][] points, TrainingFrames frames, int cell, int[] sample) {
    // A prior of one spike at the mean rate keeps a lonely anchor near that rate.
    double spikes = 1;
    double trials = 1 / frames.meanRate(cell);
    for (int i = 0; i < sample.length; i++) {
      double square = 0;
      for (int r = 0; r < place.length; r++) {
        square += (points[i][r] - place[r]) * (points[i][r] - place[r]);
      }
      double weight = Math.exp(-square);
      spikes += weight * frames.responses().counts()[cell][sample[i]];
      trials += weight * frames.responses().trials()[cell][sample[i]];
    }
    return spikes / trials;
  }

  /** Takes the rates at the anchors, and leaves the votes what the ramp does not give of them. */
  private static HeadStart graph(float[][] places, float[][] logRates) {
    int count = logRates[0].length;
    float[][] ramps = new float[places.length][places[0].length / count + 1];
    AnchorGraph graph = new AnchorGraph(places, logRates, ramps);
    for (int cell = 0; cell < places.length; cell++) {
      ramps[cell][0] = 1;
      for (int a = 0; a < count; a++) {
        logRates[cell][a] -= (float) Math.log(graph.heightAt(cell, a));
      }
    }
    return new HeadStart(
        logRates[0].length + " anchors",
        graph,
        List.of(
            Rule.of(graph.ramps(), STEP, Penalty.towardsPresent(graph.ramps(), RAMP_RIDGE)),
            Rule.of(graph.places(), STEP, Penalty.towardsPresent(graph.places(), PLACE_RIDGE)),
            Rule.of(graph.logRates(), STEP, Penalty.towardsPresent(graph.logRates(), RATE_RIDGE))));
  }

  /** Joins it to a core that learns by the given rules. */
  Candidate on(Core core, String shape, List<Rule> coreRules, int run) {
    return new Candidate(
        shape + ", B of rank " + core.rank() + ", " + description,
        new Network(core, head),
        Stream.concat(coreRules.stream(), rules.stream()).toList(),
        run);
  }
}
