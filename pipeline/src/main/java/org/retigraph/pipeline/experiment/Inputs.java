package org.retigraph.pipeline.experiment;

import java.util.HashSet;
import java.util.Optional;
import java.util.stream.Stream;
import org.retigraph.extractors.FrameRate;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** The files of an experiment, and what they do not say about themselves. */
public record Inputs(
    Optional<Source> movie,
    Optional<Names> movieAxes,
    Optional<FrameRate> rate,
    boolean loop,
    Optional<Source> features,
    Optional<Names> featureAxes,
    Optional<Source> spikes,
    Optional<Names> spikeAxes,
    Optional<Source> images,
    Optional<Source> labels,
    Optional<Names> classes) {
  static final Inputs NONE =
      new Inputs(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());

  public Inputs {
    if (Stream.of(movie, features, images).filter(Optional::isPresent).count() > 1) {
      throw new IllegalArgumentException("give only one of --movie, --features and --images");
    }
    if (classes
        .filter(names -> new HashSet<>(names.list()).size() != 2 || names.list().size() != 2)
        .isPresent()) {
      throw new IllegalArgumentException("--classes takes two different labels, as in 0,1");
    }
  }
}
