package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.RateSummary;
import org.retigraph.pipeline.report.tables.StimulusSummary;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.run.Results;
import org.retigraph.pipeline.run.TrainResults;
import org.retigraph.pipeline.saved.ModelCard;
import org.retigraph.pipeline.stage.score.Measure;

/** The chapters of an atlas: the answer, the population, its types, and a card for each cell. */
final class AtlasChapters {
  /** A card shows its predictions for this many of the scored stimuli. */
  private static final int MOST_STIMULI = 4;

  private final Atlas atlas;
  private final LabUnits units;
  private final AtlasSummary summary;
  private final Optional<AtlasImages> images;

  /** The scored stimuli; none for a saved model. */
  private final List<CellResults> scored;

  private final Optional<TrainResults> trains;

  private AtlasChapters(
      Atlas atlas, boolean stills, List<CellResults> scored, Optional<TrainResults> trains) {
    this.trains = trains;
    this.atlas = atlas;
    this.scored = scored;
    units = LabUnits.of(atlas, stills);
    summary = new AtlasSummary(atlas, units);
    images = atlas.display().map(display -> new AtlasImages(display, units));
  }

  /** Those of a run. The cells' own figures are written at once. */
  static Page of(CellResults run, Optional<TrainResults> trains, List<String> notes, Path folder)
      throws IOException {
    Results results = run.results();
    AtlasChapters atlas =
        new AtlasChapters(
            run.atlas(), results.recording().stills().isPresent(), run.byStimulus(), trains);
    Chapter answer = atlas.answer().notes(notes);
    if (results.ofSeveralStimuli()) {
      answer.table(StimulusSummary.rows(results));
    }
    String title = "an atlas of " + AtlasSummary.count(run.cells(), "cell", "cells");
    return new Page(title, atlas.after(answer, ScoreFigures.name(run.together()), folder));
  }

  /** Those of a saved model, which has no scores or predictions. */
  static Page of(Atlas atlas, ModelCard card, Path folder) throws IOException {
    String model = card.model() + " on " + card.features();
    AtlasChapters own =
        new AtlasChapters(atlas, card.recipe().stills(), List.of(), Optional.empty());
    return new Page("the cells of " + model, own.after(own.answer(), model, folder));
  }

  private Chapter answer() {
    return new Chapter("The answer")
        .answers(scored.stream().map(RateSummary::answer).toList())
        .answers(trains.stream().map(TrainChapters::answer).toList())
        .answers(summary.sentences())
        .notes(summary.limits());
  }

  /** The answer, and all that follows it. */
  private List<Chapter> after(Chapter answer, String model, Path folder) throws IOException {
    List<Chapter> chapters = new ArrayList<>(List.of(answer));
    scored.stream().map(PopulationChapter::of).forEach(chapters::add);
    chapters.add(TrainChapters.ladder(scored));
    trains.ifPresent(own -> chapters.addAll(TrainChapters.of(own, units)));
    chapters.addAll(List.of(types(model), sharedFilters(), cells(folder)));
    return chapters;
  }

  private Chapter types(String model) {
    Chapter chapter = new Chapter("Types");
    List<List<CellProfile>> types = atlas.types();
    if (types.stream().mapToInt(List::size).sum() < 2) {
      return chapter;
    }
    TypeFigures figures = new TypeFigures(atlas, images.orElseThrow());
    boolean sizes = images.orElseThrow().display().dimensions() > 0;
    chapter.paragraph(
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
    chapter.table(summary.typeRows());
    // Three types stand in a row, each with its time course under its mosaic.
    for (int first = 0; first < types.size(); first += 3) {
      List<List<CellProfile>> row = types.subList(first, Math.min(types.size(), first + 3));
      chapter.figures(figures.mosaics(row)).figures(figures.courses(row));
    }
    return chapter.figures(figures.properties());
  }

  private Chapter sharedFilters() {
    Chapter chapter = new Chapter("Shared filters");
    return atlas.filters().isEmpty() || withFields().isEmpty()
        ? chapter
        : chapter.figures(List.of(SharedFilterFigure.of(atlas.filters(), images.orElseThrow())));
  }

  private List<Integer> withFields() {
    return cellsThat(cell -> atlas.cells().get(cell).field().isPresent()).toList();
  }

  private Stream<Integer> cellsThat(IntPredicate wanted) {
    return IntStream.range(0, atlas.cells().size()).filter(wanted).boxed();
  }

  private Chapter cells(Path folder) throws IOException {
    Optional<CellResults> run = scored.stream().findFirst();
    Chapter chapter = new Chapter("Each cell");
    chapter.paragraph(
        "Choose a heading to sort, or a cell to open its card below. All cards' figures are in"
            + " figures/cells.zip, as SVG and CSV."
            + (scored.size() > 1
                ? " The table's scores are for '" + scored.get(0).results().stimulus().name() + "'."
                : ""));
    List<List<String>> scores =
        run.map(RateSummary::cellRows)
            .orElseGet(() -> Collections.nCopies(atlas.cells().size() + 1, List.of()));
    int open = run.map(this::typicalCell).or(() -> withFields().stream().findFirst()).orElse(0);
    int threads = run.map(own -> own.results().resources().threads()).orElse(1);
    Card.addAll(
        chapter,
        summary.cellRows(scores),
        this::card,
        open,
        folder.resolve("figures/cells.zip"),
        threads);
    return chapter;
  }

  /** The first card is that of the median cell among the predicted ones, and not of the best. */
  private int typicalCell(CellResults run) {
    List<Integer> predicted =
        cellsThat(cell -> run.evaluation(cell).verdict().predicts())
            .sorted(Comparator.comparingDouble(cell -> run.score(cell).value(Measure.CORRELATION)))
            .toList();
    return predicted.isEmpty() ? 0 : predicted.get(predicted.size() / 2);
  }

  private Card card(int cell) {
    CellProfile profile = atlas.cells().get(cell);
    List<CellResults> shown = scored.stream().limit(MOST_STIMULI).toList();
    Chapter card = new Chapter(profile.id()).heading("Cell " + profile.id());
    card.paragraph(summary.describe(profile));
    shown.forEach(run -> card.paragraph(RateSummary.describe(run, cell)));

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
    field.map(CellFigures::triggeredAverage).ifPresent(figures::addAll);
    field.map(CellFigures::answers).ifPresent(figures::addAll);
    card.figures(figures);
    trains.ifPresent(own -> new CellTrainFigures(own, units, cell).addTo(card));
    return Card.of(card);
  }
}
