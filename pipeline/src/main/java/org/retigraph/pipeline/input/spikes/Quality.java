package org.retigraph.pipeline.input.spikes;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.retigraph.pipeline.input.array.Variable;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;

/** Chooses sorted units by the labels that a sorter or a person gave them. */
final class Quality {
  /** A person's labels come before the sorter's. */
  static final List<String> COLUMNS =
      List.of("quality", "cluster_group", "group", "label", "KSLabel");

  private static final Pattern LABEL = Pattern.compile("(?i)good|mua|noise");

  private Quality() {}

  /** Each unit's label, or the empty text, from among the properties of the units. */
  static List<String> labels(Source source, List<Variable> properties, int units) {
    return ArrayTable.named(source, properties, COLUMNS, units)
        // A column of such a name may as well hold shanks or cell types.
        .filter(labels -> labels.stream().anyMatch(LABEL.asMatchPredicate()))
        .findFirst()
        .orElseGet(() -> Collections.nCopies(units, ""));
  }

  /**
   * The positions of the units to keep.
   *
   * @param labels each unit's, or the empty text
   */
  static int[] kept(List<String> labels, Reading reading) {
    SpikeSettings settings = reading.settings();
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
      throw reading.refusal(
          "has only clusters that are "
              + reason
              + ". Label some, or "
              + (settings.goodOnly()
                  ? "leave out spikes.good-only."
                  : "add --set spikes.keep-noise=true."));
    }
    if (kept.length < labels.size()) {
      RunLog log = reading.log();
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
