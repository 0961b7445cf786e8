/**
 * Split: divides frames into folds that are trained on and folds that are scored, with a gap
 * between them. A {@link org.retigraph.pipeline.stage.split.Protocol}, named by {@code --protocol},
 * does that; whatever {@code replay} finds to be shown again is held out in every showing.
 */
package org.retigraph.pipeline.stage.split;
