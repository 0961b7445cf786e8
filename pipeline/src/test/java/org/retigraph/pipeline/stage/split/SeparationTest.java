package org.retigraph.pipeline.stage.split;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.DMatrixRMaj;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.pipeline.Recordings;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.split.replay.Clips;
import org.retigraph.pipeline.stage.split.replay.Showings;

class SeparationTest {
  private static final int WIDTH = 64;
  private static final int BLANK = -1;

  /** A movie, and for each frame a number that only its copies share. */
  private record Session(DMatrixRMaj movie, int[] content) {
    /** Noise, smooth clips and stills in any order, with fresh noise and pauses between some. */
    static Session random(SplittableRandom random) {
      List<DMatrixRMaj> clips = new ArrayList<>();
      List<int[]> contents = new ArrayList<>();
      int pauses = random.nextInt(3);
      List<DMatrixRMaj> parts = new ArrayList<>();
      IntStream.Builder content = IntStream.builder();
      for (int k = 0; k < 70; k++) {
        int clip =
            clips.size() > 3 && random.nextInt(3) > 0 ? random.nextInt(clips.size()) : clips.size();
        if (clip == clips.size()) {
          int length = random.nextInt(12, 120);
          int kind = random.nextInt(3);
          clips.add(
              kind == 0
                  ? Clips.held(Clips.noise(1, WIDTH, random), length)
                  : kind == 1
                      ? Clips.noise(length, WIDTH, random)
                      : Clips.smooth(length, WIDTH, 2, random));
          contents.add(
              IntStream.range(0, length).map(t -> 1000 * clip + (kind == 0 ? 0 : t)).toArray());
        }
        parts.add(clips.get(clip));
        Arrays.stream(contents.get(clip)).forEach(content);
        int pause = pauses == 0 ? 0 : pauses == 1 ? 10 : random.nextInt(5, 60);
        parts.add(new DMatrixRMaj(pause, WIDTH));
        IntStream.range(0, pause).forEach(t -> content.add(BLANK));
      }
      return new Session(Clips.compressed(Clips.joined(parts), 0.04), content.build().toArray());
    }

    Set<Integer> seenBy(int[] frames, int span) {
      return Arrays.stream(frames)
          .flatMap(t -> IntStream.rangeClosed(t - span + 1, t))
          .mapToObj(t -> content[t])
          .filter(shown -> shown != BLANK)
          .collect(Collectors.toSet());
    }
  }

  @Property(seed = "1", tries = 40)
  void noHeldOutWindowSharesAFrameWithATrainingWindowInOuterOrInnerFolds(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Session session = Session.random(random);
    int span = random.nextInt(1, 20);
    int count = session.content.length;
    Showings showings = Clips.search(session.movie, span);
    Timeline timeline =
        new Timeline(
            IntStream.range(span - 1, count).toArray(),
            new int[0],
            List.of(new Timeline.Segment(0, count, false, Use.BOTH, Holdout.DEFAULT)),
            Clips.GAP,
            span,
            showings,
            showings,
            Showings.ALL_NEW);
    CrossValidation design =
        new CrossValidation(new BlockedProtocol(), ProtocolSettings.DEFAULT, timeline, 0);
    List<Fold> folds = design.folds();
    for (Fold fold : folds) {
      int[] train = fold.train();
      assertThat(
              Collections.disjoint(
                  session.seenBy(fold.tests().get(0), span), session.seenBy(train, span)))
          .isTrue();
      for (Split inner : design.splitter().split(Rows.asDoubles(train), 4)) {
        assertThat(
                Collections.disjoint(
                    session.seenBy(Rows.pick(train, inner.test()), span),
                    session.seenBy(Rows.pick(train, inner.train()), span)))
            .isTrue();
      }
    }
    assertThat(folds.stream().mapToInt(fold -> fold.train().length).average().orElseThrow())
        .isGreaterThan(0.6 * count);
    assertThat(folds.stream().mapToInt(fold -> fold.tests().get(0).length).sum())
        .isGreaterThan(count / 2);
  }

  @Property(seed = "1", tries = 200)
  void withoutReplaysFramesAreApartIfEveryPairIs(@ForAll long seed, @ForAll boolean loop) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Timeline.Segment> segments =
        List.of(
            new Timeline.Segment(0, 900, loop, Use.BOTH, Holdout.DEFAULT),
            new Timeline.Segment(900, 600, false, Use.BOTH, Holdout.DEFAULT));
    Timeline timeline =
        new Timeline(
            Rows.all(1500),
            new int[0],
            segments,
            42,
            1,
            Showings.ALL_NEW,
            Showings.ALL_NEW,
            Showings.ALL_NEW);
    int[] scored = random.ints(4, 0, 1500).sorted().toArray();
    int gap = random.nextInt(120);
    BiPredicate<Integer, Integer> near =
        (a, b) ->
            (a < 900) == (b < 900)
                && (Math.abs(a - b) <= gap || (loop && a < 900 && 900 - Math.abs(a - b) <= gap));
    assertThat(timeline.apart(timeline.frames(), scored, gap).train())
        .isEqualTo(
            Arrays.stream(timeline.frames())
                .filter(a -> Arrays.stream(scored).noneMatch(b -> near.test(a, b)))
                .toArray());
  }

  @Property(seed = "1", tries = 100)
  void withoutReplaysFoldsArePlainBlocksOfTime(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[] times =
        random.ints(random.nextInt(1, 600), 0, 1000).distinct().sorted().asDoubleStream().toArray();
    Labels labels = new Labels(new double[times.length]);
    int folds = random.nextInt(2, 12);
    assertThat(Recordings.timeline(1000, false).splitter(42, 0).split(times, labels, folds))
        .usingRecursiveComparison()
        .isEqualTo(Splitter.blocked(42).split(times, labels, folds));
  }
}
