package org.retigraph.pipeline.report.html;

import java.util.List;
import org.retigraph.model.rate.atlas.Display;
import org.retigraph.model.rate.atlas.SpaceTimeImage;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.stage.explain.FieldMap;

/** Turns the filters and stimuli that an atlas stores into maps, time courses and numbers. */
record AtlasImages(Display display, LabUnits units) {
  /** Whether there is more than one lag to draw. */
  boolean hasTime() {
    return display.bins() > 1;
  }

  Courses courses() {
    return new Courses(display.lags(), units);
  }

  /** An image's courses, as shares of their own peak. */
  List<Courses.Course> byPlane(SpaceTimeImage image, int ifGrey) {
    return Courses.byPlane(display, image.courses(), Courses.largest(image.courses()), ifGrey);
  }

  /** The same in ink, as shares of {@code most}. */
  List<Courses.Course> byPlane(float[][] weights, double most) {
    return Courses.byPlane(display, weights, most, Colours.INK);
  }

  Maps stimulus(SpaceTimeImage image) {
    return new Maps(FieldMap.of(image, display, FieldMap.Kind.STIMULUS, 1), units);
  }

  String lagColumn() {
    return "lag_" + units.lagUnit();
  }

  /** The lags as a figure's numbers have them. */
  double[] lags() {
    return Figure.rounded(courses().times());
  }

  /** What a figure's numbers call one plane's time course. */
  static String part(Courses.Course course) {
    return (course.name() + " course").strip();
  }

  /** The columns that {@link #record} fills, after some others. */
  String[] columns(String... first) {
    return Figure.joined(first, "part", lagColumn(), "row", "column", "value");
  }

  /** Records maps and courses as a figure's numbers, after the same first cells in each row. */
  void record(Figure figure, List<?> first, FieldMap map, List<Courses.Course> courses) {
    units.addMicrometres(figure, "row", "column");
    List<double[]> images = map.layers().get(0).byLag();
    for (int k = 0; k < images.size(); k++) {
      figure.rows(
          first,
          "image",
          map.lags().length == 0 ? Double.NaN : Figure.rounded(units.lag(map.middle(k))),
          Figure.rounded(map.byPlace(map::row)),
          Figure.rounded(map.byPlace(map::column)),
          Figure.rounded(images.get(k)));
    }
    courses.forEach(
        own -> figure.rows(first, part(own), lags(), "", "", Figure.rounded(own.values())));
  }
}
