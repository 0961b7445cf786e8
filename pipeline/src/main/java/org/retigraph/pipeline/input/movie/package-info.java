/**
 * Opens a video or an array as a movie of grey levels from 0 to 255, and still images with their
 * two classes. Each gets a fingerprint that stands for its frames in the cache.
 */
package org.retigraph.pipeline.input.movie;
