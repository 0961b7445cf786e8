package org.retigraph.pipeline.report.tables;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;
import org.retigraph.model.rate.atlas.Answers;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.model.rate.atlas.CellField;
import org.retigraph.model.rate.atlas.CellProfile;
import org.retigraph.model.rate.atlas.Centre;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.Polarity;
import org.retigraph.pipeline.report.plot.Axis;

/** An atlas in words and in rows of text. A header comes first. */
public record AtlasSummary(Atlas atlas, LabUnits units) {
  private static final String NONE = Column.NONE;

  /** What the cells are like, in a sentence or two; none if no field is clear. */
  public List<String> sentences() {
    List<CellField> fields = clear(atlas.cells());
    List<String> sentences = new ArrayList<>();
    if (!fields.isEmpty()) {
      int types = atlas.types().size();
      String what = dimensions() == 0 ? "time course" : "receptive field";
      sentences.add(
          (fields.size() == 1
                  ? "One cell has a clear "
                      + what
                      + ", and is "
                      + fields.get(0).polarity().label()
                      + "."
                  : fields.size()
                      + " cells have a clear "
                      + what
                      + ": "
                      + polarities(fields)
                      + ". They fall into "
                      + count(types, "type.", "types."))
              + medians(fields));
    }
    long duplicates = atlas.cells().stream().filter(cell -> cell.duplicate().isPresent()).count();
    if (duplicates > 0) {
      sentences.add(
          count(duplicates, "unit looks like a duplicate", "units look like duplicates")
              + " of another.");
    }
    return sentences.isEmpty() ? sentences : List.of(String.join(" ", sentences));
  }

  public static String count(long number, String one, String several) {
    return number + " " + (number == 1 ? one : several);
  }

  private int dimensions() {
    return atlas.display().map(Display::dimensions).orElse(0);
  }

  private static List<CellField> clear(List<CellProfile> cells) {
    return cells.stream().flatMap(cell -> cell.clearField().stream()).toList();
  }

  private static String polarities(List<CellField> fields) {
    return Arrays.stream(Polarity.values())
        .map(own -> Map.entry(own, fields.stream().filter(f -> f.polarity() == own).count()))
        .filter(entry -> entry.getValue() > 0)
        .sorted(Map.Entry.<Polarity, Long>comparingByValue().reversed())
        .map(entry -> entry.getValue() + " " + entry.getKey().label())
        .collect(Collectors.joining(", "));
  }

  private String medians(List<CellField> fields) {
    List<String> parts = new ArrayList<>();
    latency(fields).ifPresent(text -> parts.add("latency is " + text + " " + units.lagUnit()));
    diameter(fields).ifPresent(text -> parts.add("diameter is " + text + " " + units.lengthUnit()));
    String the = fields.size() > 1 ? "he median " : "he ";
    return parts.isEmpty() ? "" : " T" + the + String.join(", and t" + the, parts) + ".";
  }

  private static Optional<Double> median(
      List<CellField> fields, Function<CellField, Optional<Double>> value) {
    double[] values =
        fields.stream().flatMap(f -> value.apply(f).stream()).mapToDouble(v -> v).toArray();
    return values.length == 0 ? Optional.empty() : Optional.of(StatUtils.percentile(values, 50));
  }

  private Optional<String> latency(List<CellField> fields) {
    return median(fields, field -> field.peak().map(CellField.Peak::latency)).map(units::lagText);
  }

  private Optional<String> diameter(List<CellField> fields) {
    return median(fields, field -> field.wholeCentre().map(units::diameter))
        .map(size -> Axis.number(size, 3));
  }

  private static Optional<String> biphasic(List<CellField> fields) {
    return median(fields, field -> field.peak().flatMap(CellField.Peak::biphasicIndex))
        .map(index -> fixed(index, 2));
  }

  static String fixed(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString()
        : NONE;
  }

  /** Why some values are missing, and how to get them. */
  public List<String> limits() {
    if (!atlas.ofPixels()) {
      return List.of(
          "This model reads other features than the movie's own pixels, so it shows no receptive"
              + " fields, time courses or types. For those, run with the default extractor and"
              + " transform.");
    }
    List<CellField> fields = atlas.cells().stream().flatMap(cell -> cell.field().stream()).toList();
    if (fields.isEmpty()) {
      return List.of(
          "Only cells that a fitted model is shown to predict get a receptive field and a type.");
    }
    List<String> limits = new ArrayList<>();
    if (dimensions() == 0) {
      limits.add(
          "The stimulus is alike all over the screen, or has too few pixels, so it cannot show a"
              + " cell's place or size.");
    } else if (dimensions() == 1) {
      limits.add(
          "The stimulus varies along one axis, so each cell has one coordinate and one width.");
    }
    long unclear = fields.stream().filter(field -> !field.clear()).count();
    if (unclear > 0) {
      limits.add(
          "No Gaussian fits the field of "
              + count(
                  unclear, "predicted cell. Its card shows", "predicted cells. Their cards show")
              + " the map, but no numbers.");
    }
    long cutOff = fields.stream().filter(CellField::cutOff).count();
    if (cutOff > 0) {
      limits.add(
          count(cutOff, "field is", "fields are")
              + " larger than what the model reads for a cell, and so gave no size, and too small"
              + " an outline. Fit such cells on their own, as in --target rates:3,7.");
    }
    long atEdge = atlas.cells().stream().filter(cell -> cutByEdge(atlas, cell)).count();
    if (atEdge > 0) {
      limits.add(
          count(atEdge, "field is", "fields are")
              + " cut by the edge of the screen, which makes a place and a size uncertain. The"
              + " table of cells marks them.");
    }
    limits.addAll(limitsInTime(clear(atlas.cells())));
    return limits;
  }

  private List<String> limitsInTime(List<CellField> fields) {
    if (units.stills()) {
      return List.of("Still images have no time, so the cells have no time course or latency.");
    }
    List<String> limits = new ArrayList<>();
    long late = fields.stream().filter(field -> field.peak().isEmpty()).count();
    if (late > 0) {
      limits.add(
          count(late, "time course peaks", "time courses peak")
              + " at the edge of the window, and so gave no latency."
              + lookFurther());
    }
    long cut =
        fields.stream()
            .flatMap(field -> field.peak().stream())
            .filter(peak -> peak.biphasicIndex().isEmpty())
            .count();
    if (cut > 0) {
      limits.add(
          count(cut, "time course goes", "time courses go")
              + " on beyond the look-back, and so gave no biphasic index."
              + lookFurther());
    }
    long early =
        fields.stream()
            .flatMap(field -> field.peak().stream())
            .filter(peak -> peak.latency() == 0)
            .count();
    if (early > 0) {
      limits.add(
          count(early, "time course peaks", "time courses peak")
              + " in the spike's own frame. Unless frames are long, check that the spikes are"
              + " aligned with the movie.");
    }
    if (units.hertz().isEmpty()) {
      limits.add(
          "The frame rate is not known, so times are in frames. Give --rate for milliseconds.");
    }
    return limits;
  }

  /** It names the look-back in use, since a setting below that would shorten it. */
  private String lookFurther() {
    Display display = atlas.display().orElseThrow();
    return " The look-back is at most "
        + units.duration(display.lagEdges()[display.bins()] - 1)
        + ". Set rates.lookback, in seconds, to more than that.";
  }

  /** Each type, with its cells' medians. */
  public List<List<String>> typeRows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(Summary.cells(List.of("type", "polarity", "cells"), measureNames(), List.of()));
    for (List<CellProfile> type : atlas.types()) {
      List<CellField> fields = clear(type);
      List<String> names =
          List.of(
              type.get(0).type().orElseThrow().toString(),
              fields.get(0).polarity().label(),
              Integer.toString(type.size()));
      rows.add(Summary.cells(names, measures(fields), List.of()));
    }
    return Summary.withoutEmptyColumns(rows);
  }

  private List<String> measureNames() {
    return List.of(
        "diameter (" + units.lengthUnit() + ")",
        "latency (" + units.lagUnit() + ")",
        "biphasic index");
  }

  private List<String> measures(List<CellField> fields) {
    return Stream.of(diameter(fields), latency(fields), biphasic(fields))
        .map(text -> text.orElse(NONE))
        .toList();
  }

  /** Each cell's properties, and beside them some scores. */
  public List<Column> cellColumns(List<Column> scores) {
    List<String> measures = measureNames();
    List<Column> columns =
        new ArrayList<>(
            List.of(
                words("polarity", cell -> cell.clearField().map(field -> field.polarity().label())),
                words("type", cell -> cell.type().map(Object::toString)),
                numbers(
                    measures.get(0),
                    field -> field.wholeCentre().map(units::diameter),
                    size -> Axis.number(size, 3)),
                words(
                    "cut by the edge",
                    cell -> Optional.of("yes").filter(unused -> cutByEdge(atlas, cell))),
                numbers(
                    measures.get(1),
                    field -> field.peak().map(CellField.Peak::latency),
                    units::lagText),
                numbers(
                    measures.get(2),
                    field -> field.peak().flatMap(CellField.Peak::biphasicIndex),
                    index -> fixed(index, 2)),
                numbers("surround index", CellField::surroundIndex, index -> fixed(index, 2)),
                numbers(
                    "direction index",
                    field -> field.gratings().map(Answers.Gratings::directionIndex),
                    index -> fixed(index, 2))));
    columns.addAll(scores);
    columns.add(words("duplicate of", cell -> cell.duplicate().map(own -> "cell " + own.of())));
    columns.removeIf(Column::blank);
    columns.add(0, words("cell", cell -> Optional.of(cell.id())));
    return columns;
  }

  private Column words(String heading, Function<CellProfile, Optional<String>> text) {
    return Column.words(heading, atlas.cells().stream().map(cell -> text.apply(cell).orElse(NONE)));
  }

  private Column numbers(
      String heading, Function<CellField, Optional<Double>> value, DoubleFunction<String> format) {
    return Column.numbers(
        heading,
        atlas.cells().stream()
            .mapToDouble(cell -> cell.clearField().flatMap(value).orElse(Double.NaN)),
        format);
  }

  /** Whether a cell's outline, at one standard deviation, passes the edge of the screen. */
  private static boolean cutByEdge(Atlas atlas, CellProfile cell) {
    return cell.centre()
        .filter(centre -> cutByEdge(centre, atlas.display().orElseThrow()))
        .isPresent();
  }

  static boolean cutByEdge(Centre centre, Display display) {
    double turn = Math.toRadians(centre.angle().orElse(0.0));
    double major = centre.sigmaMajor();
    double minor = centre.sigmaMinor().orElse(major);
    double across = Math.hypot(major * Math.cos(turn), minor * Math.sin(turn));
    double down = Math.hypot(major * Math.sin(turn), minor * Math.cos(turn));
    return centre
            .column()
            .filter(
                x -> x - across < display.left() || x + across > display.left() + display.width())
            .isPresent()
        || centre
            .row()
            .filter(y -> y - down < display.top() || y + down > display.top() + display.height())
            .isPresent();
  }

  /** One cell in a few sentences. */
  public String describe(CellProfile cell) {
    List<String> sentences = new ArrayList<>();
    cell.clearField()
        .ifPresent(field -> sentences.addAll(describe(field, cell.type().orElseThrow())));
    if (cell.clearField().isEmpty() && atlas.ofPixels()) {
      sentences.add(
          cell.field().isPresent()
              ? "No Gaussian fits its field, so it gets no numbers."
              : "The model is not shown to predict it, so it gets no receptive field.");
    }
    if (cutByEdge(atlas, cell)) {
      sentences.add("The edge of the screen cuts its field, so its place and size are uncertain.");
    }
    cell.duplicate()
        .ifPresent(
            other ->
                sentences.add(
                    "It may be a duplicate of cell "
                        + other.of()
                        + ": "
                        + (other.sameField() ? "their fields and time courses coincide, and " : "")
                        + "their counts correlate at "
                        + fixed(other.correlation(), 2)
                        + " beyond what the stimulus explains."));
    return String.join(" ", sentences);
  }

  private List<String> describe(CellField field, int type) {
    List<String> sentences =
        new ArrayList<>(List.of(field.polarity().label() + ", type " + type + "."));
    field.centre().map(centre -> describe(centre, field.cutOff())).ifPresent(sentences::add);
    field
        .peak()
        .ifPresent(
            peak ->
                sentences.add(
                    "Its latency is %s %s%s."
                        .formatted(
                            units.lagText(peak.latency()),
                            units.lagUnit(),
                            peak.biphasicIndex()
                                .map(index -> ", and its biphasic index " + fixed(index, 2))
                                .orElse(""))));
    field
        .surroundIndex()
        .ifPresent(index -> sentences.add("Its surround index is " + fixed(index, 2) + "."));
    field
        .gratings()
        .ifPresent(
            gratings ->
                sentences.add(
                    "Under drifting gratings, its model has a direction index of "
                        + fixed(gratings.directionIndex(), 2)
                        + gratings
                            .preferredDirection()
                            .map(angle -> ", towards " + fixed(angle, 0) + " degrees.")
                            .orElse(".")));
    List<String> planes = atlas.display().orElseThrow().planes();
    if (planes.size() > 1) {
      sentences.add(
          IntStream.range(0, planes.size())
              .mapToObj(p -> planes.get(p) + " " + fixed(field.colourWeights()[p], 2))
              .collect(Collectors.joining(", ", "Its colour weights are ", ".")));
    }
    return sentences;
  }

  private String describe(Centre centre, boolean cutOff) {
    DoubleFunction<String> length =
        pixels -> Axis.number(units.length(pixels), 3) + " " + units.lengthUnit();
    DoubleFunction<String> place =
        pixels -> fixed(units.length(pixels), units.pixelSize().isPresent() ? 0 : 1);
    return "Its centre is at "
        + Stream.of(
                centre.row().map(row -> "row " + place.apply(row)),
                centre.column().map(column -> "column " + place.apply(column)))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(", "))
        + " ("
        + units.lengthUnit()
        + ")"
        + (cutOff
            ? ". The model reads only a part of it, so it gets no size."
            : ". Its diameter is "
                + length.apply(centre.diameter())
                + centre
                    .sigmaMinor()
                    .map(
                        minor ->
                            ": twice the geometric mean of its standard deviations, "
                                + Axis.number(units.length(centre.sigmaMajor()), 3)
                                + " and "
                                + length.apply(minor)
                                + ".")
                    .orElse(", which is two standard deviations."));
  }
}
