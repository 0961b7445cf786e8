/** Models of each cell's firing rate: what they are given, and what they give back. */
package org.retigraph.model.rate;
