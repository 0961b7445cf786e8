package org.retigraph.pipeline.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.retigraph.model.data.Floats;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;

/**
 * Draws time courses as shares of their peak. The response's own frame is at the left.
 *
 * @param lags in frames
 */
record Courses(double[] lags, LabUnits units) {
  private static final double BOLD = 2;

  /** A course has died away under this share of its peak. */
  private static final double FAINT = 0.1;

  private static final Map<String, Integer> CHANNEL_COLOURS =
      Map.of(
          "red",
          Colours.RED,
          "green",
          Colours.series(2),
          "blue",
          Colours.BLUE,
          "uv",
          Colours.series(3));

  /**
   * One line.
   *
   * @param name for the legend; empty if it needs none
   * @param values by lag, from -1 to 1
   * @param bold false for one of a crowd
   */
  record Course(String name, double[] values, int colour, boolean bold) {}

  /** A colour plane must not be drawn in another's colour. */
  static int colour(String channel, int otherwise) {
    return CHANNEL_COLOURS.getOrDefault(channel, otherwise);
  }

  /**
   * A course for each plane of a display.
   *
   * @param most the weight that is drawn as 1
   * @param ifGrey the colour where there is only one plane
   */
  static List<Course> byPlane(Display display, float[][] weights, double most, int ifGrey) {
    List<String> planes = display.planes();
    boolean known = CHANNEL_COLOURS.keySet().containsAll(planes);
    List<Course> courses = new ArrayList<>();
    for (int p = 0; p < planes.size(); p++) {
      int colour = known ? colour(planes.get(p), ifGrey) : Colours.series(p);
      double[] values = shares(Floats.widen(weights[p]), most);
      courses.add(new Course(planes.get(p), values, planes.size() > 1 ? colour : ifGrey, true));
    }
    return courses;
  }

  static double[] shares(double[] values, double most) {
    return Arrays.stream(values).map(value -> value / most).toArray();
  }

  /** The largest size among some values. It is never 0, so that it can divide them. */
  static double largest(double... values) {
    return Arrays.stream(values).map(Math::abs).reduce(Double.MIN_NORMAL, Math::max);
  }

  static double largest(float[][] weights) {
    return largest(Floats.matrix(weights).data);
  }

  /** The lags in the {@link LabUnits#lagUnit}. */
  double[] times() {
    return Arrays.stream(lags).map(units::lag).toArray();
  }

  /** Fills a figure with the courses, under their legend and a title, which may be empty. */
  Plot draw(Figure figure, String title, String label, List<Course> courses) {
    Courses near = upTo(courses.stream().filter(Course::bold).toList(), FAINT);
    return near.drawAll(figure, title, label, near.cut(courses));
  }

  /** Without the far past in which some courses have died away, as it would squeeze the rest. */
  Courses upTo(List<Course> courses, double faint) {
    int last = lags.length - 1;
    IntPredicate shown =
        k ->
            lags[k] <= lags[last] / 6
                || courses.stream().anyMatch(own -> Math.abs(own.values[k]) > faint);
    int end = IntStream.rangeClosed(0, last).filter(shown).max().orElse(last) + 2;
    // Only lag bins that widen reach far.
    return end < last && lags[last] - lags[last - 1] > 3 * (lags[1] - lags[0])
        ? new Courses(Arrays.copyOf(lags, end), units)
        : this;
  }

  private List<Course> cut(List<Course> courses) {
    return courses.stream()
        .map(
            own ->
                new Course(own.name, Arrays.copyOf(own.values, lags.length), own.colour, own.bold))
        .toList();
  }

  private Plot drawAll(Figure figure, String title, String label, List<Course> courses) {
    List<Course> named = courses.stream().filter(course -> !course.name.isEmpty()).toList();
    int lines = named.size() + (title.isEmpty() ? 0 : 1);
    figure.growTo(figure.height() + 17 * lines);
    Plot plot = Plot.filling(figure, lines, lagAxis().fitting(figure.width() - 80), sizes(label));
    plot.title(title);
    for (int k = 0; k < named.size(); k++) {
      plot.legend(k, named.get(k).name, named.get(k).colour);
    }
    lines(plot, courses, BOLD);
    courses.stream()
        .filter(Course::bold)
        .forEach(course -> plot.dots(times(), course.values, BOLD, k -> course.colour));
    return plot;
  }

  /** The courses in a box with no axes. */
  void sparkline(Figure figure, Box box, List<Course> courses) {
    lines(new Plot(figure, box, lagAxis(), sizes("")), cut(courses), 1.5);
  }

  private void lines(Plot plot, List<Course> courses, double bold) {
    plot.segment(plot.horizontal().from(), 0, plot.horizontal().to(), 0, Colours.FAINT);
    courses.forEach(own -> plot.line(times(), own.values, own.colour, own.bold ? bold : 1, false));
  }

  private Axis lagAxis() {
    return units.lagAxis(lags[0] - 0.3, lags[lags.length - 1] + 0.3);
  }

  private static Axis sizes(String label) {
    return Axis.of(label, -1.1, 1.1);
  }
}
