/**
 * Group: joins the trials of all stimuli in a {@link
 * org.retigraph.pipeline.stage.group.SpikeRaster}, and makes targets of it, such as whether any
 * cell fired. A {@link org.retigraph.pipeline.stage.group.Grouping}, named by {@code --target},
 * does that. A target's {@link org.retigraph.pipeline.stage.group.Response} is a view of the
 * raster, with one output or many.
 */
package org.retigraph.pipeline.stage.group;
