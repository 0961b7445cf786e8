/** Finds where and when each cell looks, and from that the inputs and patterns worth keeping. */
package org.retigraph.model.rate.field;
