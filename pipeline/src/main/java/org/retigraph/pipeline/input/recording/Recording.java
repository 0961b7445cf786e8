package org.retigraph.pipeline.input.recording;

import java.util.List;
import java.util.Optional;
import org.retigraph.extractors.Movie;
import org.retigraph.pipeline.input.movie.Stills;
import org.retigraph.pipeline.input.spikes.SpikeCounts;

/**
 * The stimuli of one experiment. Every later stage numbers the frames through all of them in turn,
 * so the second stimulus begins at the first one's length.
 */
public record Recording(List<Stimulus> stimuli) {
  public Recording {
    stimuli = List.copyOf(stimuli);
    if (stimuli.stream().map(stimulus -> stimulus.spikes().isPresent()).distinct().count() != 1) {
      throw new IllegalArgumentException("a recording needs stimuli, all with spikes or none");
    }
    if (stimuli.size() > 1 && stimuli.stream().anyMatch(shown -> shown.stills().isPresent())) {
      throw new IllegalArgumentException("still images cannot be joined with other stimuli");
    }
  }

  /** The images, if that is what was shown. */
  public Optional<Stills> stills() {
    return stimuli.get(0).stills();
  }

  /** Each stimulus's counts; none if no spikes were recorded. */
  public List<SpikeCounts> spikes() {
    return stimuli.stream().flatMap(stimulus -> stimulus.spikes().stream()).toList();
  }

  /** Each stimulus's movie; none if only ready-made features were given. */
  public List<Movie> movies() {
    return stimuli.stream().flatMap(stimulus -> stimulus.movie().stream()).toList();
  }

  /** The number by which users know a frame within its own stimulus. */
  public int id(int frame) {
    int rest = frame;
    for (Stimulus stimulus : stimuli) {
      if (rest < stimulus.frames()) {
        return stimulus.ids()[rest];
      }
      rest -= stimulus.frames();
    }
    throw new IndexOutOfBoundsException(frame);
  }
}
