package org.retigraph.pipeline.report.html;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.pipeline.report.tables.AtlasSummary;
import org.retigraph.pipeline.report.tables.Column;
import org.retigraph.pipeline.report.tables.Glossary;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.report.tables.PlainAnswer;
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

  private static final String ANSWER = "The answer";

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
    Chapter answer = atlas.answer(ANSWER, List.of()).notes(notes);
    if (results.ofSeveralStimuli()) {
      answer.table(StimulusSummary.rows(results));
    }
    String title = "an atlas of " + AtlasSummary.count(run.cells(), "cell", "cells");
    return new Page(title, atlas.after(answer, ScoreFigures.name(run.together()), folder));
  }

  /** The same, to follow another run's chapters. */
  static List<Chapter> asSecondQuestion(CellResults run, Path folder) throws IOException {
    AtlasChapters atlas =
        new AtlasChapters(
            run.atlas(),
            run.results().recording().stills().isPresent(),
            run.byStimulus(),
            Optional.empty());
    return atlas.after(
        atlas.answer("The second question: each cell's firing rate", List.of()),
        ScoreFigures.name(run.together()),
        folder);
  }

  /**
   * Those of a saved model, which has no predictions, and only the scores of all cells together.
   */
  static Page of(Atlas atlas, ModelCard card, Path folder) throws IOException {
    String model = card.model() + " on " + card.features();
    AtlasChapters own =
        new AtlasChapters(atlas, card.recipe().stills(), List.of(), Optional.empty());
    return new Page(
        "the cells of " + model,
        own.after(own.answer(ANSWER, PlainAnswer.of(card)), model, folder));
  }

  private Chapter answer(String title, List<String> first) {
    return new Chapter(title)
        .answers(first)
        .answers(scored.stream().map(RateSummary::answer).toList())
        .answers(scored.stream().flatMap(own -> RateSummary.best(own).stream()).toList())
        .answers(trains.stream().map(TrainChapters::answer).toList())
        .answers(summary.sentences())
        .figures(typed() ? new TypeFigures(atlas, images.orElseThrow()).overview() : List.of())
        .notes(summary.limits());
  }

  private boolean typed() {
    return atlas.types().stream().mapToInt(List::size).sum() > 1;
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
    if (!typed()) {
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
    return chapter
        .figures(atlas.types().stream().flatMap(type -> figures.of(type).stream()).toList())
        .figures(figures.properties());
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
        "Choose a heading to sort, or a cell to open its card below. A cell's outline or point in"
            + " any figure opens its card too. All cards' figures are in figures/cells.zip, as SVG"
            + " and CSV.");
    List<Column> scores =
        scored.stream()
            .limit(MOST_STIMULI)
            .flatMap(own -> RateSummary.cellColumns(own, own.equals(scored.get(0))).stream())
            .toList();
    List<Column> columns = summary.cellColumns(scores);
    chapter.definitions(Glossary.ofColumns(columns.stream().map(Column::heading).toList()));
    int open = run.map(this::typicalCell).or(() -> withFields().stream().findFirst()).orElse(0);
    int threads = run.map(own -> own.results().resources().threads()).orElse(1);
    Card.addAll(chapter, columns, this::card, open, folder.resolve("figures/cells.zip"), threads);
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
    Chapter card = Chapter.ofCell(profile.id());
    card.paragraph(summary.describe(profile));
    shown.forEach(run -> card.paragraph(RateSummary.describe(run, cell)));

    Optional<CellFigures> field =
        profile.field().map(own -> new CellFigures(images.orElseThrow(), own));
    Optional<AnchorFigures> anchors = profile.graph().map(view -> new AnchorFigures(view, units));
    card.figures(field.map(CellFigures::properties).orElse(List.of()))
        .figures(shown.stream().map(run -> new PredictionFigure(run, units, cell).draw()).toList())
        .part("To compare", field.map(CellFigures::triggeredAverage).orElse(List.of()))
        .part(
            "The model's answers to stimuli that the cell never saw",
            field.map(CellFigures::answers).orElse(List.of()))
        .part(
            "Inside the model",
            Stream.of(
                    anchors.map(AnchorFigures::graph),
                    anchors.flatMap(own -> images.flatMap(own::stimuli)))
                .flatMap(Optional::stream)
                .toList());
    trains.ifPresent(own -> new CellTrainFigures(own, units, cell).addTo(card));
    return Card.of(card);
  }
}
