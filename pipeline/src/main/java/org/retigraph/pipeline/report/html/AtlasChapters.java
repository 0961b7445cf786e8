package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.RateSummary;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.stage.score.Measure;

/** The report on firing rates: the answer, the population, its types, and a card for each cell. */
final class AtlasChapters {
  /** A card shows its predictions for this many of the scored stimuli. */
  private static final int MOST_STIMULI = 4;

  private final Page page;
  private final Atlas atlas;
  private final LabUnits units;
  private final AtlasSummary summary;
  private final Optional<AtlasImages> images;

  /** The scored stimuli; none for a saved model. */
  private final List<CellResults> scored;

  private AtlasChapters(String title, Atlas atlas, boolean stills, List<CellResults> scored) {
    this.atlas = atlas;
    this.scored = scored;
    page = new Page(title);
    units = LabUnits.of(atlas, stills);
    summary = new AtlasSummary(atlas, units);
    images = atlas.display().map(display -> new AtlasImages(display, units));
  }

  /** The page of a run, up to its cells. The cells' own figures are written at once. */
  static Page of(CellResults run, List<String> notes, Path folder) throws IOException {
    Results results = run.results();
    AtlasChapters report =
        new AtlasChapters(
            "Retigraph: an atlas of " + AtlasSummary.count(run.cells(), "cell", "cells"),
            run.atlas(),
            results.recording().stills().isPresent(),
            run.byStimulus());
    Page page = report.page;
    page.chapter("The answer");
    report.scored.forEach(one -> page.answer(RateSummary.answer(one)));
    report.addSummary();
    notes.forEach(page::note);
    if (results.ofSeveralStimuli()) {
      page.table(StimulusSummary.rows(results));
    }
    report.scored.forEach(one -> PopulationChapter.add(page, one));
    report.addTypes(ScoreFigures.name(run.together()));
    report.addSharedFilters();
    report.addCells(
        RateSummary.cellRows(run), medianCell(run), folder, results.resources().threads());
    return page;
  }

  /** The page of a saved model, which has no scores or predictions. */
  static Page of(Atlas atlas, ModelCard card, Path folder) throws IOException {
    String model = card.model() + " on " + card.features();
    AtlasChapters report =
        new AtlasChapters(
            "Retigraph: the cells of " + model, atlas, card.recipe().stills(), List.of());
    report.page.chapter("The answer");
    report.addSummary();
    report.addTypes(model);
    report.addSharedFilters();
    int cells = atlas.cells().size();
    int open =
        IntStream.range(0, cells)
            .filter(c -> atlas.cells().get(c).field().isPresent())
            .findFirst()
            .orElse(0);
    report.addCells(Collections.nCopies(cells + 1, List.of()), open, folder, 1);
    return report.page;
  }

  /** The first card is that of a typical cell among the predicted ones, and not of the best. */
  private static int medianCell(CellResults run) {
    List<Integer> predicted =
        IntStream.range(0, run.cells())
            .filter(cell -> run.evaluation(cell).verdict().predicts())
            .boxed()
            .sorted(Comparator.comparingDouble(cell -> run.score(cell).value(Measure.CORRELATION)))
            .toList();
    return predicted.isEmpty() ? 0 : predicted.get(predicted.size() / 2);
  }

  private void addSummary() {
    summary.sentences().forEach(page::answer);
    summary.limits().forEach(page::note);
  }

  private void addTypes(String model) {
    if (atlas.types().stream().mapToInt(List::size).sum() < 2) {
      return;
    }
    TypeFigures figures = new TypeFigures(atlas, images.orElseThrow());
    boolean sizes = images.orElseThrow().display().dimensions() > 0;
    page.chapter("Types");
    page.paragraph(
        "The cells are measured on the model '"
            + model
            + "', fitted to all training frames. Cells of one polarity form separate types where a"
            + " gap lies between their time courses or sizes, or where these are too unlike for one"
            + " mean. A type may hold several that these data cannot tell apart. The table has"
            + " medians."
            + (sizes ? " A diameter is twice the Gaussian's standard deviation." : "")
            + (sizes && units.pixelSize().isEmpty()
                ? " Set movie.pixel-size to get micrometres."
                : ""));
    page.table(summary.typeRows());
    // Three types stand in a row, each with its time course under its mosaic.
    List<List<CellProfile>> types = atlas.types();
    for (int first = 0; first < types.size(); first += 3) {
      List<List<CellProfile>> row = types.subList(first, Math.min(types.size(), first + 3));
      page.figures("", figures.mosaics(row));
      page.figures("", figures.courses(row));
    }
    page.figures("", figures.properties());
  }

  private void addSharedFilters() {
    if (!atlas.filters().isEmpty()
        && atlas.cells().stream().anyMatch(cell -> cell.field().isPresent())) {
      page.chapter("Shared filters");
      page.figures("", List.of(SharedFilterFigure.of(atlas.filters(), images.orElseThrow())));
    }
  }

  private void addCells(List<List<String>> scores, int open, Path folder, int threads)
      throws IOException {
    page.chapter("Each cell");
    page.paragraph(
        "Choose a heading to sort, or a cell to open its card below. All cards' figures are in"
            + " figures/cells.zip, as SVG and CSV."
            + (scored.size() > 1
                ? " The table's scores are for '" + scored.get(0).results().stimulus().name() + "'."
                : ""));
    Card.addAll(
        page,
        summary.cellRows(scores),
        this::card,
        open,
        folder.resolve("figures/cells.zip"),
        threads);
  }

  private Card card(int cell) {
    CellProfile profile = atlas.cells().get(cell);
    List<CellResults> shown = scored.stream().limit(MOST_STIMULI).toList();
    List<String> paragraphs = new ArrayList<>(List.of(summary.describe(profile)));
    shown.forEach(run -> paragraphs.add(RateSummary.describe(run, cell)));
    Optional<CellFigures> field =
        profile.field().map(own -> new CellFigures(images.orElseThrow(), own));
    Optional<AnchorFigures> anchors = profile.graph().map(view -> new AnchorFigures(view, units));
    List<Figure> figures = new ArrayList<>(field.map(CellFigures::properties).orElse(List.of()));
    // Where there is no map, the strongest stimulus fills the first row.
    boolean roomy = figures.size() < 3;
    field.filter(unused -> roomy).map(CellFigures::strongest).ifPresent(figures::add);
    shown.forEach(run -> figures.add(new PredictionFigure(run, units, cell).draw()));
    anchors.map(AnchorFigures::graph).ifPresent(figures::add);
    anchors.flatMap(own -> images.flatMap(own::stimuli)).ifPresent(figures::add);
    field.filter(unused -> !roomy).map(CellFigures::strongest).ifPresent(figures::add);
    return new Card(profile.id(), paragraphs, figures);
  }
}
