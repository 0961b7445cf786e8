package org.retigraph.model.plugin;

/** A provider whose name and description are given to its constructor. */
public abstract class AbstractProvider implements Provider {
  private final String name;
  private final String description;

  protected AbstractProvider(String name, String description) {
    this.name = name;
    this.description = description;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String description() {
    return description;
  }
}
