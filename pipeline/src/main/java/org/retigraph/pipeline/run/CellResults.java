package org.retigraph.pipeline.run;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.retigraph.extractors.InputException;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.pipeline.saved.SavedModel;
import org.retigraph.pipeline.stage.atlas.AtlasMaker;
import org.retigraph.pipeline.stage.group.Response;
import org.retigraph.pipeline.stage.score.Evaluation;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Score;

/**
 * A run on firing rates, cell by cell, under the one model that describes the cells.
 *
 * @param model that model's position among each target's
 */
public record CellResults(Results results, int model, Atlas atlas) {
  /** The model that the others are set against. */
  public static final String GLM = "glm";

  /**
   * As {@link #find}.
   *
   * @throws InputException if the run was not on firing rates
   */
  public static CellResults of(Pipeline.Explained run) {
    return find(run)
        .orElseThrow(
            () ->
                new InputException(
                    "Only a run on firing rates has results for each cell. Set the target to"
                        + " rates."));
  }

  /**
   * Empty unless each cell has a result. Takes the model that is best for all cells together, of
   * those that read pixels if any do. The baseline, {@code glm}, gives way to any other that beats
   * the controls: it has no graph, misses ON-OFF cells, and gains nothing over itself.
   */
  public static Optional<CellResults> find(Pipeline.Explained run) {
    if (!run.results().byCell()) {
      return Optional.empty();
    }
    List<Evaluation> models = run.results().overview().get(0).models();
    Function<Evaluation, Optional<Atlas>> atlas =
        own -> run.modelOf(own).flatMap(SavedModel::atlas);
    Evaluation chosen =
        models.stream()
            .max(
                Comparator.comparing(
                        (Evaluation own) -> atlas.apply(own).filter(Atlas::ofPixels).isPresent())
                    .thenComparing(own -> own.verdict().predicts() && !own.model().equals(GLM))
                    .thenComparingDouble(own -> own.score().headline().value()))
            .orElseThrow();

    return Optional.of(
        new CellResults(
            run.results(),
            models.indexOf(chosen),
            atlas.apply(chosen).orElseGet(() -> new AtlasMaker(chosen.fits()).blank())));
  }

  /** The same on each scored stimulus. The other methods speak of the first. */
  public List<CellResults> byStimulus() {
    return results.byStimulus().stream().map(one -> new CellResults(one, model, atlas)).toList();
  }

  public Response population() {
    return results.overview().get(0).target().whole();
  }

  public int cells() {
    return results.overview().get(0).outputs().size();
  }

  /** The result for all cells together. */
  public Evaluation together() {
    return results.overview().get(0).models().get(model);
  }

  /** One cell's results under every model. */
  public List<Evaluation> models(int cell) {
    return results.overview().get(0).outputs().get(cell).models();
  }

  public Evaluation evaluation(int cell) {
    return models(cell).get(model);
  }

  public Score score(int cell) {
    return evaluation(cell).score();
  }

  public CellProfile profile(int cell) {
    return atlas.cells().get(cell);
  }

  /**
   * The position of {@code glm} on the same features, if it was run and is not the model itself.
   */
  public OptionalInt glm() {
    List<Evaluation> models = results.overview().get(0).models();
    return IntStream.range(0, models.size())
        .filter(m -> m != model && models.get(m).model().equals(GLM))
        .filter(m -> models.get(m).features().equals(together().features()))
        .findFirst();
  }

  /** The bits a spike that the model gains over {@code glm}, with a paired interval. */
  public Optional<Interval> gainOverGlm(int cell) {
    return glm().stream()
        .mapToObj(
            m -> score(cell).headline().minus(models(cell).get(m).score().headline()).interval())
        .findFirst();
  }
}
