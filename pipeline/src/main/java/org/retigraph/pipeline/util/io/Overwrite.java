package org.retigraph.pipeline.util.io;

/** What a result may replace. An input is never replaced. */
public enum Overwrite {
  /** Only what Retigraph can prove that it wrote, and that nobody has changed since. */
  UNCHANGED,
  /** Also any other file, or a folder of results that was edited or added to: {@code --force}. */
  FORCED
}
