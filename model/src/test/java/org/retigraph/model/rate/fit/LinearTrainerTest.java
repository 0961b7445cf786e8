package org.retigraph.model.rate.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.DataException;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.model.linalg.FloatLoops;
import org.retigraph.model.rate.FeatureLayout;
import org.retigraph.model.rate.RateExamples;
import org.retigraph.model.rate.RateModel;
import org.retigraph.model.rate.RateTrainerContract;
import org.retigraph.model.rate.Recording;
import org.retigraph.model.tuning.Splitter;

class LinearTrainerTest extends RateTrainerContract<RateSettings> {
  private final SplittableRandom random = new SplittableRandom(3);

  @Override
  protected LinearProvider provider() {
    return new LinearProvider();
  }

  @Override
  protected RateSettings brief() {
    return RateSettings.DEFAULT;
  }

  private static RateExamples stills(Recording shown) {
    int[] rows = shown.trainingRows();
    return new RateExamples(
        shown.stimuli(),
        shown.layout(),
        OptionalDouble.of(0),
        rows,
        shown,
        new double[rows.length],
        Splitter.stratified(1));
  }

  /** Each of five hidden causes shows in 80 noisy features, and drives some cells weakly. */
  @Test
  void learnsWeakCellsFromFewerImagesThanFeatures() {
    float[][] causes = Recording.noise(400, 5, random);
    float[][] images = Recording.noise(400, 400, random);
    for (int i = 0; i < images.length; i++) {
      for (int feature = 0; feature < images[i].length; feature++) {
        images[i][feature] += causes[i][feature % 5];
      }
    }
    double[][] rates = new double[20][];
    Arrays.setAll(
        rates,
        c -> Arrays.stream(causes).mapToDouble(cause -> Math.exp(0.3 * cause[c % 5])).toArray());
    Recording shown = Recording.of(images, FeatureLayout.none(400), random, rates);
    RateModel model = train(stills(shown));
    assertThat(
            IntStream.range(0, 20)
                .mapToDouble(c -> shown.correlation(model, c))
                .average()
                .orElseThrow())
        .isGreaterThan(0.85);
  }

  @Test
  void ratesStayPositiveFarOutsideTheTrainingRange() {
    Recording recording = Recording.checkerboard(2, 2000);
    RateModel model = train(recording.examples());
    for (float[] frame : recording.movie()) {
      FloatLoops.scale(frame, 1e6f);
    }
    for (float[] rates : model.rates(recording.stimuli(), recording.testRows())) {
      assertThat(IntStream.range(0, rates.length).mapToDouble(i -> rates[i]).boxed())
          .allMatch(rate -> rate > 0 && Double.isFinite(rate));
    }
  }

  @ParameterizedTest
  @CsvSource({"2049,300", "2000,3000"})
  void refusesALargeProblemBeforeReadingIt(int rows, int features) {
    Vectors unread =
        Vectors.view(
            rows,
            features,
            wanted -> {
              throw new AssertionError("the features were read");
            });
    Recording recording =
        Recording.of(new float[rows][], FeatureLayout.none(features), random, new double[rows]);
    assertThatThrownBy(() -> train(recording.examples(List.of(unread), Rows.all(rows))))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll(features + " features at 7 lags", "--model glm");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.5, 1.5})
  void theLinkKeepsTheMeanAndTheSlopeOfTheLinearPrediction(double spread) {
    double[] drives =
        DoubleStream.generate(() -> spread * random.nextGaussian(0.3, 1)).limit(500).toArray();
    double[] trials = random.ints(500, 0, 3).asDoubleStream().toArray();
    Link link = Link.matching(drives, trials);
    double total = Arrays.stream(trials).sum();
    double centre = Dense.dot(drives, trials) / total;
    double mean = 0;
    double covariance = 0;
    double variance = 0;
    for (int i = 0; i < drives.length; i++) {
      mean += trials[i] * link.factorOf(drives[i]) / total;
      covariance += trials[i] * link.factorOf(drives[i]) * (drives[i] - centre);
      variance += trials[i] * Math.pow(drives[i] - centre, 2);
    }
    assertThat(mean).isCloseTo(1, withinPercentage(0.2));
    assertThat(covariance / variance).isCloseTo(1, withinPercentage(0.2));
  }
}
