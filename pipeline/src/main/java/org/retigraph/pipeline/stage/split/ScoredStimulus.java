package org.retigraph.pipeline.stage.split;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.recording.Use;

/**
 * A stimulus that gets scores of its own.
 *
 * @param first the number of its first frame within the recording
 * @param frames those that may be scored, ascending
 * @param heldOut empty under a protocol that keeps nothing apart
 * @param repeatFolds the folds among which its repeats are divided; 1 if they are not
 */
public record ScoredStimulus(
    String name, Use use, int first, int[] frames, Optional<HeldOutBy> heldOut, int repeatFolds) {
  public ScoredStimulus named(String other) {
    return new ScoredStimulus(other, use, first, frames, heldOut, repeatFolds);
  }

  public boolean holds(int frame) {
    return Arrays.binarySearch(frames, frame) >= 0;
  }

  /** The positions of those of some frames that are its own. */
  public int[] positions(int[] some) {
    return IntStream.range(0, some.length).filter(i -> holds(some[i])).toArray();
  }
}
