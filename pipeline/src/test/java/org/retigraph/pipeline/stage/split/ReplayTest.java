package org.retigraph.pipeline.stage.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.retigraph.model.data.Rows;
import org.retigraph.model.data.Vectors;
import org.retigraph.model.linalg.Dense;
import org.retigraph.pipeline.Recordings;

class ReplayTest {
  private static final int WIDTH = 8;

  private static DMatrixRMaj clip(int frames, double memory, long seed) {
    return Recordings.smoothNoise(frames, WIDTH, memory, seed);
  }

  private static DMatrixRMaj grey(int frames) {
    return new DMatrixRMaj(frames, WIDTH);
  }

  private static DMatrixRMaj times(int count, DMatrixRMaj clip) {
    return Collections.nCopies(count, clip).stream().reduce(Dense::stack).orElseThrow();
  }

  /** The parts in turn, with a little noise, as video would add. */
  private static Replay in(DMatrixRMaj... parts) {
    DMatrixRMaj movie = Arrays.stream(parts).reduce(grey(0), Dense::stack);
    Dense.addScaled(
        movie.data, 0.05, Dense.gaussian(movie.numRows, WIDTH, new SplittableRandom(1)).data);
    return Replay.in(Vectors.of(movie));
  }

  private static Replay every(int frames) {
    return new Replay(OptionalInt.of(frames), false);
  }

  @ParameterizedTest
  @CsvSource({"2,0,1", "2,120,25", "3,180,1", "10,600,25", "20,0,60"})
  void showingsAreFoundBetweenGreyScreens(int showings, int lead, double memory) {
    for (int seed = 0; seed < 5; seed++) {
      assertThat(in(grey(lead), times(showings, clip(600, memory, seed)), grey(lead)))
          .isEqualTo(every(600));
    }
  }

  @Test
  void freshFramesAfterTheShowingsAndAPatchThatTogglesHideNothing() {
    DMatrixRMaj clip = clip(600, 25, 0);
    for (int t = 0; t < clip.numRows; t++) {
      clip.add(t, 0, t % 2 == 0 ? 0.4 : -0.4);
    }
    assertThat(in(times(3, clip), clip(600, 25, 1))).isEqualTo(every(600));
  }

  @Test
  void unevenPausesAreToldFromAPeriod() {
    DMatrixRMaj clip = clip(500, 5, 0);
    assertThat(in(clip, grey(40), clip, grey(95), clip, grey(10), clip, grey(66), clip).uneven())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 25, 2000})
  void whatIsNeverShownAgainIsNoReplay(double memory) {
    for (int seed = 0; seed < 5; seed++) {
      DMatrixRMaj fresh = clip(1200, memory, seed);
      DMatrixRMaj faint = Dense.scaleRows(clip(2400, memory, 10 + seed), t -> 0.14);
      assertThat(in(fresh)).isEqualTo(Replay.NONE);
      assertThat(in(grey(1200), fresh, grey(1200))).isEqualTo(Replay.NONE);
      assertThat(in(faint, fresh)).isEqualTo(Replay.NONE);
      assertThat(in(grey(1800), clip(30, memory, seed), grey(1800))).isEqualTo(Replay.NONE);
    }
  }

  @Test
  void oneFlickeringBitABlankAndAShortMovieAreNoReplay() {
    double[] bits = new SplittableRandom(0).ints(50_000, 0, 2).asDoubleStream().toArray();
    assertThat(Replay.in(Vectors.of(DMatrixRMaj.wrap(bits.length, 1, bits))))
        .isEqualTo(Replay.NONE);
    assertThat(Replay.in(Vectors.of(grey(500)))).isEqualTo(Replay.NONE);
    assertThat(in(clip(20, 1, 0))).isEqualTo(Replay.NONE);
  }

  @Test
  void aLoopThatEndsAmidAShowingLosesItsFirstFrames() {
    assertThat(loopReplayingEvery600(1500)).startsWith(42);
    assertThat(loopReplayingEvery600(1200)).startsWith(0);
  }

  private static int[] loopReplayingEvery600(int frames) {
    Timeline.Segment loop = new Timeline.Segment(0, frames, frames);
    return new Timeline(Rows.all(frames), List.of(loop), 42).replaying(loop, 600).frames();
  }
}
