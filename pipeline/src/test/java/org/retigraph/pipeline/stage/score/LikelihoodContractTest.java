package org.retigraph.pipeline.stage.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.stage.group.Output;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.group.SpikeRaster;

/** What the scorer relies on, for each kind of response. */
class LikelihoodContractTest {
  private static final int FRAMES = 1500;
  private static final DMatrixRMaj DRIVE = Recordings.smoothNoise(FRAMES, 3, 3, 0);
  private static final int[] ALL = Rows.all(FRAMES);

  static Stream<Response> responses() {
    SpikeRaster spikes = SpikeRaster.of(Recordings.driven(DRIVE, 3, 6, 1));
    return Stream.of(spikes.anyOf(1), spikes.weighted(new double[] {1, 1, 1}), spikes.rates(1));
  }

  private static Likelihood likelihood(Response response) {
    return Likelihood.of(response, Recordings.blocks(FRAMES));
  }

  /** The mean of many other trials, as a model would give it. */
  private static double[] truth(Response response) {
    Output many = response.in(SpikeRaster.of(Recordings.driven(DRIVE, 3, 200, 2))).output(0);
    return likelihood(response)
        .predictions(
            Arrays.stream(ALL).mapToDouble(many::value).toArray(), response.output(0), ALL);
  }

  private static double[] constant(Response response) {
    double value = likelihood(response).constant(response.output(0).mean(ALL));
    return Arrays.stream(ALL).mapToDouble(frame -> value).toArray();
  }

  private static List<HeldOut> heldOut(Response response, double[] predictions) {
    Output output = response.output(0);
    return List.of(
        new HeldOut(
            ScoreTest.set(0, ALL, Recordings.bootstrap(FRAMES)),
            output,
            output.mean(ALL),
            predictions));
  }

  private static Score score(Response response, double[] predictions) {
    return likelihood(response)
        .tally(heldOut(response, predictions), Recordings.bootstrap(FRAMES))
        .score();
  }

  @ParameterizedTest
  @MethodSource("responses")
  void theConstantScoresChanceAndTheTruthBeatsIt(Response response) {
    Score constant = score(response, constant(response));
    Score truth = score(response, truth(response));

    assertThat(constant.headline().value()).isCloseTo(constant.chance(), within(1e-9));
    assertThat(Judgement.of(truth, Map.of("constant", constant), Optional.empty()).verdict())
        .isEqualTo(Verdict.BEATS_CONTROLS);
    assertThat(truth.measures()).isEqualTo(constant.measures()).doesNotHaveDuplicates();
    assertThat(truth.draws()).singleElement().extracting(Score.Draw::frames).isEqualTo(FRAMES);
  }

  @ParameterizedTest
  @MethodSource("responses")
  void theLossIsLowerForTheTruth(Response response) {
    Output output = response.output(0);
    double mean = output.mean(ALL);
    Likelihood likelihood = likelihood(response);
    ToDoubleFunction<double[]> loss =
        predictions ->
            Arrays.stream(ALL)
                .mapToDouble(t -> likelihood.loss(output, t, predictions[t], mean))
                .sum();

    assertThat(loss.applyAsDouble(truth(response)))
        .isLessThan(loss.applyAsDouble(constant(response)));
  }

  @ParameterizedTest
  @MethodSource("responses")
  void theCeilingIgnoresThePredictionAndIsNearTheTruthsScore(Response response) {
    ToDoubleFunction<double[]> ceiling =
        predictions ->
            likelihood(response)
                .ceiling(heldOut(response, predictions), Recordings.bootstrap(FRAMES))
                .score()
                .headline()
                .value();
    Score truth = score(response, truth(response));

    double value = ceiling.applyAsDouble(constant(response));

    assertThat(value).isEqualTo(ceiling.applyAsDouble(truth(response)));
    assertThat((value - truth.chance()) / (truth.headline().value() - truth.chance()))
        .isBetween(0.6, 1.1);
  }
}
