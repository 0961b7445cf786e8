/** Gives a run's fits of firing rates to the {@code model} module, which measures their cells. */
package org.retigraph.pipeline.stage.atlas;
