/**
 * Small tools that every package may use: digests and seeds, the run's log of notes, progress,
 * threads and the limit on memory. They know nothing of the science.
 */
package org.retigraph.pipeline.util;
