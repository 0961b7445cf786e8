/**
 * Group: turns the cells' spike counts into targets to predict, such as whether any cell fired. A
 * {@link org.retigraph.pipeline.stage.group.Grouping}, named by {@code --target}, does that; each
 * target's response is a view of the counts.
 */
package org.retigraph.pipeline.stage.group;
