package org.retigraph.spark;

import java.io.Serializable;

/**
 * Names one unit of work to an executor.
 *
 * @param digest of the unit's cache key as the driver sees it
 */
record Ticket(int position, String digest) implements Serializable {}
