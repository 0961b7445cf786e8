package org.retigraph.pipeline.report.tables;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.retigraph.pipeline.experiment.Catalog;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.stage.score.TargetResult;

/** What the names in a table of scores mean. */
public final class Glossary {
  private Glossary() {}

  /**
   * By name: the features, the models and the controls of some results, and the columns of their
   * table.
   */
  public static Map<String, String> of(List<Results> all, List<String> headings) {
    Map<String, String> meanings = new LinkedHashMap<>();
    for (Results results : all) {
      Catalog catalog = results.experiment().workspace().catalog();
      for (Evaluation model : results.overview().get(0).models()) {
        meanings.put(
            model.model(), "A model. " + sentence(catalog.model(model.model()).description()));
      }
      if (!results.experiment().hasReadyFeatures()) {
        results.experiment().featureSets().stream()
            .flatMap(List::stream)
            .forEach(
                name ->
                    meanings.put(
                        name, "The features. " + sentence(catalog.extractor(name).description())));
      }
    }
    for (Results results : all) {
      for (TargetResult target : results.overview()) {
        target
            .controls()
            .forEach((name, score) -> meanings.put(name, control(name, score.measure())));
      }
    }
    meanings.putAll(ofColumns(headings));
    return meanings;
  }

  /** Those of a table's headings that need explaining. */
  public static Map<String, String> ofColumns(List<String> headings) {
    Map<String, String> meanings = new LinkedHashMap<>();
    headings.forEach(heading -> column(heading).ifPresent(own -> meanings.put(heading, own)));
    return meanings;
  }

  /** A provider's line is written for a list, and numbers equations as the thesis does. */
  private static String sentence(String description) {
    String text =
        description
            .replaceFirst("^(baseline|firing rates): ", "")
            .replaceAll("\\((Equation \\d+)\\)", "($1 of Parhizkar's thesis, 2023)");
    return text.isEmpty()
        ? ""
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1) + ".";
  }

  private static String control(String name, Measure measure) {
    return switch (name) {
      case TargetResult.CLOCK ->
          "A control that knows only when a frame was shown. A model must beat it to have learned"
              + " from the stimulus.";
      case TargetResult.CEILING ->
          "What the other trials of the same stimulus predict. With few trials it is noisy and"
              + " low.";
      case TargetResult.MEAN_RATE ->
          "A control that always gives each cell's mean rate in the training frames.";
      default ->
          measure == Measure.BALANCED_ACCURACY
              ? "A control that always gives the commonest answer."
              : "A control that always gives the mean of the training frames.";
    };
  }

  private static Optional<String> column(String heading) {
    return Optional.ofNullable(
        switch (heading) {
          case "balanced accuracy" ->
              "The share that was predicted rightly, with both answers weighed equally. Chance is"
                  + " 0.5.";
          case "AUC" -> "The area under the curve of hits against false alarms. Chance is 0.5.";
          case "R²" ->
              "The share of the variance that was explained. Under 0, the mean would have done"
                  + " better.";
          case "bits a spike" ->
              "What a prediction gains over each cell's mean rate, in Poisson log-likelihood."
                  + " Chance is 0.";
          case "explainable variance" ->
              "The share that was predicted of the variance that is not noise between trials.";
          case "biphasic index" ->
              "The height of the time course's second lobe, as a share of its first.";
          case "surround index" ->
              "The field's summed weight beyond 2.5 standard deviations, as a share of that within,"
                  + " with the sign turned: about -0.05 for a plain Gaussian with no surround, and"
                  + " 1 for a balanced surround.";
          case "direction index" ->
              "The length of the vector sum of the model's rates under drifting gratings, over"
                  + " their plain sum: 0 for no preference, and 1 for one direction alone.";
          case "gain over glm" -> "The bits a spike that the model gains over glm.";
          case Summary.DIFFERENCE ->
              "The score minus the best one for the same target. Its interval is paired, and if it"
                  + " holds 0, the two are level. It does not allow for how many were compared.";
          default -> null;
        });
  }
}
