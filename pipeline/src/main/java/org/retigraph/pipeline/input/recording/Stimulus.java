package org.retigraph.pipeline.input.recording;

import java.util.Optional;
import org.retigraph.extractors.FrameRate;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * One movie, or one set of still images, and the spikes that it evoked.
 *
 * @param ids for each frame, the number by which users know it; an image's position in its source
 * @param movie empty if only ready-made features were given
 * @param stills present if the frames are separate images, which have no time
 * @param loop whether it was played in a loop, so that its start follows its end
 * @param spikes empty if none were recorded, as for images whose classes are to be predicted
 */
public record Stimulus(
    String name,
    Use use,
    int[] ids,
    Optional<Movie> movie,
    Optional<Stills> stills,
    Optional<FrameRate> rate,
    boolean loop,
    Optional<SpikeCounts> spikes) {
  /** The name of a run's only stimulus. */
  public static final String MAIN = "main";

  public Stimulus {
    if (spikes.filter(counts -> counts.frames() != ids.length).isPresent()) {
      throw new IllegalArgumentException("the spikes must have one count for each frame");
    }
  }

  public int frames() {
    return ids.length;
  }

  public Stimulus withSpikes(SpikeCounts counts) {
    return new Stimulus(name, use, ids, movie, stills, rate, loop, Optional.of(counts));
  }
}
