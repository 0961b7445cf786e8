package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.explain.Explanation;
import org.retigraph.pipeline.stage.explain.FieldMap;
import org.retigraph.pipeline.stage.explain.TriggeredAverage;

/** What a model's maps show, in words, and where they may be cut off. */
final class FieldNotes {

  private FieldNotes() {}

  /**
   * The time course that gives a target its polarity: at the average's own peak if that is clear,
   * and otherwise at the peak of a model's field. A model's grid may be coarser than a small field,
   * and then peaks beside it, where the average shows nothing.
   */
  static TriggeredAverage.Course course(TriggeredAverage average, Optional<FieldMap> ofModel) {
    FieldMap own = average.map();
    boolean clear = average.standsOut(own.peak().value());
    FieldMap map = clear ? own : ofModel.orElse(own);
    int at = map.peak().at();
    TriggeredAverage.Course course = average.courseAt(map.row(at), map.column(at));
    // The largest of many chance values would pass the test that is meant for one place.
    return clear || ofModel.isPresent() ? course : new TriggeredAverage.Course(course.values(), 0);
  }

  private static String change(double sign) {
    return sign > 0 ? "brightening (ON)" : "darkening (OFF)";
  }

  /** Where, when and to what sign of brightness the target responds most. */
  static String peak(TriggeredAverage average, Optional<FieldMap> ofModel, LabUnits units) {
    FieldMap map = average.map();
    FieldMap.Peak peak = map.peak();
    if (!average.standsOut(peak.value())) {
      int sign = course(average, ofModel).sign();
      return sign == 0
          ? "The spike-triggered average has no peak that stands clear of chance, so it gives no"
              + " polarity or latency."
          : "Where the model's field peaks, the spike-triggered average shows "
              + change(sign)
              + ". It is too weak to give a place or a latency by itself.";
    }
    String change =
        map.layers().stream()
            .map(layer -> Map.entry(layer.channel(), layer.byLag().get(peak.lag())[peak.at()]))
            .filter(plane -> average.standsOut(plane.getValue()))
            .map(
                plane ->
                    change(plane.getValue())
                        + (plane.getKey().isEmpty() ? "" : " of " + plane.getKey()))
            .collect(Collectors.joining(" and "));
    return "The spike-triggered average peaks with "
        + change
        + (map.uniform()
            ? ""
            : " at row "
                + Math.round(map.row(peak.at()))
                + ", column "
                + Math.round(map.column(peak.at())))
        + (map.lags().length > 1
            ? ", " + units.duration(map.lags()[peak.lag()]) + " before the spikes."
            : ".");
  }

  /** Warnings of a response that lies at the edge of what the features see, or beyond it. */
  static List<String> edges(SavedModel model) {
    Explanation explanation = model.explanation();
    LabUnits units = LabUnits.of(model.card());
    List<String> notes = new ArrayList<>();
    Optional<FieldMap> average =
        explanation
            .triggeredAverage()
            .filter(own -> own.standsOut(own.map().peak().value()))
            .map(TriggeredAverage::map);
    if (model.card().training().isPresent()
        && average.filter(FieldMap::peaksAtBorder).isPresent()) {
      notes.add("The field peaks at the edge of the screen, so part of it may lie outside.");
    }
    if (model.card().recipe().stills()) {
      return notes;
    }
    int oldest = explanation.oldestLag();
    String advice =
        " Lengthen the features' window, as with pixels.window, dog.lags or --transform lags:N.";
    Optional<Integer> latency = average.map(map -> map.lags()[map.peak().lag()]);
    if (latency.filter(lag -> lag > oldest).isPresent()) {
      notes.add(
          "The spike-triggered average peaks "
              + units.duration(latency.get())
              + " before the spikes, past the edge of the model's window, whose oldest lag is "
              + units.duration(oldest)
              + "."
              + advice);
    } else if (cutOff(explanation)) {
      notes.add(
          "The model's field peaks at the edge of its window, at the oldest lag, so an earlier part"
              + " may be cut off."
              + advice);
    }
    if (latency.filter(lag -> lag == 0).isPresent()) {
      notes.add(
          "The spike-triggered average peaks at the edge of its window, in the frame of the spikes"
              + " themselves. Unless the stimulus changes slowly, check that the spikes are not"
              + " aligned too early.");
    }
    return notes;
  }

  /** How many of the predicted targets' fields may be cut off in time, if any are. */
  static List<String> cutOff(List<SavedModel> models) {
    long count =
        models.stream()
            .filter(own -> !own.card().recipe().stills() && cutOff(own.explanation()))
            .count();
    String note =
        "For %s of the %s targets that are predicted, the model's field peaks at the edge of its"
            + " window, at the oldest lag. A longer window may predict them better.";
    return count == 0 ? List.of() : List.of(note.formatted(count, models.size()));
  }

  /** Whether one of a model's fields is strongest at its oldest lag. */
  private static boolean cutOff(Explanation explanation) {
    return FieldMap.of(explanation).stream().anyMatch(FieldMap::peaksAtOldestLag);
  }
}
