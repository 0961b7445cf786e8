package org.retigraph.pipeline.report.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Answers;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.pipeline.run.CellResults;
import org.retigraph.pipeline.stage.score.Interval;
import org.retigraph.pipeline.stage.score.Measure;
import org.retigraph.pipeline.util.io.CsvFile;
import org.retigraph.pipeline.util.settings.Values;

/** Writes the {@code cells.csv} of a run on rates. Its leading columns are a contract. */
public final class CellTable {

  /** A heading, and each cell's value under it, if it has one. */
  private record Column(String name, IntFunction<Optional<?>> value) {}

  private final Atlas atlas;
  private final List<Column> columns = new ArrayList<>();

  private CellTable(Atlas atlas) {
    this.atlas = atlas;
    profile("cell", cell -> Optional.of(cell.id()));
    centre("row", Centre::row);
    centre("column", Centre::column);
    shape("sigma_major", centre -> Optional.of(centre.sigmaMajor()));
    shape("sigma_minor", Centre::sigmaMinor);
    shape("angle", Centre::angle);
    field("polarity", field -> Optional.of(field.polarity().label()));
    field("latency_ms", field -> field.peak().flatMap(peak -> atlas.milliseconds(peak.latency())));
    field("biphasic_index", field -> field.peak().flatMap(CellField.Peak::biphasicIndex));
    profile("type", CellProfile::type);
  }

  /**
   * The scores on the first scored stimulus have plain names, and the others end in their stimulus.
   */
  public static void write(CellResults run, Path file) throws IOException {
    CellTable table = new CellTable(run.atlas());
    table.addScores(run);
    table.addDetails();
    run.byStimulus().stream().skip(1).forEach(table::addFurtherScores);
    table.save(file);
  }

  /** A saved model's cells, which have no scores. */
  public static void write(Atlas atlas, Path file) throws IOException {
    CellTable table = new CellTable(atlas);
    table.addDetails();
    table.save(file);
  }

  private void addScores(CellResults run) {
    score("features", cell -> run.evaluation(cell).features());
    score("model", cell -> run.evaluation(cell).model());
    score("spikes", cell -> (long) run.score(cell).value(Measure.SPIKES));
    score("bits_per_spike", cell -> run.score(cell).headline().value());
    score("bits_low", cell -> run.score(cell).headline().interval().low());
    score("bits_high", cell -> run.score(cell).headline().interval().high());
    score("correlation", cell -> run.score(cell).value(Measure.CORRELATION));
    score("explainable_variance", cell -> run.score(cell).value(Measure.EXPLAINABLE_VARIANCE));
    score("verdict", cell -> Values.format(run.evaluation(cell).verdict()));
    score("gain_over_glm", cell -> run.gainOverGlm(cell).orElse(Interval.NONE).value());
    score("gain_low", cell -> run.gainOverGlm(cell).orElse(Interval.NONE).low());
    score("gain_high", cell -> run.gainOverGlm(cell).orElse(Interval.NONE).high());
  }

  private void addFurtherScores(CellResults run) {
    String on = "_" + run.results().stimulus().name();
    for (Measure measure :
        List.of(Measure.BITS_PER_SPIKE, Measure.CORRELATION, Measure.EXPLAINABLE_VARIANCE)) {
      score(measure.column() + on, cell -> run.score(cell).value(measure));
    }
    score("verdict" + on, cell -> Values.format(run.evaluation(cell).verdict()));
  }

  private void addDetails() {
    Optional<Display> display = atlas.display();
    Optional<Double> pixelSize = display.flatMap(Display::pixelSize);
    shape("sigma_major_um", centre -> pixelSize.map(size -> size * centre.sigmaMajor()));
    shape(
        "sigma_minor_um",
        centre -> pixelSize.flatMap(size -> centre.sigmaMinor().map(sigma -> size * sigma)));
    centre("gaussian_fit", centre -> Optional.of(centre.fit()));
    field("latency_frames", field -> field.peak().map(CellField.Peak::latency));
    field("on_off_index", field -> Optional.of(field.onOffIndex()));
    profile("duplicate_of", cell -> cell.duplicate().map(CellProfile.Duplicate::of));
    profile(
        "duplicate_correlation", cell -> cell.duplicate().map(CellProfile.Duplicate::correlation));
    List<String> planes =
        display.map(Display::planes).filter(own -> own.size() > 1).orElse(List.of());
    for (int plane : Rows.all(planes.size())) {
      field("weight_" + planes.get(plane), field -> Optional.of(field.colourWeights()[plane]));
    }
    shape("diameter", centre -> Optional.of(centre.diameter()));
    field("surround_index", CellField::surroundIndex);
    field("direction_index", field -> field.gratings().map(Answers.Gratings::directionIndex));
    field(
        "preferred_direction",
        field -> field.gratings().flatMap(Answers.Gratings::preferredDirection));
    shape("diameter_um", centre -> pixelSize.map(size -> size * centre.diameter()));
    centre("cut_by_edge", centre -> display.map(own -> AtlasSummary.cutByEdge(centre, own)));
  }

  private void score(String name, IntFunction<Object> value) {
    columns.add(new Column(name, cell -> Optional.of(value.apply(cell))));
  }

  private void profile(String name, Function<CellProfile, Optional<?>> value) {
    columns.add(new Column(name, cell -> value.apply(atlas.cells().get(cell))));
  }

  private void field(String name, Function<CellField, Optional<?>> value) {
    profile(name, cell -> cell.clearField().flatMap(value));
  }

  private void centre(String name, Function<Centre, Optional<?>> value) {
    profile(name, cell -> cell.centre().flatMap(value));
  }

  private void shape(String name, Function<Centre, Optional<?>> value) {
    field(name, field -> field.wholeCentre().flatMap(value));
  }

  private void save(Path file) throws IOException {
    try (CsvFile csv = new CsvFile(file, columns.stream().map(Column::name).toList())) {
      for (int cell : Rows.all(atlas.cells().size())) {
        csv.row(
            Tables.rounded(
                columns.stream()
                    .map(column -> column.value.apply(cell).<Object>map(own -> own).orElse(""))
                    .toArray()));
      }
    }
  }
}
