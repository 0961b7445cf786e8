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

/** A protocol applied to some frames: the outer folds, and how to tune inside each. */
public record CrossValidation(
    Protocol protocol, ProtocolSettings settings, FrameSet frameSet, long seed) {

  /** No fold may have fewer frames to train on. */
  static final int LEAST_TRAIN = 10;

  /** The frames that may be trained on, ascending. */
  public int[] frames() {
    return frameSet.frames();
  }

  /** The frames on each side of a scored one that are not trained on. */
  public int gap() {
    return frameSet.time().map(time -> settings.gap().orElse(time.safeGap())).orElse(0);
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
      // The frames of all other training stimuli join each fold, less what they share with its
      // block.
      int[] always =
          Arrays.stream(frames())
              .filter(frame -> Arrays.binarySearch(part.frames(), frame) < 0)
              .toArray();
      for (Fold fold : own) {
        folds.add(
            protocol.holdsOut()
                ? withGap(new Fold(Rows.merged(fold.train(), always), fold.tests()))
                : fold);
      }
    }
    addRepeats(folds);
    if (frameSet.testFrames().length > 0) {
      folds.add(Fold.of(frames(), frameSet.testFrames()));
    }
    return folds;
  }

  /** The folds for work that predicts no target, in which all frames are of one stratum. */
  public List<Fold> folds() {
    return folds(new Labels(new double[frames().length]));
  }

  /** Fold k also scores each stimulus that is held out by its repeats and has a repeat k. */
  private void addRepeats(List<Fold> folds) {
    int[] repeated = frameSet.only(Use.BOTH, true).frames();
    int most = Arrays.stream(repeated).map(this::repeatFolds).max().orElse(0);
    for (int k : Rows.all(most == 0 ? 0 : Math.max(most, folds.size()))) {
      int[] scored = Arrays.stream(repeated).filter(frame -> k < repeatFolds(frame)).toArray();
      if (k == folds.size()) {
        folds.add(Fold.of(frames(), scored));
      } else {
        Fold own = folds.get(k);
        folds.set(k, Fold.of(own.train(), Rows.merged(own.tests().get(0), scored)));
      }
    }
  }

  private int repeatFolds(int frame) {
    return Math.min(settings.folds(), frameSet.holdout(frame).repeats());
  }

  /** Whether a fold holds out some repeats of the frames that it trains on. */
  boolean holdsOutRepeats(Fold fold) {
    return Arrays.stream(fold.tests().get(0))
        .anyMatch(frame -> frameSet.holdout(frame).byRepeats());
  }

  /** What the protocol splits: the frames of stimuli that are both trained on and scored. */
  CrossValidation heldOutInTurn() {
    return on(frameSet.only(Use.BOTH, false));
  }

  /** The folds that {@link #splitter()} makes of some frames, as positions among them. */
  List<Split> blocks(int[] some) {
    return splitter().split(Rows.asDoubles(some), settings.folds());
  }

  /** Whether each fold has enough to train on, though some frames must go together. */
  boolean separable() {
    return frameSet.together() == Showings.ALL_NEW
        || blocks(heldOutInTurn().frames()).stream()
            .allMatch(split -> split.train().length >= LEAST_TRAIN);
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
        scored.add(scored(stimulus.name(), stimulus.use(), first, own));
      }
    }
    return scored;
  }

  /** One of them, which begins at the frame {@code first}. */
  public ScoredStimulus scored(String name, Use use, int first, int[] own) {
    return new ScoredStimulus(
        name,
        use,
        first,
        own,
        Optional.of(frameSet.holdout(first).by()).filter(unused -> protocol.holdsOut()),
        repeatFolds(first));
  }

  /** Whether a fold scores test stimuli alone, and so has the model of all frames. */
  public boolean trainsOnAll(Fold fold) {
    return fold.tests().stream()
        .allMatch(test -> test.length > 0 && Rows.among(test, frameSet.testFrames()));
  }

  /**
   * The seed of a fold's fit. A test stimulus gets that of the model of all frames, so its scores
   * are those of the model that is saved.
   */
  public long seedOf(int number, Fold fold) {
    return Digest.seed(seed, "fit", trainsOnAll(fold) ? -1 : number);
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

  public CrossValidation on(FrameSet other) {
    return new CrossValidation(protocol, settings, other, seed);
  }

  /** Why a model that cannot be judged cannot be. */
  public String whyUndecidable() {
    int[] groups = Arrays.stream(frames()).map(frameSet.together()::source).distinct().toArray();
    if (settings.groups().isPresent() && groups.length <= FrameSet.FEWEST_STRETCHES) {
      return groups.length + " groups are too few to tell, as each counts once";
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
    return frameSet
        .time()
        .map(Timeline::safeGap)
        .filter(safe -> gap() < safe)
        .map(
            safe ->
                "A gap of "
                    + gap()
                    + " frames is shorter than the safe "
                    + safe
                    + ", so the scores may be too high.");
  }
}
