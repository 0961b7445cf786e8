package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.retigraph.model.data.Floats;
import org.retigraph.model.rate.atlas.Answers;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;

/** What a cell's card shows of its model's answers to stimuli that it never saw. */
record AnswerFigures(Answers answers, LabUnits units) {
  private static final int HEIGHT = 250;

  List<Figure> all() {
    return Stream.of(
            answers.spots().map(this::spots),
            answers.gratings().map(this::gratings),
            answers.chirp().map(this::chirp))
        .flatMap(Optional::stream)
        .toList();
  }

  private String contrast() {
    return " The contrast is "
        + Axis.number(answers.contrast(), 2)
        + " of the movie's standard deviation.";
  }

  private Figure spots(Answers.Spots spots) {
    double[] diameters =
        Arrays.stream(Floats.widen(spots.diameters())).map(units::length).toArray();
    return curve(
        new Figure(
            "spots",
            "The model's mean rate under "
                + (spots.bright() ? "bright" : "dark")
                + " spots on the centre. If the cell has a surround, the rate falls for large ones."
                + contrast(),
            Figure.SMALL,
            HEIGHT,
            "diameter",
            "rate"),
        Axis.withZero("spot diameter (" + units.lengthUnit() + ")", diameters)
            .fitting(Figure.SMALL - 80),
        diameters,
        spots.rates());
  }

  private Figure gratings(Answers.Gratings gratings) {
    return curve(
        new Figure(
            "gratings",
            "The model's mean rate under its best drifting grating, with a period of "
                + Axis.number(units.length(gratings.period()), 2)
                + " "
                + units.lengthUnit()
                + units
                    .hertz()
                    .map(rate -> " at " + Axis.number(rate / gratings.cycle(), 2) + " Hz")
                    .orElse(" and a cycle of " + units.duration(gratings.cycle()))
                + ". 0 is rightwards, and 90 downwards.",
            Figure.SMALL,
            HEIGHT,
            "direction",
            "rate"),
        new Axis(
            "direction (degrees)",
            -15,
            330,
            new TreeMap<>(Map.of(0.0, "0", 90.0, "90", 180.0, "180", 270.0, "270"))),
        Floats.widen(gratings.directions()),
        gratings.rates());
  }

  private Figure curve(Figure figure, Axis axis, double[] stimuli, float[] spikes) {
    double[] rates = units.rates(Floats.widen(spikes));
    Plot plot = Plot.filling(figure, 0, axis, Axis.withZero(units.rateUnit(), rates));
    plot.line(stimuli, rates, Colours.BLUE, 2, false);
    plot.dots(stimuli, rates, 2.5, k -> Colours.BLUE);
    figure.rows(Figure.rounded(stimuli), Figure.rounded(rates));
    return figure;
  }

  private Figure chirp(Answers.Chirp chirp) {
    double[] rates = units.rates(Floats.widen(chirp.rates()));
    double[] times = IntStream.range(0, rates.length).mapToDouble(units::time).toArray();
    double[] levels = Floats.widen(chirp.levels());
    double top = Math.max(0.01, Courses.largest(rates));
    double[] above = Arrays.stream(levels).map(level -> top * (1.2 + 0.1 * level)).toArray();
    Figure figure =
        new Figure(
            "chirp",
            "The model's rate under a full-field chirp, which is drawn in grey above it.",
            Figure.SMALL,
            HEIGHT,
            "time",
            "stimulus",
            "rate");
    Plot plot =
        Plot.filling(
            figure,
            0,
            units.timeAxis(0, rates.length).fitting(figure.width() - 80),
            Axis.withZero(units.rateUnit(), above));
    plot.line(times, above, Colours.GREY, 1, false);
    plot.line(times, rates, Colours.BLUE, 1.5, false);
    figure.rows(Figure.rounded(times), Figure.rounded(levels), Figure.rounded(rates));
    return figure;
  }
}
