package org.retigraph.pipeline.input.text;

/** Writes advice so that it can be pasted into a command. */
public final class Shell {
  private Shell() {}

  /** One argument, in quotes if a shell would otherwise split or expand it. */
  public static String quoted(Object argument) {
    String text = argument.toString();
    return text.matches("[\\p{L}\\d_.,:=/+@%-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
