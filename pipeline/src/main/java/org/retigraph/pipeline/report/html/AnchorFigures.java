package org.retigraph.pipeline.report.html;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.retigraph.model.data.Rows;
import org.retigraph.model.rate.atlas.AnchorView;
import org.retigraph.model.rate.atlas.SpaceTimeImage;
import org.retigraph.pipeline.report.plot.Axis;
import org.retigraph.pipeline.report.plot.Box;
import org.retigraph.pipeline.report.plot.Colours;
import org.retigraph.pipeline.report.plot.Figure;
import org.retigraph.pipeline.report.plot.Plot;
import org.retigraph.pipeline.report.tables.LabUnits;
import org.retigraph.pipeline.stage.explain.FieldMap;

/** What a cell's card shows of its anchor graph. Anchors are numbered from 1 by their rates. */
record AnchorFigures(AnchorView view, LabUnits units) {
  private static final int ACROSS = 6;
  private static final double TILE = (double) Figure.NARROW / ACROSS;
  private static final double IMAGE = 66;
  private static final double COURSE = 44;

  /** Beyond this many anchors their numbers would hide the frames. */
  private static final int MOST_LARGE = 24;

  Figure graph() {
    String frames = units.stills() ? "images" : "frames";
    Figure figure =
        new Figure(
            "anchor-graph",
            "The anchor graph of the first fold's model, in its two leading directions. Dots are "
                + frames
                + " that this model never saw: grey if silent, and orange by their spikes, with a"
                + " line to the nearest anchor. The two kinds are not shown in their true shares."
                + " Anchors are numbered by the rate that they vote for, and are bluer as it"
                + " rises.",
            Figure.NARROW,
            340,
            "kind",
            "number",
            "x",
            "y",
            "spikes",
            "rate",
            "anchor");
    Plot plot =
        Plot.filling(
            figure,
            0,
            axis("first direction", AnchorView.Frame::x, AnchorView.Anchor::x),
            axis("second direction", AnchorView.Frame::y, AnchorView.Anchor::y));
    edges(plot);
    double most = view.frames().stream().mapToDouble(AnchorView.Frame::spikes).max().orElse(0);
    for (AnchorView.Frame frame :
        view.frames().stream()
            .sorted(Comparator.comparingDouble(AnchorView.Frame::spikes))
            .toList()) {
      if (frame.spikes() == 0) {
        plot.dot(frame.x(), frame.y(), 1.8, Colours.faded(Colours.GREY, 0.6));
      } else {
        double share = frame.spikes() / most;
        plot.dot(
            frame.x(), frame.y(), 1.8 + 1.6 * share, Colours.faded(Colours.RED, 0.3 + 0.7 * share));
      }
      figure.row(
          "frame", frame.frame(), frame.x(), frame.y(), frame.spikes(), "", frame.anchor() + 1);
    }
    anchors(plot);
    return figure;
  }

  private Axis axis(
      String label,
      ToDoubleFunction<AnchorView.Frame> ofFrame,
      ToDoubleFunction<AnchorView.Anchor> ofAnchor) {
    return Axis.around(
        label,
        DoubleStream.concat(
            view.frames().stream().mapToDouble(ofFrame),
            view.anchors().stream().mapToDouble(ofAnchor)));
  }

  /**
   * One line for each anchor runs out to each of its frames and back, which keeps the file small.
   */
  private void edges(Plot plot) {
    for (int a : Rows.all(view.anchors().size())) {
      AnchorView.Anchor anchor = view.anchors().get(a);
      List<AnchorView.Frame> own =
          view.frames().stream().filter(frame -> frame.anchor() == a).toList();
      plot.line(
          own.stream().flatMapToDouble(frame -> DoubleStream.of(anchor.x(), frame.x())).toArray(),
          own.stream().flatMapToDouble(frame -> DoubleStream.of(anchor.y(), frame.y())).toArray(),
          Colours.faded(Colours.GREY, 0.25),
          0.6,
          false);
    }
  }

  private void anchors(Plot plot) {
    List<AnchorView.Anchor> anchors = view.anchors();
    double most = anchors.stream().mapToDouble(AnchorView.Anchor::rate).max().orElse(1);
    for (int a = 0; a < anchors.size(); a++) {
      AnchorView.Anchor anchor = anchors.get(a);
      boolean numbered = anchors.size() <= MOST_LARGE || shown().contains(a);
      double radius = numbered ? 9 : 4;
      plot.dot(anchor.x(), anchor.y(), radius + 1, Colours.BLUE);
      plot.dot(anchor.x(), anchor.y(), radius, Colours.grey(255));
      plot.dot(
          anchor.x(), anchor.y(), radius, Colours.faded(Colours.series(5), anchor.rate() / most));
      if (numbered) {
        plot.figure().label(plot.x(anchor.x()), plot.y(anchor.y()), Integer.toString(a + 1), 0.5);
      }
      double rate = Figure.rounded(units.rate(anchor.rate()));
      plot.figure().row("anchor", a + 1, anchor.x(), anchor.y(), "", rate, "");
    }
  }

  /** The anchors that have a stimulus. */
  private List<Integer> shown() {
    return IntStream.range(0, view.anchors().size())
        .filter(a -> view.anchors().get(a).stimulus().isPresent())
        .boxed()
        .toList();
  }

  Optional<Figure> stimuli(AtlasImages images) {
    List<Integer> shown = shown();
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    int dimensions = images.display().dimensions();
    boolean courses = dimensions != 1 && images.hasTime();
    double image = dimensions > 0 ? IMAGE : 0;
    double height = 24 + image + (courses ? COURSE : 0);
    Figure figure =
        new Figure(
            "anchor-stimuli",
            "The stimulus that each anchor stands for: the mean of the held-out ones near it"
                + (dimensions == 1
                    ? ", with the past downwards"
                    : courses ? ", with the past to the right" : "")
                + ". Above it are the anchor's number and its "
                + units.rateUnit()
                + "."
                + (shown.size() < view.anchors().size()
                    ? " The other anchors have too few near them."
                    : ""),
            Figure.NARROW,
            height * Math.ceil((double) shown.size() / ACROSS),
            images.columns("anchor"));
    double most =
        shown.stream().mapToDouble(a -> Courses.largest(stimulus(a).courses())).max().orElseThrow();
    for (int k = 0; k < shown.size(); k++) {
      int a = shown.get(k);
      Maps maps = images.stimulus(stimulus(a));
      FieldMap.Layer layer = maps.map().layers().get(0);
      Box box =
          new Box(
              (k % ACROSS) * TILE + (TILE - IMAGE) / 2,
              Math.floorDiv(k, ACROSS) * height + 20,
              IMAGE,
              image);
      figure.label(
          box.centreX(),
          box.top() - 9,
          (a + 1) + ": " + Axis.number(units.rate(view.anchors().get(a).rate()), 2),
          0.5);
      if (dimensions == 2) {
        figure.add(maps.image(box.fitted(maps.part()), layer, 0));
      } else if (dimensions == 1) {
        figure.add(maps.spaceTime(box, layer));
      }
      List<Courses.Course> own = images.byPlane(stimulus(a).courses(), most);
      if (courses) {
        images
            .courses()
            .upTo(own, 0)
            .sparkline(figure, new Box(box.left(), box.bottom() + 2, IMAGE, COURSE), own);
      }
      images.record(figure, List.of(a + 1), maps.map(), own);
    }
    return Optional.of(figure);
  }

  private SpaceTimeImage stimulus(int anchor) {
    return view.anchors().get(anchor).stimulus().orElseThrow();
  }
}
