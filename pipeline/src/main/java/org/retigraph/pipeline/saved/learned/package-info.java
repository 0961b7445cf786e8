/**
 * The extractor {@code learned}: what a saved rate model's cells share, applied to other movies,
 * and the record of its training frames that keeps it from being scored on those.
 */
package org.retigraph.pipeline.saved.learned;
