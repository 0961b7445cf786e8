package org.retigraph.pipeline.stage.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.split.replay.Showings;

/** What every protocol must do. */
class ProtocolContractTest {
  private static final int FRAMES = 1500;

  private static final List<FrameSet> FRAME_SETS =
      List.of(
          timeline(new Timeline.Segment(0, FRAMES, false, Use.BOTH, Holdout.DEFAULT)),
          timeline(new Timeline.Segment(0, FRAMES, true, Use.BOTH, Holdout.DEFAULT)),
          timeline(
              new Timeline.Segment(0, 900, true, Use.BOTH, Holdout.DEFAULT),
              new Timeline.Segment(900, 600, false, Use.BOTH, Holdout.DEFAULT)),
          new ImageSet(
              IntStream.range(0, FRAMES).filter(image -> image % 7 > 0).toArray(),
              Showings.ALL_NEW));

  private static Timeline timeline(Timeline.Segment... segments) {
    return new Timeline(
        IntStream.range(5, FRAMES).toArray(),
        new int[0],
        List.of(segments),
        42,
        6,
        Showings.ALL_NEW,
        Showings.ALL_NEW,
        Showings.ALL_NEW);
  }

  static Stream<CrossValidation> designs() {
    return ServiceLoader.load(Protocol.class).stream()
        .flatMap(
            protocol ->
                FRAME_SETS.stream()
                    .map(
                        frames ->
                            new CrossValidation(
                                protocol.get(), ProtocolSettings.DEFAULT, frames, 0)));
  }

  private static Labels labels(CrossValidation design) {
    return new Labels(
        Arrays.stream(design.frames()).mapToDouble(t -> t % 3 == 0 ? 1 : 0).toArray());
  }

  @ParameterizedTest
  @MethodSource("designs")
  void foldsAreOfTheFramesInUseNeverScoreWhatTheyTrainOnAndRecur(CrossValidation design) {
    design.protocol().check(design, Optional.of(labels(design)));
    List<Fold> folds = design.folds(labels(design));
    assertThat(design.folds(labels(design))).usingRecursiveComparison().isEqualTo(folds);
    assertThat(folds).hasSizeGreaterThan(1);
    for (Fold fold : folds) {
      for (int[] test : fold.tests()) {
        assertThat(Rows.ascending(Rows.merged(fold.train(), test))).isTrue();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("designs")
  void itKeepsTheGapOrOwnsUpToTheLeak(CrossValidation design) {
    boolean apart =
        design.protocol().split(design, labels(design)).stream()
            .allMatch(
                fold ->
                    Arrays.equals(
                        fold.train(),
                        design
                            .frameSet()
                            .apart(fold.train(), fold.tests().get(0), design.gap())
                            .train()));
    assertThat(design.caveat().isEmpty()).isEqualTo(apart);
  }

  @ParameterizedTest
  @MethodSource("designs")
  void tooFewFramesAreRefusedByTheCheck(CrossValidation design) {
    CrossValidation few = design.on(new ImageSet(Rows.all(8), Showings.ALL_NEW));
    assertThatThrownBy(() -> few.protocol().check(few, Optional.empty()))
        .isInstanceOf(InputException.class);
  }
}
