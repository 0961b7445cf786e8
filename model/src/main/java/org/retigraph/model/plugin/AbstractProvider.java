package org.retigraph.model.plugin;

import org.jspecify.annotations.Nullable;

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

  /**
   * A provider has no state, so settings that hold one equal those that hold another of its class.
   */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof AbstractProvider provider
        && getClass() == provider.getClass()
        && name.equals(provider.name);
  }

  @Override
  public final int hashCode() {
    return name.hashCode();
  }
}
