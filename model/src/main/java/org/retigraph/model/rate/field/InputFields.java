package org.retigraph.model.rate.field;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.input.Binning;
import org.retigraph.model.rate.input.Lattice;
import org.retigraph.model.rate.input.TrainingFrames;
import org.retigraph.model.rate.input.Window;

/** Some inputs, their values, and each cell's receptive field on them. */
public final class InputFields {
  private final TrainingFrames frames;
  private final Places places;
  private final Binning binning;
  private final float[][] series;
  private final Evidence evidence;
  private final List<ReceptiveField> fields;

  /** Reads the features once, and takes the cells' triggered averages. */
  InputFields(Places places, TrainingFrames frames) {
    this.frames = frames;
    this.places = places;
    Lattice lattice = places.lattice();
    // A table's columns may each have a unit of their own.
    int scales = places.onGrid() ? places.channels() : lattice.count();
    binning = Binning.standardising(frames.sequence(), places.inputOf(), scales);
    series = binning.read(frames.sequence());
    evidence = new Evidence(series.length, frames.lags());
    fields = findFields();
  }

  private List<ReceptiveField> findFields() {
    WhitenedAverages averages = new WhitenedAverages(series, frames);
    FieldFinder finder =
        new FieldFinder(places, series, frames.positions(), averages.persistence());
    ReceptiveField[] found = new ReceptiveField[frames.cells()];
    averages.forEach(
        Rows.all(found.length),
        input -> series[input],
        (average, cell) -> {
          found[cell] = finder.find(average);
          evidence.add(average);
        });
    averages.forEach(
        IntStream.range(0, found.length).filter(cell -> finder.isDoubtful(found[cell])).toArray(),
        new LocalContrast(series, places.lattice(), frames),
        (average, cell) -> {
          ReceptiveField field = finder.find(average);
          if (field.isClear() && field.clarity() > found[cell].clarity()) {
            found[cell] = field.unsigned();
            evidence.add(average);
          }
        });
    return List.of(found);
  }

  public Places places() {
    return places;
  }

  public Binning binning() {
    return binning;
  }

  /** The inputs along the sequence, by input and position. The arrays are shared. */
  public float[][] series() {
    return series;
  }

  /** By cell. */
  public List<ReceptiveField> fields() {
    return fields;
  }

  /** At most {@code most} pairs of an input and a lag bin, the likeliest to matter. */
  public Window window(int most) {
    return evidence.window(frames.lags(), most);
  }

  Evidence evidence() {
    return evidence;
  }

  /** The geometric mean over the cells, in which all unclear fields count alike. */
  double typical(ToDoubleFunction<ReceptiveField> clarity) {
    return Math.exp(
        fields.stream()
            .mapToDouble(
                field -> Math.log(Math.max(ReceptiveField.CLEAR, clarity.applyAsDouble(field))))
            .average()
            .orElseThrow());
  }

  /** The areas of the clear fields, ascending. */
  double[] clearAreas() {
    return fields.stream()
        .filter(ReceptiveField::isClear)
        .mapToDouble(ReceptiveField::area)
        .sorted()
        .toArray();
  }
}
