package org.retigraph.pipeline.report.html;

import java.util.Arrays;
import java.util.List;
import org.retigraph.model.data.Floats;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.Atlas;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Ink;

/** The filters that a model's cells share, side by side. */
final class SharedFilterFigure {
  private static final int ACROSS = 4;
  private static final double WIDTH = 117;
  private static final double HEIGHT = 100;
  private static final double KERNEL = 24;

  private SharedFilterFigure() {}

  static Figure of(List<Atlas.SharedFilter> filters, AtlasImages images) {
    Courses lasting =
        images
            .courses()
            .upTo(
                filters.stream()
                    .flatMap(filter -> images.byPlane(filter.courses(), 1).stream())
                    .toList(),
                0);
    Figure figure =
        new Figure(
            "shared-filters",
            "The filters that the model applies at every place, like bipolar cells. Each has a"
                + " kernel over 3 x 3 places, positive in orange"
                + (images.hasTime()
                    ? ", and a time course from 0 to %s %s before the spike."
                        .formatted(
                            images.units().lagText(lasting.lags()[lasting.lags().length - 1]),
                            images.units().lagUnit())
                    : "."),
            Figure.NARROW,
            HEIGHT * Math.ceil((double) filters.size() / ACROSS),
            "filter",
            "part",
            "position",
            "weight");
    double most =
        filters.stream()
            .mapToDouble(filter -> Courses.largest(filter.courses()))
            .max()
            .orElseThrow();
    for (int k = 0; k < filters.size(); k++) {
      Box box =
          new Box(
              4 + WIDTH * (k % ACROSS),
              6 + HEIGHT * Math.floorDiv(k, ACROSS),
              WIDTH - 13,
              HEIGHT - 10);
      List<Courses.Course> courses = images.byPlane(filters.get(k).courses(), most);
      double[] kernel = Floats.widen(filters.get(k).kernel());
      if (images.hasTime()) {
        lasting.sparkline(figure, box, courses);
        draw(figure, new Box(box.right() - KERNEL, box.top(), KERNEL, KERNEL), kernel, 1);
      } else {
        // With no course to show it, the kernel takes the filter's sign.
        double sign = Math.signum(courses.stream().mapToDouble(own -> own.values()[0]).sum());
        draw(figure, box.fitted(new Box(0, 0, 1, 1)), kernel, sign);
      }
      figure.rows(k + 1, "kernel", Rows.all(kernel.length), Figure.rounded(kernel));
      for (Courses.Course course : courses) {
        figure.rows(
            k + 1, AtlasImages.part(course), images.lags(), Figure.rounded(course.values()));
      }
    }
    return figure;
  }

  private static void draw(Figure figure, Box box, double[] kernel, double sign) {
    figure.add(
        new Ink(1, true, 1)
            .raster(box, 3, Arrays.stream(kernel).map(weight -> sign * weight).toArray()));
    figure.add(box.outline(Colours.GREY));
  }
}
