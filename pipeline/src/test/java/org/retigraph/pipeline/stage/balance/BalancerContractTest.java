package org.retigraph.pipeline.stage.balance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.model.data.ClassWeights;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Related;

/** What every balancer must do. */
class BalancerContractTest {
  private static final int[] FRAMES = IntStream.range(0, 200).map(i -> 3 * i).toArray();

  static Stream<Balancer> balancers() {
    return ServiceLoader.load(Balancer.class).stream().map(ServiceLoader.Provider::get);
  }

  /** One frame in ten fires. The related cell's label names its frame. */
  private static TrainingLabels rare() {
    Labels own = new Labels(Arrays.stream(FRAMES).mapToDouble(t -> t % 30 == 0 ? 1 : 0).toArray());
    Labels other = new Labels(Arrays.stream(FRAMES).mapToDouble(t -> t / 1000.0).toArray());
    return new TrainingLabels(FRAMES, own, false, List.of(new Related(other, 1)));
  }

  @ParameterizedTest
  @MethodSource("balancers")
  void labelsStayWithTheirFramesAndTheSeedDecidesWhichAreKept(Balancer balancer) {
    TrainingLabels balanced = rare().balanced(balancer, 0);
    assertThat(rare().balanced(balancer, 0).frames()).isEqualTo(balanced.frames());
    for (int i = 0; i < balanced.frames().length; i++) {
      int frame = balanced.frames()[i];
      assertThat(balanced.label(frame)).isEqualTo(rare().label(frame));
      assertThat(balanced.related().get(0).labels().share(i)).isEqualTo(frame / 1000.0);
    }
  }

  @ParameterizedTest
  @MethodSource("balancers")
  void theClassesWeighTheSameIfItSaysSo(Balancer balancer) {
    TrainingLabels balanced = rare().balanced(balancer, 0);
    ClassWeights weights = ClassWeights.of(balanced.labels(), balanced.weighClasses());
    assertThat(Arrays.stream(weights.firing()).sum() / weights.count())
        .isCloseTo(balancer.equalisesErrors() ? 0.5 : 0.1, within(1e-12));
  }

  @ParameterizedTest
  @MethodSource("balancers")
  void countsAndConstantLabelsAreLeftAsTheyAre(Balancer balancer) {
    for (Labels labels :
        List.of(Labels.graded(rare().labels().shares()), new Labels(new double[FRAMES.length]))) {
      TrainingLabels given = TrainingLabels.of(FRAMES, labels);
      assertThat(given.balanced(balancer, 0)).isSameAs(given);
    }
  }
}
