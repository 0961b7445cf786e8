package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.extractors.InputException;

/**
 * What {@code --target} asks to predict.
 *
 * @param argument what follows the colon; empty if there is none
 */
public record TargetSpec(Grouping grouping, String argument) {
  public static final TargetSpec ANY = new TargetSpec(new AnyCell(), "");

  public TargetSpec {
    grouping.checkArgument(argument);
  }

  /** Reads text such as {@code top:5}, given a way to find a grouping by its name. */
  public static TargetSpec parse(String text, Function<String, Grouping> find) {
    String[] parts = text.split(":", 2);
    return new TargetSpec(find.apply(parts[0]), parts.length > 1 ? parts[1].strip() : "");
  }

  /** The grouping's targets, checked because a plug-in can return anything. */
  public List<Target> group(SpikeRaster spikes, PopulationSettings settings, long seed) {
    List<Target> targets = grouping.targets(spikes, new Grouping.Request(argument, settings, seed));
    if (targets.isEmpty()
        || targets.stream().map(Target::name).distinct().count() < targets.size()) {
      throw new InputException(
          "--target " + this + " gave no target, or two of one name. Correct its plug-in.");
    }
    return targets;
  }

  /** What a reader must know about the targets, as all the frames in use choose them. */
  public List<String> caveats(List<Target> targets, int[] frames) {
    List<Response> responses =
        targets.stream().map(target -> target.responseGiven().apply(frames)).toList();
    Stream<String> first =
        IntStream.range(0, targets.size())
            .boxed()
            .flatMap(k -> responses.get(k).caveat(targets.get(k).name(), frames).stream())
            .limit(1);
    return Stream.concat(grouping.caveat(responses).stream(), first).toList();
  }

  /** Checks the N of {@code top:N} and its kin. */
  static void requireCount(String argument, String example) {
    if (!argument.matches("[1-9]\\d{0,5}")) {
      throw new IllegalArgumentException("it needs a whole number from 1, as in " + example);
    }
  }

  @Override
  public String toString() {
    return grouping.name() + (argument.isEmpty() ? "" : ":" + argument);
  }
}
