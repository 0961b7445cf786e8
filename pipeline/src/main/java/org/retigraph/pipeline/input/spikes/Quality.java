package org.retigraph.pipeline.input.spikes;

import java.util.List;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;

/** Chooses sorted units by the labels that a sorter or a person gave them. */
final class Quality {
  private Quality() {}

  /**
   * The positions of the units to keep.
   *
   * @param labels each unit's, or the empty text
   */
  static int[] kept(List<String> labels, Object source, SpikeSettings settings, RunLog log) {
    int[] kept =
        IntStream.range(0, labels.size())
            .filter(
                unit ->
                    settings.goodOnly()
                        ? labels.get(unit).equalsIgnoreCase("good")
                        : settings.keepNoise() || !labels.get(unit).equalsIgnoreCase("noise"))
            .toArray();
    String reason = settings.goodOnly() ? "not labelled good" : "labelled noise";
    if (kept.length == 0 && !labels.isEmpty()) {
      throw new InputException(
          "All "
              + labels.size()
              + " clusters in "
              + source
              + " are "
              + reason
              + ". Label some, or "
              + (settings.goodOnly()
                  ? "leave out spikes.good-only."
                  : "add --set spikes.keep-noise=true."));
    }
    if (kept.length < labels.size()) {
      log.leftOut(labels.size() - kept.length + " of " + labels.size() + " clusters, " + reason);
      log.note(
          "Clusters left out as "
              + reason
              + ": "
              + (labels.size() - kept.length)
              + " of "
              + labels.size()
              + ".");
    }
    return kept;
  }
}
