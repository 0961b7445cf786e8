package org.retigraph.extractors;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A part of each frame, or a smaller copy of it. Each step lays a grid over what the step before
 * gave, and takes the mean of each of the grid's cells.
 *
 * @param frame the size of the whole frames
 */
public record View(FrameSize frame, List<Step> steps) {
  /**
   * A grid's extent along one axis, in pixels. It may overhang the frame by less than a cell, and
   * such a cell is the mean of the pixels that it does cover.
   */
  public record Span(int start, int length, int cells) {
    public Span {
      if (length < 1 || cells < 1) {
        throw new IllegalArgumentException("a span needs a length and a cell");
      }
    }

    /** Cells of one side that cover {@code pixels}, with a boundary at {@code offset}. */
    public static Span tiling(int pixels, int side, int offset) {
      int start = -Math.floorMod(-offset, side);
      int cells = (int) ((pixels - start + (side - 1L)) / side);
      return cells == 1 ? new Span(0, pixels, 1) : new Span(start, cells * side, cells);
    }

    private double pixelsInCell() {
      return (double) length / cells;
    }

    /** From cells to pixels. In both, the centre of the first is 0. */
    private double place(double cell) {
      return start + (cell + 0.5) * pixelsInCell() - 0.5;
    }

    private LineFilter filter(int pixels) {
      return LineFilter.areaMean(pixels, start, length, cells);
    }
  }

  /** One grid. */
  public record Step(Span rows, Span columns) {
    private static Step even(FrameSize from, FrameSize to) {
      return new Step(
          new Span(0, from.height(), to.height()), new Span(0, from.width(), to.width()));
    }
  }

  public View {
    steps = List.copyOf(steps);
  }

  /** Frames as they are. */
  public static View whole(FrameSize frame) {
    return new View(frame, List.of());
  }

  /** The size of what is seen. */
  public FrameSize size() {
    if (steps.isEmpty()) {
      return frame;
    }
    Step last = steps.get(steps.size() - 1);
    return new FrameSize(last.columns.cells, last.rows.cells);
  }

  public View then(Step step) {
    return step.equals(Step.even(size(), size()))
        ? this
        : new View(frame, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  /** This view, and then another of what it shows. */
  public View then(View next) {
    if (!next.frame.equals(size())) {
      throw new IllegalArgumentException("a view of " + next.frame + " cannot follow " + size());
    }
    return new View(frame, Stream.concat(steps.stream(), next.steps.stream()).toList());
  }

  /** All that this view shows, averaged to another size. */
  public View resized(FrameSize size) {
    return then(Step.even(size(), size));
  }

  /**
   * Turns whole frames into what is seen. Those that it has already changed to another size pass.
   */
  public UnaryOperator<Frame> filter() {
    ImageFilter means = means();
    FrameSize size = size();
    boolean tellsApart = steps.isEmpty() || !size.equals(frame);
    return shown -> tellsApart && shown.size().equals(size) ? shown : shown.map(size, means::apply);
  }

  /** All steps as one map of a whole image. */
  public ImageFilter means() {
    Step first = steps.isEmpty() ? Step.even(frame, frame) : steps.get(0);
    LineFilter across = first.columns.filter(frame.width());
    LineFilter down = first.rows.filter(frame.height());
    for (Step step : steps.stream().skip(1).toList()) {
      across = across.then(step.columns.filter(across.outputs()));
      down = down.then(step.rows.filter(down.outputs()));
    }
    return new ImageFilter(across, down);
  }

  /** A box in this view's pixels, in those of the whole frame. */
  public Feature.Region inFrame(Feature.Region seen) {
    Feature.Region box = seen;
    for (int k = steps.size() - 1; k >= 0; k--) {
      Step step = steps.get(k);
      box =
          new Feature.Region(
              step.rows.place(box.row()),
              step.columns.place(box.column()),
              box.height() * step.rows.pixelsInCell(),
              box.width() * step.columns.pixelsInCell());
    }
    return box;
  }
}
