/**
 * Split: divides frames into folds that are trained on and folds that are scored, with a gap
 * between them. A {@link org.retigraph.pipeline.stage.split.Protocol}, named by {@code --protocol},
 * does that; replayed clips are found here too.
 */
package org.retigraph.pipeline.stage.split;
