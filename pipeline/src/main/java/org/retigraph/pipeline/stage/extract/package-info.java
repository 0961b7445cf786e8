/**
 * Extract: runs extractors over the frames that are needed, or reads ready-made features, and keeps
 * the vectors on disk. Later stages read them through views. Also the features file that {@code
 * retigraph extract} writes.
 */
package org.retigraph.pipeline.stage.extract;
