/**
 * Describes what a file holds and how it would be read, for {@code retigraph inspect}. It goes
 * through the same readers as a run does, and computes nothing.
 */
package org.retigraph.pipeline.input.inspect;
