package org.retigraph.pipeline.stage.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.tuning.Split;
import org.retigraph.model.tuning.Splitter;
import org.retigraph.model.tuning.Tuning;
import org.retigraph.pipeline.stage.balance.Balance;
import org.retigraph.pipeline.util.Digest;
import org.retigraph.pipeline.util.RunLog;

/** A protocol applied to a timeline: the outer folds, and how to tune inside each. */
public record CrossValidation(
    Protocol protocol, ProtocolSettings settings, Timeline timeline, long seed) {
  private static final int THESIS_TRAIN = 300;
  private static final int LEAST_TRAIN = 10;

  public Balance balance() {
    return settings.balance().orElse(protocol == Protocol.THESIS ? Balance.SAMPLE : Balance.WEIGHT);
  }

  public Tuning.Goal goal() {
    return settings.goal(balance());
  }

  public int gap() {
    return settings.gap().orElse(timeline.memory());
  }

  private boolean inBlocks() {
    return protocol == Protocol.BLOCKED && !timeline.stills();
  }

  /** Divides a fold's training frames for tuning, in the manner of the outer folds. */
  public Splitter splitter() {
    if (!inBlocks()) {
      return Splitter.stratified(Digest.seed(seed, "folds", 0));
    }
    Splitter blocks = Splitter.blocked(gap(), timeline.period());
    return (times, labels, count) ->
        blocks.split(
            Arrays.stream(times).map(time -> timeline.phase((int) time)).toArray(), labels, count);
  }

  /**
   * These folds, or if the features replay a clip, folds that hold out each block in every showing.
   */
  public CrossValidation minding(Supplier<Replay> search, RunLog log) {
    Replay replay = inBlocks() ? search.get() : Replay.NONE;
    if (replay.uneven()) {
      log.note(
          "Parts of the stimulus recur at uneven intervals, so scored frames were also trained on"
              + " and the scores may be too high. Give one showing as the movie, with"
              + " spikes.triggers.");
    }
    if (replay.period().isEmpty()) {
      return this;
    }
    int period = replay.period().getAsInt();
    String fact = "The stimulus repeats itself every " + period + " frames";
    int left = period - (period + settings.folds() - 1) / settings.folds() - 2 * gap();
    if (left < LEAST_TRAIN) {
      log.note(
          fact
              + ", too few to hold any out with a gap of "
              + gap()
              + ". Every scored frame was also trained on, so the scores say nothing about other"
              + " stimuli.");
      return this;
    }
    log.note(
        fact
            + ", so each block was held out in every showing. To get a ceiling, give one showing as"
            + " the movie, and the spikes as repeats or with spikes.triggers.");
    return new CrossValidation(protocol, settings, timeline.replayedEvery(period), seed);
  }

  /** Stands for {@link #splitter()} and the balance in cache keys. */
  public String fingerprint() {
    return balance()
        + " "
        + goal()
        + (inBlocks() ? " blocked " + gap() + " " + timeline.period() : " stratified " + seed);
  }

  /**
   * The folds for one target, given its labels on the timeline's frames. Blocks ignore them.
   *
   * @param strict whether to refuse a class too small for balanced draws, or to draw regardless of
   *     it
   */
  public List<Fold> of(Labels labels, boolean strict) {
    if (protocol == Protocol.THESIS) {
      return IntStream.range(0, settings.draws())
          .mapToObj(draw -> draw(draw, classes(labels, strict)))
          .toList();
    }
    int[] frames = timeline.frames();
    List<Fold> folds = new ArrayList<>();
    for (Split split : splitter().split(Rows.asDoubles(frames), labels, settings.folds())) {
      int wanted = settings.train().orElse(split.train().length);
      if (split.train().length < Math.max(LEAST_TRAIN, wanted)) {
        throw new InputException(
            "Of "
                + frames.length
                + " frames, a fold and its gap of "
                + gap()
                + " leave only "
                + split.train().length
                + " to train on, fewer than "
                + Math.max(LEAST_TRAIN, wanted)
                + ". Use a longer recording, or lower protocol.train if it is set.");
      }
      int[] train =
          Arrays.stream(Rows.sample(split.train(), wanted, random("subset", folds.size())))
              .sorted()
              .toArray();
      folds.add(
          new Fold(
              folds.size(), Rows.pick(frames, train), List.of(Rows.pick(frames, split.test()))));
    }
    return folds;
  }

  private List<int[]> classes(Labels labels, boolean strict) {
    boolean apart =
        balance() == Balance.SAMPLE && !labels.graded() && (strict || canBalance(labels));
    return apart
        ? List.of(labels.nodes(false), labels.nodes(true))
        : List.of(Rows.all(labels.count()));
  }

  /** Whether each class has the frames that balanced draws take, if there are to be any. */
  public boolean canBalance(Labels labels) {
    int needed = (settings.train().orElse(THESIS_TRAIN) + 1) / 2 + (settings.validation() + 1) / 2;
    return protocol != Protocol.THESIS
        || balance() != Balance.SAMPLE
        || labels.graded()
        || Math.min(labels.nodes(true).length, labels.nodes(false).length) >= needed;
  }

  /** Sections 2.3.2 and 3.2: a random training set, and validation sets from the frames left. */
  private Fold draw(int number, List<int[]> classes) {
    SplittableRandom random = random("draw", number);

    int size = settings.train().orElse(THESIS_TRAIN);
    int[] train = new int[0];
    int[][] tests = new int[settings.validationSets()][0];
    for (int k = 0; k < classes.size(); k++) {
      int[] deck = Rows.shuffled(classes.get(k), random);
      int trained = (size + k) / classes.size();
      int scored = (settings.validation() + k) / classes.size();
      if (trained + scored > deck.length) {
        throw new InputException(
            "protocol.train="
                + size
                + " and protocol.validation="
                + settings.validation()
                + " need "
                + (trained + scored)
                + (classes.size() > 1 ? " frames of each class" : " frames")
                + ", but there are only "
                + deck.length
                + ". Lower them.");
      }
      train = Rows.merged(train, Arrays.copyOf(deck, trained));
      for (int set = 0; set < tests.length; set++) {
        tests[set] =
            Rows.merged(
                tests[set],
                Rows.sample(Arrays.copyOfRange(deck, trained, deck.length), scored, random));
      }
    }
    return new Fold(
        number,
        Rows.pick(timeline.frames(), train),
        Arrays.stream(tests).map(test -> Rows.pick(timeline.frames(), test)).toList());
  }

  private SplittableRandom random(String purpose, int number) {
    return new SplittableRandom(Digest.seed(seed, purpose, number));
  }

  /** The protocol in a sentence. */
  public String describe() {
    int count = timeline.frames().length;
    if (protocol == Protocol.THESIS) {
      return settings.draws()
          + " random sets of "
          + settings.train().orElse(THESIS_TRAIN)
          + " training frames out of "
          + count
          + ", each scored on "
          + settings.validationSets()
          + " x "
          + settings.validation()
          + " others.";
    }
    return timeline.stills()
        ? count + " images in " + settings.folds() + " stratified folds, each held out in turn."
        : count
            + " frames in "
            + settings.folds()
            + " blocks, each held out in turn with a gap of "
            + gap()
            + " frames.";
  }

  /** What a reader must know before trusting scores made this way. */
  public Optional<String> caveat() {
    if (timeline.stills()) {
      return Optional.empty();
    }
    if (protocol == Protocol.THESIS) {
      return Optional.of(
          "The thesis's split leaks: neighbours of each scored frame are trained on. Read its"
              + " scores against clock, which knows only the frame number.");
    }
    return Optional.of(
            "A gap of "
                + gap()
                + " frames is shorter than the safe "
                + timeline.memory()
                + ", so the scores may be too high.")
        .filter(unused -> gap() < timeline.memory());
  }
}
