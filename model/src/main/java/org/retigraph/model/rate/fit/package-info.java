/** The trainers of the rate models: shapes, starts, descent, and each cell's own filters. */
package org.retigraph.model.rate.fit;
