/** Opens a fitted rate model to questions about one cell at a time. */
package org.retigraph.model.rate.probe;
