package org.retigraph.pipeline.input.movie;

import java.util.List;
import org.retigraph.extractors.FrameSize;
import org.retigraph.extractors.InputException;
import org.retigraph.pipeline.util.RunLog;
import org.retigraph.pipeline.util.io.Source;
import org.retigraph.pipeline.util.settings.Names;

/** The shape of frames that were stored flattened, written {@code ROWS,COLUMNS}. */
public record FrameShape(int rows, int columns) {
  public static FrameShape parse(String text) {
    List<String> lengths = Names.parse(text).list();
    if (lengths.size() != 2 || !lengths.stream().allMatch(one -> one.matches("[1-9]\\d{0,8}"))) {
      throw new IllegalArgumentException("write the rows and the columns of a frame, as in 8,10");
    }
    return new FrameShape(Integer.parseInt(lengths.get(0)), Integer.parseInt(lengths.get(1)));
  }

  /** The size of frames that are stored with another. Pictures and full fields keep theirs. */
  FrameSize of(Source source, FrameSize stored, RunLog log) {
    if ((stored.width() == 1) == (stored.height() == 1)) {
      return stored;
    }
    if ((long) rows * columns != stored.pixels()) {
      throw new InputException(
          source
              + " has "
              + stored.pixels()
              + " values in each frame, which movie.frame-shape="
              + this
              + " does not fit. Check it and --movie-axes.");
    }
    log.note(
        "The frames of "
            + source
            + (stored.height() == 1
                ? " were filled row by row. If MATLAB flattened them, call their axis y and not x."
                : " were filled column by column, as MATLAB flattens them."));
    return new FrameSize(columns, rows);
  }

  @Override
  public String toString() {
    return rows + "," + columns;
  }
}
