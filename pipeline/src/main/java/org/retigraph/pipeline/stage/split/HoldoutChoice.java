package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.extract.Replays;
import org.retigraph.pipeline.stage.split.replay.Showings;

/**
 * Chooses how each stimulus is held out: in the strictest way that leaves enough to train on and to
 * score. It sees the stimulus alone, and no spike.
 *
 * @param repeats by stimulus, those that the folds may divide among them
 */
record HoldoutChoice(
    CrossValidation design, Timeline planned, Content content, List<Integer> repeats) {
  /** With this share of its frames shown again, a stimulus has trials to hold out. */
  private static final double SHOWN_AGAIN = 1.0 / 3;

  /**
   * The least shares, of what plain blocks would score and train on, that are enough. Stills that
   * are shown up to five times pass. Sparse noise does not, as each window holds several squares.
   */
  private static final double LEAST_SCORED = 1.0 / 6;

  private static final double LEAST_TRAINED = 1.0 / 3;

  /** A test stimulus must leave this share of the training frames. */
  private static final double LEAST_BESIDE_TEST = 0.1;

  /** Fewer pictures than this, such as a few spots or steps, are no sample of their kind. */
  private static final int FEWEST_PICTURES = 20;

  /** Nor is a sequence of fewer changes. A chirp, or a bar in eight directions, has about 100. */
  private static final int FEWEST_CHANGES = 300;

  /** The timeline with each stimulus's holdout, and without what a test stimulus shows. */
  Timeline settled() {
    List<Timeline.Segment> segments = new ArrayList<>(planned.segments());
    IntStream.range(0, segments.size())
        .forEach(k -> segments.set(k, segments.get(k).with(ofTraining(k))));
    for (int k : Rows.all(segments.size())) {
      if (segments.get(k).use() == Use.TEST) {
        segments.set(k, segments.get(k).with(Holdout.inBlocks(ofTest(k, segments))));
      }
    }
    return timeline(segments).apartFromTests(gap());
  }

  private int gap() {
    return design.on(planned).gap();
  }

  /**
   * Stills go together only if some training stimulus needs that; replays, if any stimulus does.
   */
  private Timeline timeline(List<Timeline.Segment> segments) {
    Timeline own = planned.with(segments);
    IntFunction<HeldOutBy> by = frame -> own.segmentOf(frame).holdout().by();
    Showings showings =
        content
            .replaysAndStills()
            .touching(t -> by.apply(t) == HeldOutBy.STIMULUS && own.segmentOf(t).use() != Use.TEST)
            .and(content.replays().touching(t -> by.apply(t) != HeldOutBy.TRIALS));
    return own.with(
        design.settings().byContent() ? showings : Showings.ALL_NEW, content.replaysAndStills());
  }

  /** A test stimulus begins as held out by order, which takes its replays out of training. */
  private Holdout ofTraining(int stimulus) {
    Timeline.Segment segment = planned.segments().get(stimulus);
    if (segment.use() == Use.TEST) {
      return Holdout.inBlocks(HeldOutBy.ORDER);
    }
    int[] frames = planned.framesOf(segment);
    Replays.Variety variety = content.varieties().get(stimulus);
    boolean hasTrials =
        repeats.get(stimulus) > 1
            || content.replaysAndStills().replayedAmong(frames) >= SHOWN_AGAIN * frames.length;

    if (hasTrials && design.protocol().strictest() == HeldOutBy.TRIALS) {
      return Holdout.ofTrials(repeats.get(stimulus));
    }
    if (!design.settings().byContent()) {
      return Holdout.inBlocks(unaided(frames, variety));
    }
    if (variety.mostlyNew()
        && (!hasTrials || variety.pictures() >= FEWEST_PICTURES)
        && leavesEnough(HeldOutBy.STIMULUS, frames, hasTrials)) {
      return Holdout.inBlocks(HeldOutBy.STIMULUS);
    }
    return variety.changes() >= (hasTrials ? FEWEST_CHANGES : FEWEST_PICTURES)
            && leavesEnough(HeldOutBy.ORDER, frames, hasTrials)
        ? Holdout.inBlocks(HeldOutBy.ORDER)
        : Holdout.ofTrials(repeats.get(stimulus));
  }

  /** What plain blocks hold out, when nothing is done about what is shown again. */
  private HeldOutBy unaided(int[] frames, Replays.Variety variety) {
    if (content.replays().replayedAmong(frames) > HeldOutBy.FEW * frames.length) {
      return HeldOutBy.TRIALS;
    }
    return !variety.mostlyNew()
            || content.replaysAndStills().replayedAmong(frames) > HeldOutBy.FEW * frames.length
        ? HeldOutBy.ORDER
        : HeldOutBy.STIMULUS;
  }

  /** Where trials could be held out instead, the folds must also allow a verdict. */
  private boolean leavesEnough(HeldOutBy by, int[] frames, boolean hasTrials) {
    Showings again = by == HeldOutBy.STIMULUS ? content.replaysAndStills() : content.replays();
    int distinct = again.distinctAmong(frames);
    if (hasTrials && distinct < FrameSet.FEWEST_STRETCHES * planned.stretchLength(distinct)) {
      return false;
    }
    if (again.allNew(frames)) {
      return true;
    }
    List<Split> plain = design.on(planned).blocks(frames);
    List<Timeline.Segment> segments =
        planned.segments().stream().map(own -> own.with(Holdout.inBlocks(by))).toList();
    List<Split> apart = design.on(planned.with(segments).with(again, again)).blocks(frames);
    return apart.stream().allMatch(split -> split.train().length >= CrossValidation.LEAST_TRAIN)
        && total(apart, Split::test) >= LEAST_SCORED * total(plain, Split::test)
        && total(apart, Split::train) >= LEAST_TRAINED * total(plain, Split::train);
  }

  private static long total(List<Split> splits, Function<Split, int[]> part) {
    return splits.stream().map(part).mapToLong(rows -> rows.length).sum();
  }

  private HeldOutBy ofTest(int stimulus, List<Timeline.Segment> segments) {
    int[] frames = planned.framesOf(segments.get(stimulus));
    int[] trained = timeline(segments).apartFrom(segments.get(stimulus), gap()).frames();
    if (trained.length < planned.frames().length
        && trained.length
            < Math.max(CrossValidation.LEAST_TRAIN, LEAST_BESIDE_TEST * planned.frames().length)) {
      return HeldOutBy.TRIALS;
    }
    if (shared(content.replays(), frames, trained) > HeldOutBy.FEW) {
      return HeldOutBy.TRIALS;
    }
    if (content.varieties().get(stimulus).mostlyNew()
        && shared(content.replaysAndStills(), frames, trained) <= HeldOutBy.FEW) {
      return HeldOutBy.STIMULUS;
    }
    // Pictures that were trained on are in a new order only if training had an order to learn from.
    return segments.stream()
            .anyMatch(own -> own.use() != Use.TEST && own.holdout().by() != HeldOutBy.TRIALS)
        ? HeldOutBy.ORDER
        : HeldOutBy.TRIALS;
  }

  /** The share of some frames that show what others do. */
  private static double shared(Showings showings, int[] frames, int[] others) {
    return (frames.length - showings.apart(frames, others).length) / (double) frames.length;
  }
}
