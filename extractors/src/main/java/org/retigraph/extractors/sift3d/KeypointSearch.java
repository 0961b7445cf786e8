package org.retigraph.extractors.sift3d;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.retigraph.extractors.FeatureVector;
import org.retigraph.extractors.Keypoint;

/** Finds and describes the keypoints of one window. */
final class KeypointSearch {
  private final List<Octave> octaves;
  private final int window;
  private final double gain;

  /** The frames are oldest first. Takes over the arrays of {@code spent}, if there is one. */
  KeypointSearch(Pyramid pyramid, List<BlurredFrame> frames, @Nullable KeypointSearch spent) {
    octaves =
        IntStream.range(0, pyramid.octaves())
            .mapToObj(
                octave ->
                    new Octave(
                        pyramid, frames, octave, spent == null ? null : spent.octaves.get(octave)))
            .toList();
    window = frames.size();
    double largest = frames.stream().mapToDouble(BlurredFrame::largest).max().orElseThrow();
    gain = largest == 0 ? 1 : 1 / largest;
  }

  /** Every keypoint, in scan order. */
  List<FeatureVector> all() {
    SortedMap<Candidate, FeatureVector> found = new TreeMap<>(Candidate.SCAN_ORDER);
    for (int row = 0; row < octaves.get(0).height(); row++) {
      for (Candidate candidate : extremaInRow(row)) {
        describe(candidate).ifPresent(vector -> found.put(candidate, vector));
      }
    }
    return List.copyOf(found.values());
  }

  /**
   * The keypoint nearest the centre, and of equally near ones the first in scan order. Rows are
   * searched outwards from the middle one, and only until none that is left can hold a nearer one.
   */
  Optional<FeatureVector> central() {
    int column = octaves.get(0).width() / 2;
    int row = octaves.get(0).height() / 2;
    ToLongFunction<Candidate> distance = at -> at.squaredDistance(column, row, window / 2);
    PriorityQueue<Candidate> waiting =
        new PriorityQueue<>(Comparator.comparingLong(distance).thenComparing(Candidate.SCAN_ORDER));
    for (int away = 0; away <= row; away++) {
      waiting.addAll(extremaInRow(row - away));
      if (away > 0) {
        waiting.addAll(extremaInRow(row + away));
      }
      long unsearched = away == row ? Long.MAX_VALUE : (away + 1L) * (away + 1L);
      while (!waiting.isEmpty() && distance.applyAsLong(waiting.element()) < unsearched) {
        Optional<FeatureVector> described = describe(waiting.remove());
        if (described.isPresent()) {
          return described;
        }
      }
    }
    return Optional.empty();
  }

  /** From all octaves that have a row at this row of the movie. */
  private List<Candidate> extremaInRow(int row) {
    List<Candidate> extrema = new ArrayList<>();
    for (int octave = 0; octave < octaves.size() && row % (1 << octave) == 0; octave++) {
      extrema.addAll(octaves.get(octave).extremaInRow(row >> octave));
    }
    return extrema;
  }

  /** Empty if the candidate turns out to be no keypoint. */
  private Optional<FeatureVector> describe(Candidate at) {
    Octave octave = octaves.get(at.octave());
    if (!octave.isExtremeInScale(at)) {
      return Optional.empty();
    }
    Neighbourhood around = new Neighbourhood(octave, at, gain);
    return Orientation.of(around)
        .map(
            axes ->
                new FeatureVector(Descriptor.of(around, axes), List.of(keypoint(at, axes)), false));
  }

  private Keypoint keypoint(Candidate at, Orientation axes) {
    return new Keypoint(
        at.x() * at.unit(),
        at.y() * at.unit(),
        window - 1 - at.t() * at.unit(),
        at.sigma(),
        axes.directions());
  }
}
