package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.input.recording.Recording;
import org.retigraph.pipeline.input.recording.Stimulus;
import org.retigraph.pipeline.input.recording.Use;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.split.replay.Showings;
import org.retigraph.pipeline.util.Digest;

/**
 * A protocol applied to some frames: the outer folds, and how to tune inside each.
 *
 * @param inseparable whether the stimulus repeats so much that none of it could be held out
 */
public record CrossValidation(
    Protocol protocol,
    ProtocolSettings settings,
    FrameSet frameSet,
    long seed,
    boolean inseparable) {
  public CrossValidation(
      Protocol protocol, ProtocolSettings settings, FrameSet frameSet, long seed) {
    this(protocol, settings, frameSet, seed, false);
  }

  /** No fold may have fewer frames to train on. */
  static final int LEAST_TRAIN = 10;

  /** The frames that may be trained on, ascending. */
  public int[] frames() {
    return frameSet.frames();
  }

  /** The frames on each side of a scored one that are not trained on. */
  public int gap() {
    return frameSet.gap(settings.gap());
  }

  public Balancer balancer() {
    return settings.balance().orElseGet(protocol::balancer);
  }

  /** The one repeat to use, or empty for all. */
  public Optional<Integer> repeat(int repeats) {
    return settings.repeat().or(() -> protocol.repeat(repeats));
  }

  public Tuning.Goal goal() {
    return settings.goal(balancer());
  }

  /** Divides frames, given as times, into folds: for tuning, a fold's own training frames. */
  public Splitter splitter() {
    long own = Digest.seed(seed, "folds", 0);
    return protocol.holdsOut() ? frameSet.splitter(gap(), own) : Splitter.stratified(own);
  }

  /** Random numbers for one purpose, which depend on nothing else but the seed. */
  public SplittableRandom random(String purpose, int number) {
    return new SplittableRandom(Digest.seed(seed, purpose, number));
  }

  /**
   * The folds for a target with these labels on {@link #frames()}. Whatever the protocol returns is
   * checked and given its gap, so that a plug-in cannot leak by mistake. Test stimuli come last, in
   * one fold that trains on all frames.
   */
  public List<Fold> folds(Labels labels) {
    List<Fold> folds = new ArrayList<>();
    CrossValidation part = heldOutInTurn();
    if (part.frames().length > 0) {
      List<Fold> own =
          protocol.split(
              part,
              labels.select(
                  Arrays.stream(part.frames())
                      .map(frame -> Arrays.binarySearch(frames(), frame))
                      .toArray()));
      if (own.isEmpty() || !own.stream().allMatch(part::wellFormed)) {
        throw refusal("must give folds of the frames in use, each with frames to score, in order");
      }
      int[] always = frameSet.only(Use.TRAIN).frames();
      for (Fold fold : own) {
        folds.add(
            protocol.holdsOut()
                ? withGap(new Fold(Rows.merged(fold.train(), always), fold.tests()))
                : fold);
      }
    }
    if (frameSet.testFrames().length > 0) {
      folds.add(Fold.of(frames(), frameSet.testFrames()));
    }
    return folds;
  }

  /** What the protocol splits: the stimuli that are both trained on and scored. */
  CrossValidation heldOutInTurn() {
    return on(frameSet.only(Use.BOTH));
  }

  /** Those of a recording's stimuli that are scored. */
  public List<ScoredStimulus> scored(Recording recording) {
    int[] all = Rows.merged(frames(), frameSet.testFrames());
    List<ScoredStimulus> scored = new ArrayList<>();
    int next = 0;
    for (Stimulus stimulus : recording.stimuli()) {
      int first = next;
      next += stimulus.frames();
      int[] own =
          Arrays.stream(all).filter(t -> t >= first && t < first + stimulus.frames()).toArray();
      if (stimulus.use() != Use.TRAIN && own.length > 0) {
        scored.add(new ScoredStimulus(stimulus.name(), stimulus.use(), first, own));
      }
    }
    return scored;
  }

  /**
   * The seed of a fold's fit. A test stimulus gets that of the model of all frames, so its scores
   * are those of the model that is saved.
   */
  public long seedOf(int number, Fold fold) {
    boolean allFrames =
        fold.tests().stream()
            .allMatch(test -> test.length > 0 && Rows.among(test, frameSet.testFrames()));
    return Digest.seed(seed, "fit", allFrames ? -1 : number);
  }

  private boolean wellFormed(Fold fold) {
    return !fold.tests().isEmpty()
        && Stream.concat(Stream.of(fold.train()), fold.tests().stream())
            .allMatch(set -> set.length > 0 && Rows.ascending(set) && Rows.among(set, frames()));
  }

  private Fold withGap(Fold fold) {
    int[] scored = fold.tests().stream().reduce(Rows::merged).orElseThrow();
    Split kept = frameSet.apart(fold.train(), scored, gap());
    int[] train = kept.train();
    if (train.length < Math.min(LEAST_TRAIN, fold.train().length)) {
      throw refusal("leaves too few training frames outside the gap of " + gap() + " frames");
    }
    List<int[]> tests =
        fold.tests().stream()
            .map(
                test ->
                    Arrays.stream(test)
                        .filter(frame -> Arrays.binarySearch(kept.test(), frame) >= 0)
                        .toArray())
            .toList();
    if (tests.stream().anyMatch(test -> test.length == 0)) {
      throw refusal("has a test set in which every frame sees a clip that is trained on");
    }
    return new Fold(train, tests);
  }

  private InputException refusal(String fault) {
    return new InputException("--protocol " + protocol.name() + " " + fault + ". Correct it.");
  }

  CrossValidation on(FrameSet other) {
    return new CrossValidation(protocol, settings, other, seed);
  }

  /** The same folds, now known to train on what they score. */
  CrossValidation asInseparable() {
    return new CrossValidation(protocol, settings, frameSet, seed, true);
  }

  /** Why a model that cannot be judged cannot be. */
  public String whyUndecidable() {
    if (inseparable) {
      return "the stimulus repeats itself so much that none of it can be held out";
    }
    Showings showings = frameSet.showings();
    return showings.replayedAmong(frames()) > 0 && frameSet.time().isPresent()
        ? "the "
            + showings.distinctAmong(frames())
            + " frames of the stimulus that differ hold too few separate firing events to tell"
        : "there are too few separate firing events to tell";
  }

  /** Stands for {@link #splitter()} and {@link #goal()} in cache keys. */
  public String fingerprint() {
    return goal() + " " + protocol.holdsOut() + " " + gap() + " " + frameSet.fingerprint() + seed;
  }

  /** The protocol in a sentence. */
  public String describe() {
    return protocol.describe(this);
  }

  /** What a reader must know before trusting scores made this way. */
  Optional<String> caveat() {
    if (frameSet.time().isPresent() && !protocol.holdsOut()) {
      return Optional.of(
          "The "
              + protocol.name()
              + " protocol's split leaks: neighbours of each scored frame are trained on. Read its"
              + " scores against clock, which knows only the frame number.");
    }
    if (!settings.byContent()) {
      return Optional.of(
          "With protocol.by-content=false, replays are trained on as well as scored, so the scores"
              + " may be too high.");
    }
    return Optional.of(
            "A gap of "
                + gap()
                + " frames is shorter than the safe "
                + frameSet.safeGap()
                + ", so the scores may be too high.")
        .filter(unused -> gap() < frameSet.safeGap());
  }
}
