package org.retigraph.pipeline.stage.group;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.retigraph.model.plugin.Provider;

/**
 * The stage that groups spikes into targets. Users choose one with {@code --target}.
 *
 * <p>A simple target is {@code Target.fixed("pair", spikes.anyOf(0, 1))}. A response is {@code
 * spikes.anyOf} for whether some cell fired, {@code spikes.weighted} for a count, or {@code
 * spikes.rates}. If the cells are chosen by their spikes, use {@link Target#numbered}.
 */
public interface Grouping extends Provider {
  /**
   * What the user asked for.
   *
   * @param argument what follows the colon, as the 5 of {@code top:5}; empty if there is none
   */
  record Request(String argument, PopulationSettings settings, long seed) {}

  /**
   * The targets, with different names. A target that depends on the spikes must be chosen in {@link
   * Target#responseGiven()}, from the frames that it is given, or held-out spikes would leak.
   */
  List<Target> targets(SpikeRaster spikes, Request request);

  /**
   * Refuses an argument before any file is read. By default, none is allowed.
   *
   * @throws IllegalArgumentException saying what is expected
   */
  default void checkArgument(String argument) {
    if (!argument.isEmpty()) {
      throw new IllegalArgumentException("'" + name() + "' takes nothing after a colon");
    }
  }

  /**
   * The defaults that it wants for other options and settings, as users write them. They fill in
   * only what the user has not chosen.
   */
  default Map<String, String> defaults() {
    return Map.of();
  }

  /** The prefixes of the settings that bear on its targets alone. */
  default List<String> settingGroups() {
    return List.of();
  }

  /** What a reader must know about the responses that all frames chose. */
  default Optional<String> caveat(List<Response> chosen) {
    return Optional.empty();
  }
}
