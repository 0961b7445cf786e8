package org.retigraph.pipeline.stage.split;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.util.Digest;

/** A protocol applied to some frames: the outer folds, and how to tune inside each. */
public record CrossValidation(
    Protocol protocol, ProtocolSettings settings, FrameSet frameSet, long seed) {
  /** No fold may have fewer frames to train on. */
  static final int LEAST_TRAIN = 10;

  /** The frames that take part, ascending. */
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
   * checked and given its gap, so that a plug-in cannot leak by mistake.
   */
  public List<Fold> folds(Labels labels) {
    List<Fold> folds = protocol.split(this, labels);
    if (folds.isEmpty() || !folds.stream().allMatch(this::wellFormed)) {
      throw refusal("must give folds of the frames in use, each with frames to score, in order");
    }
    return protocol.holdsOut() ? folds.stream().map(this::withGap).toList() : folds;
  }

  private boolean wellFormed(Fold fold) {
    return !fold.tests().isEmpty()
        && Stream.concat(Stream.of(fold.train()), fold.tests().stream())
            .allMatch(set -> set.length > 0 && Rows.ascending(set) && Rows.among(set, frames()));
  }

  private Fold withGap(Fold fold) {
    int[] scored = fold.tests().stream().reduce(Rows::merged).orElseThrow();
    int[] train = frameSet.apart(fold.train(), scored, gap());
    if (train.length < Math.min(LEAST_TRAIN, fold.train().length)) {
      throw refusal("leaves too few training frames outside the gap of " + gap() + " frames");
    }
    return new Fold(train, fold.tests());
  }

  private InputException refusal(String fault) {
    return new InputException("--protocol " + protocol.name() + " " + fault + ". Correct it.");
  }

  CrossValidation on(FrameSet other) {
    return new CrossValidation(protocol, settings, other, seed);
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
    return Optional.of(
            "A gap of "
                + gap()
                + " frames is shorter than the safe "
                + frameSet.safeGap()
                + ", so the scores may be too high.")
        .filter(unused -> gap() < frameSet.safeGap());
  }
}
