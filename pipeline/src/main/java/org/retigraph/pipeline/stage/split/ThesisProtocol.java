package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.data.Labels;
import org.retigraph.model.data.Rows;
import org.retigraph.model.plugin.AbstractProvider;
import org.retigraph.pipeline.stage.balance.Balancer;
import org.retigraph.pipeline.stage.balance.SampleBalancer;

/**
 * Sections 2.3.2 and 3.2 of the thesis: random training sets from one repeat, and validation sets
 * from the frames that are left. Neighbours of a scored frame are trained on, so it leaks.
 */
public final class ThesisProtocol extends AbstractProvider implements Protocol {
  private static final int TRAINING_FRAMES = 300;

  public ThesisProtocol() {
    super("thesis", "random frames of one trial, as in the thesis; it leaks");
  }

  @Override
  public boolean holdsOut() {
    return false;
  }

  @Override
  public Balancer balancer() {
    return new SampleBalancer();
  }

  @Override
  public Optional<Integer> repeat(int repeats) {
    return Optional.of(Math.min(1, repeats - 1));
  }

  @Override
  public void check(CrossValidation design, Optional<Labels> onlyTarget) {
    List<int[]> classes =
        onlyTarget.map(labels -> classes(design, labels)).orElseGet(() -> List.of(design.frames()));
    shortage(design.settings(), classes)
        .ifPresent(
            message -> {
              throw new InputException(message);
            });
  }

  @Override
  public List<Fold> split(CrossValidation design, Labels labels) {
    List<int[]> classes =
        canBalance(design, labels) ? classes(design, labels) : List.of(Rows.all(labels.count()));
    return IntStream.range(0, design.settings().draws())
        .mapToObj(number -> draw(design, classes, design.random("draw", number)))
        .toList();
  }

  /** The rows to draw from in equal parts. */
  private static List<int[]> classes(CrossValidation design, Labels labels) {
    return design.balancer().samplesClasses() && !labels.graded()
        ? List.of(labels.nodes(false), labels.nodes(true))
        : List.of(Rows.all(labels.count()));
  }

  private static boolean canBalance(CrossValidation design, Labels labels) {
    return shortage(design.settings(), classes(design, labels)).isEmpty();
  }

  /** Says so if a class lacks the frames that a draw takes. */
  private static Optional<String> shortage(ProtocolSettings settings, List<int[]> classes) {
    for (int k = 0; k < classes.size(); k++) {
      int needed =
          part(trainingSize(settings), k, classes) + part(settings.validation(), k, classes);
      if (needed > classes.get(k).length) {
        return Optional.of(
            "protocol.train="
                + trainingSize(settings)
                + " and protocol.validation="
                + settings.validation()
                + " need "
                + needed
                + (classes.size() > 1 ? " frames of each class" : " frames")
                + ", but there are only "
                + classes.get(k).length
                + ". Lower them.");
      }
    }
    return Optional.empty();
  }

  private static int trainingSize(ProtocolSettings settings) {
    return settings.train().orElse(TRAINING_FRAMES);
  }

  /** Class k's part of a set; the later class gets the odd frame. */
  private static int part(int size, int k, List<int[]> classes) {
    return (size + k) / classes.size();
  }

  private static Fold draw(CrossValidation design, List<int[]> classes, SplittableRandom random) {
    ProtocolSettings settings = design.settings();
    int[] train = new int[0];
    int[][] tests = new int[settings.validationSets()][0];
    for (int k = 0; k < classes.size(); k++) {
      int[] shuffled = Rows.shuffled(classes.get(k), random);
      int trained = part(trainingSize(settings), k, classes);
      int scored = part(settings.validation(), k, classes);
      train = Rows.merged(train, Arrays.copyOf(shuffled, trained));
      int[] rest = Arrays.copyOfRange(shuffled, trained, shuffled.length);
      for (int set = 0; set < tests.length; set++) {
        tests[set] = Rows.merged(tests[set], Rows.sample(rest, scored, random));
      }
    }
    return new Fold(
        Rows.pick(design.frames(), train),
        Arrays.stream(tests).map(test -> Rows.pick(design.frames(), test)).toList());
  }

  @Override
  public String describe(CrossValidation design) {
    ProtocolSettings settings = design.settings();
    return settings.draws()
        + " random sets of "
        + trainingSize(settings)
        + " training frames out of "
        + design.frames().length
        + ", each scored on "
        + settings.validationSets()
        + " x "
        + settings.validation()
        + " others.";
  }

  @Override
  public List<String> caveats(CrossValidation design, Labels labels) {
    return canBalance(design, labels)
        ? List.of()
        : List.of(
            "Targets with too few frames of a class for balanced sets were drawn regardless of"
                + " class.");
  }
}
